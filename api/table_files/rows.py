"""Step three: from rows as they were written to the totals that they cover, and the dice that give those."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from api.table_files.found import FoundRow, FoundTable, lay_end_to_end
from api.table_files.looks.dice import die_in_title, fits_count, notation_in, odd_dice_in, sides_of, throw_for
from api.table_files.looks.marks import unmarked
from api.table_files.looks.ranges import digits_of, listed_in, open_ends_of, span_of, tidied
from api.table_files.parts import Draft, Item, fault_on, unreadable
from domain.core.tables import row_faults
from domain.core.throws import Throw, throw_of
from domain.core.wording import clip
from schemas.jsontext import invalid

_WEIGHT = re.compile(r"([0-9]{0,7}(?:[.,][0-9]{1,2})?|0[.,][0-9]{3,4}) ?%?")
_MOST_FAULTS = 100
_LONGEST_CAPTION = 40


def table_of(draft: Draft) -> FoundTable:
    if draft.fault:
        raise draft.fault
    if draft.is_markdown:
        items = [replace(item, text=unmarked(item.text)) for item in draft.items]
        draft = replace(draft, items=items, title=draft.title and unmarked(draft.title))
    draft = replace(draft, dice=draft.dice or _odd_dice_above(draft))
    name, titled = die_in_title(draft.title) if draft.title else (None, None)
    hints = list(dict.fromkeys(filter(None, [titled, *map(notation_in, draft.above[::-1][:20])])))
    if draft.items[0].weight is not None:
        rows = _weighted(draft.items)
    elif draft.items[0].roll is None:
        rows = _counted(draft.items, draft.dice or titled)
    else:
        # A sheet may have been sorted by its results.
        rows = sorted(_ranged(draft.items, draft.dice or next(iter(hints), "")), key=lambda row: row.min)
    throw = _choose_throw(draft, rows, titled, hints)
    faults = [fault_on(rows[index].line, why) for index, why in islice(row_faults(rows, throw), _MOST_FAULTS)]
    if faults:
        raise invalid(faults)
    if not (titled and _fits(rows, throw_for(titled, rows[0].min))):
        name = draft.title
    dice = throw.notation if throw and not throw.is_one_die else None
    return FoundTable(name, dice, tuple(rows), draft.column, draft.block_id)


def _odd_dice_above(draft: Draft) -> str | None:
    """Other dice in a title or just above the rows count only if the rows fit them. These would pass for one die."""
    nearest = [line for line in draft.above if line.strip()][-1:]
    for line in [draft.title or "", *(line for line in nearest if len(line) < _LONGEST_CAPTION)]:
        dice = notation_in(line) or ""
        if odd := odd_dice_in(line) or (dice if re.search("[kd][hl]", dice) else None):
            return odd
    return None


def _counted(items: Sequence[Item], dice: str | None) -> list[FoundRow]:
    throw = fits_count(dice, len(items)) if dice else None
    totals = throw.totals if throw else range(1, len(items) + 1)
    return [FoundRow(total, total, item.text, item.line) for total, item in zip(totals, items, strict=True)]


def _weighted(items: Sequence[Item]) -> list[FoundRow]:
    weights = [_weight(item) for item in items]
    scale = next(10**power for power in range(5) if all(each * 10**power % 1 == 0 for each in weights))
    rows = [FoundRow(1, int(weight * scale), item.text, item.line) for item, weight in zip(items, weights, strict=True)]
    return lay_end_to_end(rows)


def _weight(item: Item) -> Decimal:
    match = _WEIGHT.fullmatch(tidied(item.weight or ""))
    if match and match[1] and (weight := Decimal(match[1].replace(",", "."))):
        return weight
    what = f"“{clip(item.weight.strip(), 40)}” is not a weight" if item.weight else "the weight is missing"
    raise unreadable(item.line, f"{what}. Write a number above 0, such as 3, or remove the line")


def _ranged(items: Sequence[Item], dice: str) -> Iterator[FoundRow]:
    is_signed = "f" in dice or "-" in dice
    due = 10 if sides_of(dice) == 10 and tidied(items[0].roll or "") == "0" else 1
    for item in items:
        if digits := digits_of(item.roll or ""):
            spans = _digit_spans(digits, item, dice)
        elif ends := open_ends_of(item.roll or ""):
            spans = [_close_span(*ends, item, dice)]
        elif len(listed := listed_in(item.roll or "")) > 1:
            spans = _joined(sorted(span_of(each, item.line, due, is_signed) for each in listed))
        else:
            low, high = span_of(item.roll or "", item.line, due, is_signed)
            spans = [(low, high if item.most is None else span_of(item.most, item.line, max(low, due), is_signed)[1])]
        yield from (FoundRow(low, high, item.text, item.line) for low, high in spans)
        due = spans[-1][1] + 1


def _close_span(low: int | None, high: int | None, item: Item, dice: str) -> tuple[int, int]:
    """The dice give “10+” its other end."""
    throw = throw_for(dice, 1)
    if not throw:
        why = "needs dice to say where it ends. Name them in the header or the title, as in 2d6"
        raise unreadable(item.line, f"“{(item.roll or '').strip()}” {why}")
    if high is not None:
        return min(throw.totals[0], high), high
    return low or 0, max(throw.totals[-1], low or 0)


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    runs = spans[:1]
    for low, high in spans[1:]:
        runs[-1:] = [(runs[-1][0], high)] if low == runs[-1][1] + 1 else [runs[-1], (low, high)]
    return runs


def _digit_spans(digits: list[range], item: Item, dice: str) -> list[tuple[int, int]]:
    """“3-4;1-6” is one run of d66, and “3-4;1-3” is two."""
    if not all(digits):
        raise unreadable(item.line, f"the range {tidied(item.roll or '')} runs backwards")
    sides = str(sides_of(dice.partition(";")[0]) or 6)[0]
    cut = len(digits) - 1
    while cut and digits[cut] == range(1, int(sides) + 1):
        cut -= 1
    low, high = ("".join(str(each[end]) for each in digits[cut:]) for end in (0, -1))
    leads = ("".join(map(str, faces)) for faces in product(*digits[:cut]))
    return [(int(lead + low), int(lead + high)) for lead in leads]


def _choose_throw(draft: Draft, rows: Sequence[FoundRow], titled: str | None, hints: Sequence[str]) -> Throw | None:
    """The header's dice bind the rows, and the title's count if they fit. Prose counts only if no one die can fit."""
    low = rows[0].min
    throw = throw_for(draft.dice or titled or "", low)
    if draft.dice and not throw:
        why = "Use up to ten dice of up to 100 sides, as in 2d6+1 or 2d20kh, or like dice for the digits, as in d66"
        raise unreadable(draft.line or rows[0].line, f"a table cannot be rolled on {draft.dice}. {why}")
    if draft.dice or _fits(rows, throw):
        return throw
    if low == 1:
        return None
    throws = [throw_of(f"d{rows[-1].max}"), *(throw_for(each, low) for each in hints)]
    fitting = {each.notation: each for each in throws if each and _fits(rows, each)}
    if len(fitting) == 1:
        return fitting.popitem()[1]
    _, why = next(row_faults(rows))
    raise unreadable(rows[0].line, f"{why}. Start from 1, or name the dice that fit the rows in the header, as in 2d6")


def _fits(rows: Sequence[FoundRow], throw: Throw | None) -> bool:
    return throw is not None and (rows[0].min, rows[-1].max) == (throw.totals[0], throw.totals[-1])

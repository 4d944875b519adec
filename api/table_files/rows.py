"""Step three: from rows as they were written to the totals that they cover, and the dice that give those."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, islice, product

from api.table_files.found import FoundRow, FoundTable
from api.table_files.looks.dice import die_in_title, fits_count, notation_in, odd_dice_in, sides_of, throw_for
from api.table_files.looks.marks import unmarked
from api.table_files.looks.ranges import bounds_of, digits_of, listed_in, open_ends_of, span_of, tidied
from api.table_files.parts import Draft, Item, fault_on, unreadable
from domain.core.tables import row_faults
from domain.core.throws import Throw, throw_of
from domain.core.wording import clip
from schemas.jsontext import invalid

Placed = list[tuple[FoundRow, int]]
"""Each row with its line."""
_WEIGHT = re.compile(r"([0-9]{0,7}(?:[.,][0-9]{1,2})?|0[.,][0-9]{3,4}) ?%?")
_MOST_FAULTS = 100
_LONGEST_CAPTION = 40


def table_of(draft: Draft) -> FoundTable:
    if draft.is_markdown:
        items = [replace(item, text=unmarked(item.text)) for item in draft.items]
        draft = replace(draft, items=items, title=draft.title and unmarked(draft.title))
    draft = replace(draft, dice=draft.dice or _odd_dice_above(draft))
    name, titled = die_in_title(draft.title) if draft.title else (None, None)
    hints = list(dict.fromkeys(filter(None, [titled, *map(notation_in, draft.above[::-1][:20])])))
    if draft.items[0].weight is not None:
        placed = _weighted(draft.items)
    elif draft.items[0].roll is None:
        placed = _counted(draft.items, draft.dice or titled)
    else:
        # A sheet may have been sorted by its results.
        placed = sorted(_ranged(draft.items, [draft.dice] if draft.dice else hints), key=lambda pair: pair[0].min)
    rows = [row for row, _ in placed]
    throw = _stated(draft, rows) if draft.dice else _implied(rows, titled, hints, placed[0][1])
    if faults := [fault_on(placed[index][1], why) for index, why in islice(row_faults(rows, throw), _MOST_FAULTS)]:
        raise invalid(faults)
    if not throw and (die := sides_of(draft.dice)) not in (None, rows[-1].max):
        why = f"the rows end at {rows[-1].max}, but the header says d{die}. Make the two agree"
        raise unreadable(placed[-1][1], why)
    is_titled = titled and _fits(rows, throw_for(titled, rows[0].min))
    return FoundTable(name if is_titled else draft.title, throw.notation if throw else None, tuple(rows), draft.column)


def _odd_dice_above(draft: Draft) -> str | None:
    """Other dice in a title or just above the rows count only if the rows fit them. These would pass for one die."""
    nearest = [line for line in draft.above if line.strip()][-1:]
    for line in [draft.title or "", *(line for line in nearest if len(line) < _LONGEST_CAPTION)]:
        dice = notation_in(line) or ""
        if odd := odd_dice_in(line) or (dice if re.search("[kd][hl]", dice) else None):
            return odd
    return None


def _counted(items: Sequence[Item], dice: str | None) -> Placed:
    throw = fits_count(dice, len(items)) if dice else None
    totals = throw.totals if throw else range(1, len(items) + 1)
    return [(FoundRow(total, total, item.text), item.line) for total, item in zip(totals, items, strict=True)]


def _weighted(items: Sequence[Item]) -> Placed:
    weights = [_weight(item) for item in items]
    scale = next(10**power for power in range(5) if all(each * 10**power % 1 == 0 for each in weights))
    widths = [int(each * scale) for each in weights]
    return [
        (FoundRow(top - width + 1, top, item.text), item.line)
        for item, width, top in zip(items, widths, accumulate(widths), strict=True)
    ]


def _weight(item: Item) -> Decimal:
    match = _WEIGHT.fullmatch(tidied(item.weight or ""))
    if match and match[1] and (weight := Decimal(match[1].replace(",", "."))):
        return weight
    what = f"“{clip(item.weight.strip(), 40)}” is not a weight" if item.weight else "the weight is missing"
    raise unreadable(item.line, f"{what}. Write a number above 0, such as 3, or remove the line")


def _ranged(items: Sequence[Item], dice: Sequence[str]) -> Iterator[tuple[FoundRow, int]]:
    is_signed = any("f" in each or "-" in each for each in dice[:1])
    due = 10 if dice[:1] in (["d10"], ["1d10"]) and tidied(items[0].roll or "") == "0" else 1
    for item in items:
        if digits := digits_of(item.roll or ""):
            spans = _digit_spans(digits, item, next(iter(dice), ""))
        elif ends := open_ends_of(item.roll or ""):
            spans = [_closed(ends, item, dice)]
        elif len(listed := listed_in(item.roll or "")) > 1:
            spans = _joined(sorted(span_of(each, item.line, due) for each in listed))
        else:
            low, high = _span(item.roll or "", item.line, due, is_signed)
            spans = [(low, high if item.most is None else _span(item.most, item.line, max(low, due), is_signed)[1])]
        yield from ((FoundRow(low, high, item.text), item.line) for low, high in spans)
        due = spans[-1][1] + 1


def _closed(ends: tuple[int | None, int | None], item: Item, dice: Sequence[str]) -> tuple[int, int]:
    """The dice give “10+” its other end."""
    if not dice or not (throw := throw_for(dice[0], 1)):
        why = "needs dice to say where it ends. Name them in the header or the title, as in 2d6"
        raise unreadable(item.line, f"“{(item.roll or '').strip()}” {why}")
    low, high = ends
    if high is not None:
        return min(throw.totals[0], high), high
    return low or 0, max(throw.totals[-1], low or 0)


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    runs = spans[:1]
    for low, high in spans[1:]:
        runs[-1:] = [(runs[-1][0], high)] if low == runs[-1][1] + 1 else [runs[-1], (low, high)]
    return runs


def _span(cell: str, line: int, due: int, is_signed: bool) -> tuple[int, int]:
    return (bounds_of(cell) if is_signed else None) or span_of(cell, line, due)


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


def _stated(draft: Draft, rows: Sequence[FoundRow]) -> Throw | None:
    """The header's dice, or None for one die."""
    throw = throw_for(draft.dice or "", rows[0].min)
    if not throw and sides_of(draft.dice) is None:
        why = "Use up to ten dice of up to 100 sides, as in 2d6+1 or 2d20kh, or like dice for the digits, as in d66"
        raise unreadable(draft.line or draft.items[0].line, f"a table cannot be rolled on {draft.dice}. {why}")
    return _unless_one_die(throw)


def _implied(rows: Sequence[FoundRow], titled: str | None, hints: Sequence[str], line: int) -> Throw | None:
    """The title's dice if the rows fit them. Prose counts only for rows that no single die can give."""
    low, high = rows[0].min, rows[-1].max
    if titled and _fits(rows, throw := throw_for(titled, low)):
        return _unless_one_die(throw)
    if low == 1:
        return None
    throws = list(filter(None, (_unless_one_die(throw_for(each, low)) for each in hints)))
    fitting = {throw.notation: throw for throw in throws if _fits(rows, throw)}
    if len(fitting) > 1:
        raise unreadable(line, f"the rows fit {' and '.join(fitting)}. Name the dice in the header")
    digits = _unless_one_die(throw_of(f"d{high}")) if str(low) == "1" * len(str(high)) else None
    if found := [*fitting.values(), *filter(None, [digits]), *(each for each in throws if each.totals[0] == low)]:
        return found[0]
    if 1 < low <= 10 and high % low == 0 and high > 2 * low:
        why = f"Add a row from 1, or name the dice in the header, such as {low}d{high // low}"
        raise unreadable(line, f"there is a gap: the rows start at {low}. {why}")
    return None


def _unless_one_die(throw: Throw | None) -> Throw | None:
    return throw if throw and not throw.is_one_die else None


def _fits(rows: Sequence[FoundRow], throw: Throw | None) -> bool:
    return throw is not None and (rows[0].min, rows[-1].max) == (throw.totals[0], throw.totals[-1])

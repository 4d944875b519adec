"""Step three works out the totals that each of a draft's rows covers, and the dice that give those totals."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from api.table_files.errors import make_line_error, make_line_fault
from api.table_files.intermediate import Draft, DraftRow
from api.table_files.parsed import ParsedRow, ParsedTable, renumber_rows
from api.table_files.syntax.dice import (
    count_sides,
    find_dice,
    find_title_dice,
    find_unsupported_dice,
    fit_dice_to_row_count,
    parse_table_dice,
    strip_title_dice,
)
from api.table_files.syntax.markup import strip_markdown
from api.table_files.syntax.roll_cells import (
    Bounds,
    OpenRange,
    normalise_cell,
    parse_digit_ranges,
    parse_open_range,
    parse_roll,
    split_listed_rolls,
)
from domain.core.chance.tables import find_row_faults
from domain.core.chance.throws import Throw, parse_throw
from domain.core.text.wording import clip
from schemas.requests.faults import make_invalid_error

_WEIGHT = re.compile(r"(?P<number>[0-9]{0,7}(?:[.,][0-9]{1,2})?|0[.,][0-9]{3,4}) ?%?")
_KEEP_OR_DROP = re.compile("[kd][hl]")
_MAX_FAULTS = 100
_MAX_CAPTION_LENGTH = 40
_PROSE_LINES_TO_SEARCH = 20


def build_table(draft: Draft) -> ParsedTable:
    """Turns a draft into a table that can be rolled, or raises `InvalidRequest` to say why it cannot be."""
    if draft.error:
        raise draft.error
    if draft.is_markdown:
        draft = _strip_draft_markdown(draft)
    if not draft.dice:
        draft = replace(draft, dice=_find_binding_dice_above(draft))
    title_dice = find_title_dice(draft.title or "")
    dice_hints = _list_dice_hints(draft, title_dice)

    rows = _build_rows(draft, title_dice, dice_hints)
    throw = _choose_throw(draft, rows, title_dice, dice_hints)
    first_faults = islice(find_row_faults(rows, throw), _MAX_FAULTS)
    faults = [make_line_fault(rows[index].line, reason) for index, reason in first_faults]
    if faults:
        raise make_invalid_error(faults)

    # The title's dice are left in the name unless they fit the rows.
    name = draft.title
    if name and title_dice and _fits(rows, parse_table_dice(title_dice, rows[0].min)):
        name = strip_title_dice(name)
    dice = None
    if throw and not throw.is_one_die:
        dice = throw.notation
    return ParsedTable(name=name, dice=dice, rows=tuple(rows), column_name=draft.column_name, id=draft.block_id)


def _strip_draft_markdown(draft: Draft) -> Draft:
    rows = [replace(row, text=strip_markdown(row.text)) for row in draft.rows]
    title = draft.title
    if title:
        title = strip_markdown(title)
    return replace(draft, rows=rows, title=title)


def _find_binding_dice_above(draft: Draft) -> str | None:
    """Returns dice in the title or a short caption that the rows must fit, as if the header had named them.

    Other dice there count only if the rows fit them. But the rows for `2d6kh` or `d6!` would pass for a plain d6.
    """
    texts = [draft.title or ""]
    written_lines = [line for line in draft.lines_above if line.strip()]
    if written_lines and len(written_lines[-1]) < _MAX_CAPTION_LENGTH:
        texts.append(written_lines[-1])
    for text in texts:
        unsupported_dice = find_unsupported_dice(text)
        if unsupported_dice:
            return unsupported_dice
        dice = find_dice(text)
        if dice and _KEEP_OR_DROP.search(dice):
            return dice
    return None


def _list_dice_hints(draft: Draft, title_dice: str | None) -> list[str]:
    """Lists the dice that the title and the prose above the table mention, the nearest first."""
    hints = []
    if title_dice:
        hints.append(title_dice)
    for line in reversed(draft.lines_above[-_PROSE_LINES_TO_SEARCH:]):
        dice = find_dice(line)
        if dice and dice not in hints:
            hints.append(dice)
    return hints


def _build_rows(draft: Draft, title_dice: str | None, dice_hints: Sequence[str]) -> list[ParsedRow]:
    """Gives each row its range, from its weight, from its position in the list, or from its roll."""
    first_row = draft.rows[0]
    if first_row.weight is not None:
        return _build_weighted_rows(draft.rows)
    if first_row.roll is None:
        return _build_unnumbered_rows(draft.rows, draft.dice or title_dice)
    dice = ""
    if draft.dice:
        dice = draft.dice
    elif dice_hints:
        dice = dice_hints[0]
    rows = _build_rolled_rows(draft.rows, dice)
    # A sheet may have been sorted by its results.
    return sorted(rows, key=lambda row: row.min)


def _build_unnumbered_rows(rows: Sequence[DraftRow], dice: str | None) -> list[ParsedRow]:
    """Gives each row one total: those of the dice if they have just enough, and otherwise 1, 2, 3 and so on."""
    totals: Sequence[int] = range(1, len(rows) + 1)
    if dice:
        throw = fit_dice_to_row_count(dice, len(rows))
        if throw:
            totals = throw.totals
    return [
        ParsedRow(min=total, max=total, text=row.text, line=row.line) for total, row in zip(totals, rows, strict=True)
    ]


def _build_weighted_rows(rows: Sequence[DraftRow]) -> list[ParsedRow]:
    """Gives each row as many totals as its weight, after scaling the weights up to whole numbers."""
    weights = [_parse_weight(row) for row in rows]
    while any(weight % 1 for weight in weights):
        weights = [weight * 10 for weight in weights]
    sized_rows = [
        ParsedRow(min=1, max=int(weight), text=row.text, line=row.line)
        for row, weight in zip(rows, weights, strict=True)
    ]
    return renumber_rows(sized_rows)


def _parse_weight(row: DraftRow) -> Decimal:
    match = _WEIGHT.fullmatch(normalise_cell(row.weight or ""))
    if match and match["number"]:
        weight = Decimal(match["number"].replace(",", "."))
        if weight > 0:
            return weight
    problem = "the weight is missing"
    if row.weight:
        problem = f"“{clip(row.weight.strip(), 40)}” is not a weight"
    raise make_line_error(row.line, f"{problem}. Write a number above 0, such as 3, or remove the line")


def _build_rolled_rows(rows: Sequence[DraftRow], dice: str) -> list[ParsedRow]:
    """Parses each row's roll. A roll that covers several ranges, such as "1, 3-4", gives a row for each."""
    expected = 1
    # A d10 shows 10 as 0, which a table may list first.
    if count_sides(dice) == 10 and normalise_cell(rows[0].roll or "") == "0":
        expected = 10
    parsed_rows = []
    for row in rows:
        ranges = _parse_ranges(row, dice, expected)
        for low, high in ranges:
            parsed_rows.append(ParsedRow(min=low, max=high, text=row.text, line=row.line))
        expected = ranges[-1].high + 1
    return parsed_rows


def _parse_ranges(row: DraftRow, dice: str, expected: int) -> list[Bounds]:
    """Returns the ranges that a row covers. `expected` is the total that follows the previous row."""
    roll = row.roll or ""
    digit_ranges = parse_digit_ranges(roll)
    if digit_ranges:
        return _expand_digit_ranges(digit_ranges, row, dice)

    open_range = parse_open_range(roll)
    if open_range:
        return [_close_range(open_range, row, dice)]

    is_signed = "f" in dice or "-" in dice
    listed_rolls = split_listed_rolls(roll)
    if len(listed_rolls) > 1:
        ranges = [parse_roll(part, line=row.line, expected=expected, is_signed=is_signed) for part in listed_rolls]
        return _merge_adjacent_ranges(sorted(ranges))

    bounds = parse_roll(roll, line=row.line, expected=expected, is_signed=is_signed)
    if row.max_roll is None:
        return [bounds]
    max_bounds = parse_roll(row.max_roll, line=row.line, expected=max(bounds.low, expected), is_signed=is_signed)
    return [Bounds(low=bounds.low, high=max_bounds.high)]


def _close_range(open_range: OpenRange, row: DraftRow, dice: str) -> Bounds:
    """Takes the missing end of a range such as "10+" from the dice."""
    throw = parse_table_dice(dice, lowest=1)
    if not throw:
        roll = (row.roll or "").strip()
        raise make_line_error(
            row.line, f"“{roll}” needs dice to say where it ends. Name them in the header or the title, as in 2d6"
        )
    limit = open_range.limit
    if open_range.runs_upwards:
        return Bounds(low=limit, high=max(throw.totals[-1], limit))
    return Bounds(low=min(throw.totals[0], limit), high=limit)


def _merge_adjacent_ranges(ranges: list[Bounds]) -> list[Bounds]:
    merged = [ranges[0]]
    for bounds in ranges[1:]:
        if bounds.low == merged[-1].high + 1:
            merged[-1] = Bounds(low=merged[-1].low, high=bounds.high)
        else:
            merged.append(bounds)
    return merged


def _expand_digit_ranges(digit_ranges: list[range], row: DraftRow, dice: str) -> list[Bounds]:
    """Turns the faces of each digit's die into ranges of totals.

    On a d66, "3-4;1-6" is the single range 31-46, but "3-4;1-3" is the two ranges 31-33 and 41-43.
    """
    if not all(digit_ranges):
        raise make_line_error(row.line, f"the range {normalise_cell(row.roll or '')} runs backwards")
    # The dice may be written as "d6;d6" or as "d66". Either way, the first digit is the size of one die.
    first_die_sides = count_sides(dice.partition(";")[0]) or 6
    every_face = range(1, int(str(first_die_sides)[0]) + 1)

    # The last digits that take every face, and the one digit before them, make an unbroken range.
    split = len(digit_ranges) - 1
    while split > 0 and digit_ranges[split] == every_face:
        split -= 1
    lowest_ending = "".join(str(faces[0]) for faces in digit_ranges[split:])
    highest_ending = "".join(str(faces[-1]) for faces in digit_ranges[split:])

    ranges = []
    for leading_faces in product(*digit_ranges[:split]):
        prefix = "".join(map(str, leading_faces))
        ranges.append(Bounds(low=int(prefix + lowest_ending), high=int(prefix + highest_ending)))
    return ranges


def _choose_throw(
    draft: Draft, rows: Sequence[ParsedRow], title_dice: str | None, dice_hints: Sequence[str]
) -> Throw | None:
    """Returns the table's dice, or None for a single die that is as large as the rows need.

    The header's dice always apply, and the title's apply if they fit. Dice in prose count only if the rows do not
    start at 1, so that no single die can fit.
    """
    lowest = rows[0].min
    if draft.dice:
        throw = parse_table_dice(draft.dice, lowest)
        if not throw:
            raise make_line_error(
                draft.header_line or rows[0].line,
                f"a table cannot be rolled on {draft.dice}. "
                "Use up to ten dice of up to 100 sides, as in 2d6+1 or 2d20kh, or one die for each digit, as in d66",
            )
        return throw
    if title_dice:
        throw = parse_table_dice(title_dice, lowest)
        if _fits(rows, throw):
            return throw
    if lowest == 1:
        return None
    return _guess_throw(rows, dice_hints)


def _guess_throw(rows: Sequence[ParsedRow], dice_hints: Sequence[str]) -> Throw:
    """Returns the only dice that fit rows which do not start at 1: digit dice such as d66, or dice from the prose."""
    candidates = [parse_throw(f"d{rows[-1].max}")]
    for dice in dice_hints:
        candidates.append(parse_table_dice(dice, rows[0].min))
    fitting_throws = {throw.notation: throw for throw in candidates if throw and _fits(rows, throw)}
    if len(fitting_throws) == 1:
        (throw,) = fitting_throws.values()
        return throw
    _, reason = next(find_row_faults(rows))
    raise make_line_error(
        rows[0].line, f"{reason}. Start from 1, or name the dice that fit the rows in the header, as in 2d6"
    )


def _fits(rows: Sequence[ParsedRow], throw: Throw | None) -> bool:
    """Returns whether the rows start and end where the dice do."""
    if throw is None:
        return False
    return rows[0].min == throw.totals[0] and rows[-1].max == throw.totals[-1]

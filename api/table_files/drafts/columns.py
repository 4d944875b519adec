"""Finding the rolls and the results among columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from api.table_files.looks.dice import notation_in, odd_dice_in, sides_of
from api.table_files.looks.headers import Label, dice_of, label_of, title_of
from api.table_files.looks.marks import ends_a_sentence, runs_on
from api.table_files.looks.ranges import bounds_of, is_roll, starts_at_one, tidied
from api.table_files.parts import Draft, Item, Record, unreadable
from domain.core.wording import clip

Labels = dict[int, Label | None]
_TOTAL = re.compile(r"(grand )?totals?|sum|summe|gesamt|totale?|suma|итого")


def read_columns(above: Sequence[str], header: Record, rows: Sequence[Record], separate: bool) -> list[Draft]:
    labels = {at: label_of(cell) for at, cell in header.cells.items()}
    rows = [row for row in rows if not _is_total(row, labels)] or rows
    rolls = _roll_columns(labels, rows, header.line)
    weights = [at for at in labels if labels[at] == "weight" and not rolls]
    if len(weights) > 1:
        raise unreadable(header.line, "there are several columns of weights. Keep one")
    weight = next(iter(weights), None)
    if rolls:
        rows = _without_labels(rows, rolls[0])
    texts = _text_columns(labels, rows, rolls, header.width, separate)
    known = {*labels, *rolls, *texts} or {0}
    is_sure = bool(header.cells) and (bool(rolls) or any(labels.values()) or not above)
    dice = _dice_over(header, rolls)
    # Under a header such as Level, numbers that count up are read as rolls, but do not show that they are.
    has_roll_column = bool(rolls) and labels.get(rolls[0], "roll") is not None
    doubt = None if weight is None else _doubt_percentages(header, rows, weight)

    def draft_of(columns: list[int], title: str | None) -> Draft:
        own = [row for row in rows if rolls or not separate or row.cells.keys() & columns]
        items = [_item(row, rolls, columns, known, weight) for row in own]
        column = header.cells.get(columns[0]) if len(columns) == 1 and labels.get(columns[0]) is None else None
        draft = Draft(items, title, dice, header.line, tuple(above), column=title_of([column or ""]), doubt=doubt)
        return replace(draft, is_header_sure=is_sure, has_roll_column=has_roll_column)

    if separate and len(texts) > 1:
        return [draft_of([at], title_of([header.cells.get(at, "")])) for at in texts]
    return [draft_of(texts, title_of(above))]


def _dice_over(header: Record, rolls: list[int]) -> str | None:
    """Over the rolls, “2d6 Mood” binds the rows as “2d6” does. One die there may have a bonus, as in “d20 + Wits”."""
    cell = header.cells.get(rolls[0], "") if rolls else ""
    named = notation_in(cell)
    return dice_of(header.cells.values()) or odd_dice_in(cell) or (named if named and not sides_of(named) else None)


def _is_total(row: Record, labels: Labels) -> bool:
    words = next((cell for cell in row.cells.values() if any(map(str.isalpha, cell))), "")
    is_summed = "weight" in labels.values() or not any(map(is_roll, row.cells.values()))
    return any(labels.values()) and is_summed and _TOTAL.fullmatch(tidied(words).rstrip(":")) is not None


def _doubt_percentages(header: Record, rows: Sequence[Record], column: int) -> str | None:
    label = header.cells[column].lower()
    cells = " ".join(row.cells.get(column, "") for row in rows)
    numbers = [number.replace(",", ".") for number in re.findall(r"[0-9]+(?:[.,][0-9]+)?", cells)]
    total = sum(map(float, numbers)) * (100 if all(number.startswith("0.") for number in numbers) else 1)
    is_in_percent = "%" in label + cells or "percent" in label
    if (is_in_percent and abs(total - 100) > 5) or (total > 105 and re.search("chance|probab", label)):
        return f"Its chances add up to {total:g}%, not to 100%, and are taken as the weights of one table."
    return None


def _roll_columns(labels: Labels, rows: Sequence[Record], line: int) -> list[int]:
    """One column of ranges, those of the least and the most, or none."""
    low, high, ranges = ([at for at in labels if labels[at] == label] for label in ("min", "max", "roll"))
    counts = Counter(at for row in rows for at, cell in row.cells.items() if is_roll(cell))
    if len(low) > 1 or sum(at in counts for at in ranges) > 1:
        raise unreadable(line, "there are several columns of rolls. Put all the rows in one, each under the last")
    if low and high:
        return [low[0], high[0]]
    if ranges:
        return [max(ranges, key=counts.__getitem__)]
    wide = sum(len(row.cells) > 1 for row in rows)
    numeric = [at for at in sorted(counts) if 2 * counts[at] >= wide and labels.get(at) in (None, "count", "min")]
    if labels and not any(_holds_rolls(at, labels, rows) for at in numeric):
        return []
    has_other_text = any(at not in numeric[:2] for at in rows[0].cells)
    return numeric[:2] if has_other_text and _are_bounds(numeric[:2], rows[0]) else numeric[:1]


def _holds_rolls(at: int, labels: Labels, rows: Sequence[Record]) -> bool:
    """Plain numbers may as well be ids, ages or prices. Unless they come first, they are left among the results."""
    cells = [row.cells[at] for row in rows if at in row.cells]
    spans = [bounds_of(cell) for cell in cells]
    numbers = [span[0] for span in spans if span and span[0] == span[1]]
    if len(numbers) < len(cells):
        return at <= min(labels) or any(map(starts_at_one, cells))
    if labels.get(at) == "count":
        return "weight" not in labels.values() and (min(numbers) in (1, 2, 3, 11) or min(numbers) < 0)
    return at <= min(labels) and ("weight" not in labels.values() or (at in labels and 1 in numbers))


def _without_labels(rows: Sequence[Record], roll: int) -> list[Record]:
    """Skips a group's label, and joins a line that was wrapped. Any other line without a roll is left to be refused."""
    kept: list[Record] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        text = row.first.strip()
        if len(row.cells) > 1 or is_roll(text) or re.match(r"\d", row.cells.get(roll, "")):
            kept.append(row)
        elif kept and text[0].islower() and runs_on(kept[-1].cells[last := max(kept[-1].cells)], text):
            kept[-1] = replace(kept[-1], cells=kept[-1].cells | {last: f"{kept[-1].cells[last].rstrip()} {text}"})
        elif not following or not is_roll(following.cells.get(roll, "")) or ends_a_sentence(text):
            kept.append(row)
    return kept


def _are_bounds(columns: list[int], row: Record) -> bool:
    """The least and the most are plain numbers, side by side."""
    is_parted = len(columns) > 1 and any(columns[0] < at < columns[1] for at in row.cells)
    return not is_parted and all(tidied(row.cells.get(at, "0")).replace(".", "").isdigit() for at in columns)


def _text_columns(labels: Labels, rows: Sequence[Record], rolls: list[int], width: int, separate: bool) -> list[int]:
    """The column that is called the result, or else all that the header has, or else the fullest."""
    counts = Counter(
        at for row in rows for at in row.cells if at not in rolls and labels.get(at) not in ("count", "weight")
    )
    worded = {at for row in rows for at, cell in row.cells.items() if not cell.strip().isdigit()}
    blank = [at for at in counts if at < width and at not in labels and (at in worded or at > min(rolls or [width]))]
    named = [at for at in labels if labels[at] == "text" and not separate]
    texts = (named or [at for at in labels if at not in rolls and labels[at] in (None, "text", "table")]) + blank
    if texts:
        return sorted(texts)
    # What follows an unquoted comma seldom opens with a capital in every row.
    full = [
        at for at in counts if not labels and all(row.cells.get(at, "").lstrip("*_ ")[:1].isupper() for row in rows)
    ]
    return sorted({*(full if len(rows) > 1 else []), *(at for at, _ in counts.most_common(1))})


def _item(row: Record, rolls: list[int], texts: list[int], known: set[int], weight: int | None) -> Item:
    for at, cell in row.cells.items():
        # Left of the table, a number is a data frame's index.
        if at not in known and not (at < min(known) and cell.strip().isdigit()):
            raise unreadable(
                row.line,
                f"“{clip(cell.strip(), 40)}” is in a column without a header. "
                "Quote a result that has a comma or the like in it, or give each column a header",
            )
    text = " — ".join(row.cells[at].strip() for at in texts if at in row.cells)
    roll = row.cells.get(rolls[0], "") if rolls else None
    most = row.cells.get(rolls[1]) if rolls[1:] else None
    return Item(row.line, roll, text, most, None if weight is None else row.cells.get(weight, ""))

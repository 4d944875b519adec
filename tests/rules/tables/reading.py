"""Ways for the tests to read a file, and to throw a table's dice."""

from pathlib import Path

import pytest

from api.table_files.blocks.workbook_size import measure_and_repack
from api.table_files.blocks.workbooks import WORKBOOK_TYPES
from api.table_files.reading import read_file
from api.table_files.uploads import UploadedFile, read_all_tables, read_single_table
from domain.core.chance.dice import Dice
from domain.core.chance.tables import Row, Table, find_row_faults
from domain.core.chance.throws import parse_throw
from domain.core.errors import InvalidRequest, make_field_error
from domain.oracles.chain import roll_through

FILES = Path(__file__).parent / "files"
CSV = "text/csv"
TSV = "text/tab-separated-values"
MARKDOWN = "text/markdown"
PLAIN = "text/plain"
JSON = "application/json"
XLSX, ODS = WORKBOOK_TYPES
TYPES = {".csv": CSV, ".md": MARKDOWN, ".txt": PLAIN, ".json": JSON, ".db": JSON, ".xlsx": XLSX, ".ods": ODS}


def read_tables(content, media_type, charset=None):
    """Gives the tables of a file that must have no fault."""
    found = read_file(content, media_type, charset)
    if found.faults:
        raise found.faults[0]
    if not found.tables:
        raise make_field_error("", "No table.")
    return found.tables


def read(content, media_type=MARKDOWN, **options):
    return read_all_tables(
        UploadedFile(content.encode() if isinstance(content, str) else content, media_type), None, **options
    )


def read_path(path):
    return read(path.read_bytes(), TYPES[path.suffix])


def list_tables(upload):
    """Gives the name, dice and rows of each table that is not in doubt."""
    sure = [table for table, doubt in upload.assign_slugs({}) if not doubt]
    return [(table.name, table.dice, [[row.min, row.max, row.text] for row in table.rows]) for table in sure]


def list_doubts(upload):
    return {table.name: doubt.reason for table, doubt in upload.assign_slugs({}) if doubt}


def refusal(*arguments):
    with pytest.raises(InvalidRequest) as caught:
        read(*arguments)
    return caught.value.detail


def pipes(header, *rows):
    return "\n".join(f"| {line} |" for line in (header, "|".join("-" * (header.count("|") + 1)), *rows)) + "\n"


def read_one(text, media_type):
    """Reads a file as the route that puts one table does."""
    return read_single_table(UploadedFile(text.encode(), media_type), "mine", None)


def measure_workbook(content):
    measure_and_repack(content)


def read_dice(typed, lowest):
    """Returns what a table's dice mean where its first row starts at `lowest`, or None if it cannot be rolled on."""
    return parse_throw(typed, lowest)


def read_dice_of_table(dice, lowest, highest):
    return Table("weather", "Weather", (Row(lowest, highest, "Rain"),), dice).throw


def list_row_faults(dice, spans):
    faults = find_row_faults([Row(*span, "x") for span in spans], parse_throw(dice, spans[0][0]))
    return [why for _, why in faults]


def roll_a_loop(seed, others):
    """Rolls a table whose only row rolls on others and then on itself. Returns the results, the dice and the remark."""
    dice = Dice(seed)
    roll, remark = roll_through(Table("loop", "Loop", (Row(1, 2, "Again", (*others, "loop")),)), dice, lambda _: None)
    return roll.results, dice.settle(), remark

"""Ways for the tests to read a file."""

from pathlib import Path

import pytest

from api.table_files.blocks.workbooks import WORKBOOK_TYPES
from api.table_files.reading import read_file
from api.table_files.uploads import File, tables_in
from domain.core.errors import Malformed, malformed

FILES = Path(__file__).parent / "files"
CSV, MARKDOWN, PLAIN, JSON = "text/csv", "text/markdown", "text/plain", "application/json"
XLSX, ODS = WORKBOOK_TYPES
TYPES = {".csv": CSV, ".md": MARKDOWN, ".txt": PLAIN, ".json": JSON, ".db": JSON, ".xlsx": XLSX, ".ods": ODS}


def read_tables(content, media_type, charset=None):
    """Gives the tables of a file that must have no fault."""
    found = read_file(content, media_type, charset)
    if found.faults:
        raise found.faults[0]
    if not found.tables:
        raise malformed("", "No table.")
    return found.tables


def read(content, media_type=MARKDOWN, **options):
    return tables_in(File(content.encode() if isinstance(content, str) else content, media_type), None, **options)


def read_path(path):
    return read(path.read_bytes(), TYPES[path.suffix])


def list_tables(upload):
    """Gives the name, dice and rows of each table that is not in doubt."""
    sure = [table for table, doubt in upload.place({}) if not doubt]
    return [(table.name, table.dice, [[row.min, row.max, row.text] for row in table.rows]) for table in sure]


def list_doubts(upload):
    return {table.name: doubt.reason for table, doubt in upload.place({}) if doubt}


def refusal(*arguments):
    with pytest.raises(Malformed) as caught:
        read(*arguments)
    return caught.value.detail


def pipes(header, *rows):
    return "\n".join(f"| {line} |" for line in (header, "|".join("-" * (header.count("|") + 1)), *rows)) + "\n"

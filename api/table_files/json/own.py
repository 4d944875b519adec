"""Our own JSON. A program wrote it, and wants to hear of any fault at once."""

from typing import Any

from api.table_files.found import Found, FoundRow, FoundTable, name_table_in
from api.table_files.json.rollables import Source, check_counts, check_table
from domain.core import limits
from domain.core.errors import Malformed
from schemas.jsontext import Path, fault_at, invalid, validated
from schemas.tables import Skipped, TableRequest


def read_own(document: Any) -> Found:
    sources = [Source(document)]
    if isinstance(document, dict) and document.keys() - {"skipped"} == {"tables"}:
        if not (isinstance(document["tables"], list) and 0 < len(document["tables"]) <= limits.TABLES):
            raise invalid([fault_at(("tables",), f"must be a list of 1 to {limits.TABLES} tables")])
        sources = [Source(each, ("tables", index)) for index, each in enumerate(document["tables"])]
    check_counts(sources)
    bodies = [validated(TableRequest, source.value, source.at) for source in sources]
    tables = [_make_table(body, source.at) for body, source in zip(bodies, sources, strict=True)]
    return Found(tables, note=bodies[0].note, about=bodies[0].about or ())


def _make_table(body: TableRequest, at: Path) -> FoundTable:
    rows = [FoundRow(row.min, row.max, row.text, at=(*at, "rows", i), ids=row.rolls) for i, row in enumerate(body.rows)]
    doubt = Skipped(1, body.name or "", body.doubt) if body.doubt else None
    try:
        return check_table(FoundTable(body.name, body.dice, tuple(rows), doubt=doubt), at)
    except Malformed as fault:
        raise name_table_in(fault, body.name) from None

"""Our own JSON. A program wrote it, and wants to hear of any fault at once."""

from typing import Any

from api.table_files.found import NOT_DICE, Found, FoundRow, FoundTable, name_table_in
from api.table_files.json.rollables import check_counts
from domain.core import limits
from domain.core.tables import row_faults
from domain.core.throws import throw_of
from schemas.jsontext import Path, fault_at, invalid, validated
from schemas.tables import Skipped, TableRequest


def read_own(document: Any) -> Found:
    parts: dict[Path, Any] = {(): document}
    if isinstance(document, dict) and document.keys() - {"skipped"} == {"tables"}:
        if not (isinstance(document["tables"], list) and 0 < len(document["tables"]) <= limits.TABLES):
            raise invalid([fault_at(("tables",), f"must be a list of 1 to {limits.TABLES} tables")])
        parts = {("tables", at): each for at, each in enumerate(document["tables"])}
    check_counts(list(parts.values()))
    bodies = {at: validated(TableRequest, part, at) for at, part in parts.items()}
    first = next(iter(bodies.values()))
    return Found([_check(body, at) for at, body in bodies.items()], note=first.note, about=first.about or ())


def _check(body: TableRequest, at: Path) -> FoundTable:
    rows = tuple(FoundRow(row.min, row.max, row.text, slugs=row.rolls) for row in body.rows)
    throw = throw_of(body.dice, rows[0].min) if body.dice else None
    faults = [fault_at((*at, "rows", index), f"is wrong: {why}") for index, why in row_faults(rows, throw)]
    if body.dice and not throw:
        faults = [fault_at((*at, "dice"), NOT_DICE)]
    if faults:
        raise name_table_in(invalid(faults), body.name)
    doubt = Skipped(1, body.name or "", body.doubt) if body.doubt else None
    return FoundTable(body.name, throw.notation if throw else None, rows, doubt=doubt)

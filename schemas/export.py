"""The export file: writing it a page at a time, and reading it back with every check."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import SchemaValidator

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Fault, Malformed
from domain.core.game import Game
from domain.core.invariants import holds, no_longer
from domain.core.log import Entry
from domain.core.logged import Logged
from domain.core.tables import Table, lean
from domain.journal.importing import (
    as_kept,
    find_when_made_secret,
    find_when_touched,
    list_cards_named,
    removed_secrets,
)
from domain.ports import ImportedLine
from domain.services.audit import dossier_faults, log_faults, table_faults
from domain.services.lifecycle import ImportedCard, ImportedGame
from schemas.codec import adapter_for, dumped
from schemas.game_types import GameType
from schemas.games import GAME_TYPES
from schemas.jsontext import fault_at, faults_of, parse_object, refuse_file

FORMAT = 4
CLOSING = b"]}"
_DAMAGED = "This export has been damaged or edited, so it cannot be imported."
_MOST_VALUES = 6_000_000
"""More than the fullest game holds. A file of nothing but tiny values would take gigabytes to parse."""
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def opening_of(kind: GameType[Any], game: Game[Any], caller: Caller, tables: Sequence[Table]) -> bytes:
    """All of the file up to the first entry of its log."""
    return dumped(
        kind.shapes.export(
            FORMAT, kind.saved(game, caller), game.state.engine, list(tables), [], last_card=game.last_card
        )
    ).removesuffix(CLOSING)


def parse_export(raw: bytes, noun: str | None = None) -> tuple[GameType[Any], Any]:
    """The file's kind, and its contents in that kind's shape."""
    _check_size(raw)
    try:
        document = parse_object(raw)
    except Malformed as refusal:
        raise refuse_file("This file is not an export, or it has been cut short.", refusal.faults) from None
    _check_format(document.get("format"))
    found = next((each for each in GAME_TYPES if each in document), noun)
    if found is None:
        raise _refused([fault_at((), f"holds no {' and no '.join(GAME_TYPES)}")], "This file is not an export.")
    if noun not in (None, found):
        fault = fault_at((found,), f"makes this a {found}'s export")
        name = GAME_TYPES[found].rules.name
        raise _refused([fault], f"This file is a game of {name}. Import it as one. Send it to `POST /{found}s/import`.")
    text = json.dumps(document, separators=(",", ":"))
    del document
    try:
        return GAME_TYPES[found], _validator_of(found).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        raise _refused(faults_of(error.errors(include_input=False, include_url=False))) from None


def read_export(raw: bytes, noun: str) -> ImportedGame[Any]:
    kind, file = parse_export(raw, noun)
    saved = getattr(file, noun)
    state = kind.state_of(saved, file.engine)
    if faults := list(islice(_faults(kind, file, state), 20)):
        raise _refused([fault_at(fault.pointer.split("/")[1:], fault.detail) for fault in faults])
    cards = _cards(file)
    kept = as_kept(file.log, {each.id: each.secret_since for each in cards if each.secret_since})
    lines = _lines(kept)
    size = sum(len(line.text.encode()) + 1 for line in lines) + sum(
        len(each) + 1 for each in (*(dumped(lean(table)) for table in file.tables), *map(dumped, file.dossier))
    )
    put_at = {slug: each.entry.seq for each in kept for slug in _slugs_put(each.entry)}
    return ImportedGame(
        state=state,
        title=saved.title,
        tables=[(table, put_at.get(table.id, 0)) for table in file.tables],
        lines=lines,
        size=size,
        cards=cards,
        last_card=file.last_card,
    )


def _lines(kept: Sequence[Logged]) -> list[ImportedLine]:
    undone_by = {each.entry.undoes: each.entry.seq for each in kept}

    def line(logged: Logged) -> ImportedLine:
        entry = logged.entry
        text = dumped(replace(entry, withdrawn=False) if entry.withdrawn else entry).decode()
        withdrawn_by = undone_by[entry.seq] if entry.withdrawn else None
        amended_by = logged.amendment.seq if logged.amendment else None
        return ImportedLine.of(logged, text)._replace(withdrawn_by=withdrawn_by, amended_by=amended_by)

    return [line(each) for each in kept]


def _cards(file: Any) -> list[ImportedCard]:
    held = {card.id: card for card in file.dossier}
    gone = sorted(list_cards_named(file.log) - held.keys())
    secrets = removed_secrets(file.log, gone, names_no_secret=file.format >= 3)
    secrets |= {card.id for card in file.dossier if card.secret}
    secret_since = find_when_made_secret(file.log, secrets)
    touched = find_when_touched(file.log, secrets)
    filed_by = {each.created_id: each.actor.id for each in file.log if each.kind == "add-card"}
    return [
        ImportedCard(
            number, held.get(number), secret_since.get(number, 0), touched.get(number, 0), filed_by.get(number)
        )
        for number in (*held, *gone)
    ]


def _slugs_put(entry: Entry) -> list[str]:
    return [table.id for table in entry.tables or ()] if entry.kind != "table" else [str(entry.request.get("slug"))]


@cache
def _validator_of(noun: str) -> SchemaValidator:
    return SchemaValidator(_failing_fast(adapter_for(GAME_TYPES[noun].shapes.export).core_schema))


def _failing_fast(schema: Any) -> Any:
    """Each list stops at its first wrong item. The domain's dataclasses cannot say so themselves."""
    if isinstance(schema, list):
        return [_failing_fast(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    fast = {"fail_fast": True} if schema.get("type") in ("list", "tuple", "dict") else {}
    return {name: _failing_fast(part) for name, part in schema.items()} | fast


def _check_size(raw: bytes) -> None:
    def values(text: bytes) -> int:
        return sum(map(text.count, (b",", b"[", b"{")))

    if values(raw) > _MOST_VALUES and values(_STRING.sub(b"", raw)) > _MOST_VALUES:
        fault = fault_at((), f"holds over {_MOST_VALUES:,} values")
        raise _refused([fault], "This file holds more than any one game can.")


def _check_format(number: Any) -> None:
    if type(number) is not int or number < 1:
        raise _refused(
            [fault_at(("format",), "must be a whole number from 1, as it is in every export")],
            "This file is not an export.",
        )
    if number > FORMAT:
        fault = fault_at(("format",), f"is newer than this server, which reads up to format {FORMAT}")
        raise refuse_file("A newer release saved this file. Upgrade the server to import it.", [fault], "newer-format")


def _faults(kind: GameType[Any], file: Any, state: Any) -> Iterator[Fault]:
    saved, root = getattr(file, kind.noun), f"/{kind.noun}"
    broken = list(islice(kind.rules.faults(state), 20))
    for fault in broken:
        yield fault if fault.pointer.startswith("/engine") else Fault(root + fault.pointer, fault.detail)
    if not broken:
        expected = kind.derived(replace(saved, **kind.public(state, True)))
        for pointer, fact in kind.derived(saved).items():
            yield from holds(root + pointer, fact == expected[pointer], "does not follow from the rest of the game")
    yield from no_longer(f"{root}/title", saved.title, limits.NAME)
    log = [entry.unfolded() for entry in file.log]
    yield from log_faults(log)
    yield from holds(
        f"{root}/version",
        saved.version == len(file.log),
        f"is {saved.version}, but the log has {len(file.log)} entries",
    )
    yield from table_faults(file.tables)
    yield from dossier_faults(file.dossier, file.last_card, log)


def _refused(faults: Sequence[Fault], why: str = _DAMAGED) -> Malformed:
    return refuse_file(why, faults, "invalid-export")

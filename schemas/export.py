"""The export file: writing it a page at a time, and reading it back with every check."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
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
from schemas.game_types import GameType, GameTypes
from schemas.jsontext import fault_at, faults_of, parse_object, refuse_file
from schemas.shapes import ENGINE, SavedGame, list_field_names

FORMAT = 4
CLOSING = b"]}"
_DAMAGED = "This export has been damaged or edited, so it cannot be imported."
_MOST_VALUES = 6_000_000
"""More than the fullest game holds. A file of nothing but tiny values would take gigabytes to parse."""
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def opening_of(game_type: GameType[Any], game: Game[Any], caller: Caller, tables: Sequence[Table]) -> bytes:
    """Returns all of the file up to the first entry of its log."""
    parts: dict[str, object] = {game_type.noun: game_type.build_saved(game, caller)}
    if ENGINE in list_field_names(game.rules.state):
        parts[ENGINE] = game.state.engine
    file = game_type.shapes.export(format=FORMAT, **parts, last_card=game.last_card, tables=list(tables), log=[])
    return dumped(file).removesuffix(CLOSING)


def parse_export(raw: bytes, games: GameTypes, noun: str | None = None) -> tuple[GameType[Any], Any]:
    """Returns the file's kind of game, and its contents as that kind's export. With a `noun`, it must be that kind."""
    _check_size(raw)
    try:
        document = parse_object(raw)
    except Malformed as refusal:
        raise refuse_file("This file is not an export, or it has been cut short.", refusal.faults) from None
    _check_format(document.get("format"))
    game_type = _identify_game(document, games, noun)
    text = json.dumps(document, separators=(",", ":"))
    del document
    try:
        return game_type, _build_validator(game_type).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        raise _refused(faults_of(error.errors(include_input=False, include_url=False))) from None


def _identify_game(document: Collection[str], games: GameTypes, expected_noun: str | None) -> GameType[Any]:
    """Tells a file's kind of game by the noun among its keys, and refuses any kind but the expected one."""
    for game_type in games:
        if game_type.noun not in document:
            continue
        if expected_noun in (None, game_type.noun):
            return game_type
        fault = fault_at((game_type.noun,), f"makes this a {game_type.noun}'s export")
        name = game_type.rules.name
        raise _refused(
            [fault], f"This file is a game of {name}. Import it as one. Send it to `POST {game_type.base}/import`."
        )
    if expected_noun is None:
        raise _refused([fault_at((), f"holds no {' and no '.join(games.by_noun)}")], "This file is not an export.")
    return games.by_noun[expected_noun]


def read_export(raw: bytes, games: GameTypes, noun: str) -> ImportedGame[Any]:
    """Checks an export of this kind of game in every way, and returns it ready to store."""
    game_type, file = parse_export(raw, games, noun)
    parts = vars(file)
    saved = parts[noun]
    state = game_type.restore_state(saved, parts.get(ENGINE))
    faults = list(islice(_faults(game_type, file, saved, state), 20))
    if faults:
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
def _build_validator(game_type: GameType[Any]) -> SchemaValidator:
    return SchemaValidator(_failing_fast(adapter_for(game_type.shapes.export).core_schema))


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


def _faults(game_type: GameType[Any], file: Any, saved: SavedGame, state: Any) -> Iterator[Fault]:
    root = f"/{game_type.noun}"
    broken = list(islice(game_type.rules.faults(state), 20))
    for fault in broken:
        yield fault if fault.pointer.startswith("/engine") else Fault(root + fault.pointer, fault.detail)
    if not broken:
        expected = replace(saved, **game_type.show_state(state, is_owner=True)).list_derived_facts()
        for pointer, fact in saved.list_derived_facts().items():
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

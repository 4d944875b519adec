"""Writes the beginning of an export file, and reads a whole one back with every check."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, Protocol

from pydantic import ValidationError
from pydantic_core import SchemaValidator

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.chance.tables import Table, to_stored_table
from domain.core.errors import Fault, InvalidRequest
from domain.core.game import Game
from domain.core.history.log import Entry
from domain.core.history.logged import LoggedEntry
from domain.core.invariants import check_length, check_that
from domain.core.play.turns import S
from domain.journal.privacy.importing import (
    find_removed_secrets,
    find_when_made_secret,
    find_when_touched,
    list_cards_named,
    to_stored_log,
)
from domain.ports import ImportedLine
from domain.services.checks.audit import find_dossier_faults, find_log_faults, find_table_faults
from domain.services.hosting.lifecycle import ImportedCard, ImportedGame
from schemas.codec import encode, get_adapter
from schemas.game_types import GameType, GameTypes
from schemas.requests.faults import convert_errors, make_fault, refuse_file
from schemas.requests.json_parsing import parse_object
from schemas.shapes import ENGINE, SavedGame, list_field_names

FORMAT = 4
CLOSING = b"]}"
"""An export ends with these bytes, after the last entry of its log."""

_INVALID_EXPORT = "invalid-export"
_DAMAGED = "This export has been damaged or edited, so it cannot be imported."
_NOT_AN_EXPORT = "This file is not an export."
_MAX_FAULTS = 20
_MAX_VALUES = 6_000_000
"""This is more than the fullest game holds. A file of nothing but tiny values would take gigabytes to parse."""
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


class _ExportFile(Protocol):
    """Lists the fields that every game's export has. The game itself is in another, which is named after its noun."""

    format: int
    last_card: int
    dossier: list[DossierCard]
    tables: list[Table]
    log: list[Entry]


def write_opening(game_type: GameType[Any], game: Game[Any], caller: Caller, tables: Sequence[Table]) -> bytes:
    """Writes all of the file up to the first entry of its log."""
    parts: dict[str, object] = {game_type.noun: game_type.build_saved(game, caller)}
    if ENGINE in list_field_names(game.rules.state):
        parts[ENGINE] = game.state.engine
    file = game_type.shapes.export(format=FORMAT, **parts, last_card=game.last_card, tables=list(tables), log=[])
    return encode(file).removesuffix(CLOSING)


def parse_export(raw: bytes, games: GameTypes, noun: str | None = None) -> tuple[GameType[Any], Any]:
    """Returns the file's kind of game, and its contents as that kind's export. With a `noun`, it must be that kind."""
    _check_value_count(raw)
    try:
        document = parse_object(raw)
    except InvalidRequest as refusal:
        raise refuse_file("This file is not an export, or it has been cut short.", refusal.faults) from None
    _check_format(document.get("format"))
    game_type = _identify_game(document, games, noun)

    # Strict validation takes a list for a tuple, or a text for a time, only from JSON. The document is dropped first,
    # so that two parsed copies are never in memory together.
    text = json.dumps(document, separators=(",", ":"))
    del document
    try:
        file = _build_validator(game_type).validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        faults = convert_errors(error.errors(include_input=False, include_url=False))
        raise refuse_file(_DAMAGED, faults, _INVALID_EXPORT) from None
    return game_type, file


def read_export(raw: bytes, games: GameTypes, noun: str) -> ImportedGame[Any]:
    """Checks an export of this kind of game in every way, and returns it ready to store."""
    game_type, file = parse_export(raw, games, noun)
    parts = vars(file)
    saved: SavedGame = parts[noun]
    state = game_type.restore_state(saved, parts.get(ENGINE))

    faults = []
    for fault in islice(_find_file_faults(game_type, file, saved, state), _MAX_FAULTS):
        path = fault.pointer.split("/")[1:]
        faults.append(make_fault(path, fault.detail))
    if faults:
        raise refuse_file(_DAMAGED, faults, _INVALID_EXPORT)

    cards = _restore_cards(file)
    secret_since = {card.id: card.secret_since for card in cards if card.secret_since}
    log = to_stored_log(file.log, secret_since)
    lines = _build_lines(log)
    return ImportedGame(
        state=state,
        title=saved.title,
        tables=_pair_tables_with_seqs(file.tables, log),
        lines=lines,
        size=_measure_game(file, lines),
        cards=cards,
        last_card=file.last_card,
    )


def _check_value_count(raw: bytes) -> None:
    """Refuses a file with more values than any game has, without parsing it."""
    # The first count is quick but too high, since it also counts the punctuation inside strings.
    if _count_values(raw) <= _MAX_VALUES:
        return
    if _count_values(_JSON_STRING.sub(b"", raw)) > _MAX_VALUES:
        fault = make_fault((), f"holds over {_MAX_VALUES:,} values")
        raise refuse_file("This file holds more than any one game can.", [fault], _INVALID_EXPORT)


def _count_values(raw: bytes) -> int:
    return raw.count(b",") + raw.count(b"[") + raw.count(b"{")


def _check_format(number: object) -> None:
    """Refuses a file whose `format` is missing, or is newer than this release can read."""
    if type(number) is not int or number < 1:
        fault = make_fault(("format",), "must be a whole number of at least 1, as it is in every export")
        raise refuse_file(_NOT_AN_EXPORT, [fault], _INVALID_EXPORT)
    if number > FORMAT:
        fault = make_fault(("format",), f"is newer than this server, which reads up to format {FORMAT}")
        raise refuse_file("A newer release saved this file. Upgrade the server to import it.", [fault], "newer-format")


def _identify_game(keys: Collection[str], games: GameTypes, expected_noun: str | None) -> GameType[Any]:
    """Finds a file's kind of game by the noun among its keys, and refuses any kind but the expected one."""
    for game_type in games:
        if game_type.noun not in keys:
            continue
        if expected_noun is None or expected_noun == game_type.noun:
            return game_type
        fault = make_fault((game_type.noun,), f"makes this a {game_type.noun}'s export")
        name = game_type.rules.name
        advice = f"This file is a game of {name}. Import it as one. Send it to `POST {game_type.base}/import`."
        raise refuse_file(advice, [fault], _INVALID_EXPORT)
    if expected_noun is None:
        missing_nouns = " and no ".join(games.by_noun)
        raise refuse_file(_NOT_AN_EXPORT, [make_fault((), f"holds no {missing_nouns}")], _INVALID_EXPORT)
    # Validation will report that the key is missing.
    return games.by_noun[expected_noun]


@cache
def _build_validator(game_type: GameType[Any]) -> SchemaValidator:
    return SchemaValidator(_add_fail_fast(get_adapter(game_type.shapes.export).core_schema))


def _add_fail_fast(schema: Any) -> Any:
    """Copies a pydantic schema so that each list stops at its first wrong item. The domain's classes cannot say so."""
    if isinstance(schema, list):
        return [_add_fail_fast(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {name: _add_fail_fast(part) for name, part in schema.items()}
    if schema.get("type") in ("list", "tuple", "dict"):
        copy["fail_fast"] = True
    return copy


def _find_file_faults(game_type: GameType[S], file: _ExportFile, saved: SavedGame, state: S) -> Iterator[Fault]:
    """Yields whatever is wrong with an export whose fields all have the right types."""
    root = f"/{game_type.noun}"
    yield from _find_state_faults(game_type, saved, state, root)
    yield from check_length(f"{root}/title", saved.title, limits.NAME)
    log = [entry.with_secret_restored() for entry in file.log]
    yield from find_log_faults(log)
    if saved.version != len(log):
        yield Fault(pointer=f"{root}/version", detail=f"is {saved.version}, but the log has {len(log)} entries")
    yield from find_table_faults(file.tables)
    yield from find_dossier_faults(file.dossier, file.last_card, log)


def _find_state_faults(game_type: GameType[S], saved: SavedGame, state: S, root: str) -> Iterator[Fault]:
    """Yields the faults of the state or, if it has none, each derived fact that disagrees with it."""
    faults = list(islice(game_type.rules.find_faults(state), _MAX_FAULTS))
    for fault in faults:
        # The file holds the engine beside the game, and not inside it.
        if fault.pointer.startswith(f"/{ENGINE}"):
            yield fault
        else:
            yield replace(fault, pointer=root + fault.pointer)
    if faults:
        return

    rebuilt = replace(saved, **game_type.show_state(state, is_owner=True))
    expected_facts = rebuilt.list_derived_facts()
    for pointer, fact in saved.list_derived_facts().items():
        yield from check_that(
            root + pointer, fact == expected_facts[pointer], "does not follow from the rest of the game"
        )


def _restore_cards(file: _ExportFile) -> list[ImportedCard]:
    """Returns the cards of the dossier and then those that were removed, each with what the log says of it."""
    cards_by_id = {card.id: card for card in file.dossier}
    removed_ids = sorted(list_cards_named(file.log).difference(cards_by_id))
    secret_ids = find_removed_secrets(file.log, removed_ids, hides_secret_ids=file.format >= 3)
    secret_ids.update(card.id for card in file.dossier if card.secret)
    secret_since = find_when_made_secret(file.log, secret_ids)
    touched_at = find_when_touched(file.log, secret_ids)
    filed_by = {entry.created_id: entry.actor.id for entry in file.log if entry.kind == "add-card"}

    cards = []
    for card_id in list(cards_by_id) + removed_ids:
        card = ImportedCard(
            id=card_id,
            card=cards_by_id.get(card_id),
            secret_since=secret_since.get(card_id, 0),
            touched=touched_at.get(card_id, 0),
            filed_by=filed_by.get(card_id),
        )
        cards.append(card)
    return cards


def _build_lines(log: Sequence[LoggedEntry]) -> list[ImportedLine]:
    """Converts each entry to the row that stores it."""
    undone_by = {logged.entry.undoes: logged.entry.seq for logged in log}
    lines = []
    for logged in log:
        entry = logged.entry
        withdrawn_by = None
        if entry.withdrawn:
            # The stored text is the entry as it was first written. The row says which entry undid it.
            withdrawn_by = undone_by[entry.seq]
            entry = replace(entry, withdrawn=False)
        amended_by = None
        if logged.amendment:
            amended_by = logged.amendment.seq
        line = ImportedLine.from_entry(logged, encode(entry).decode())
        lines.append(line._replace(withdrawn_by=withdrawn_by, amended_by=amended_by))
    return lines


def _pair_tables_with_seqs(tables: Sequence[Table], log: Sequence[LoggedEntry]) -> list[tuple[Table, int]]:
    """Pairs each table with the seq of the last entry that put it into the game, or with 0 if none did."""
    seqs_by_slug = {}
    for logged in log:
        entry = logged.entry
        if entry.kind == "table":
            seqs_by_slug[str(entry.request.get("slug"))] = entry.seq
        elif entry.tables:
            for table in entry.tables:
                seqs_by_slug[table.id] = entry.seq
    return [(table, seqs_by_slug.get(table.id, 0)) for table in tables]


def _measure_game(file: _ExportFile, lines: Sequence[ImportedLine]) -> int:
    """Counts the bytes of the log, the tables and the cards, with one more for the comma after each."""
    log_bytes = sum(len(line.text.encode()) + 1 for line in lines)
    table_bytes = sum(len(encode(to_stored_table(table))) + 1 for table in file.tables)
    card_bytes = sum(len(encode(card)) + 1 for card in file.dossier)
    return log_bytes + table_bytes + card_bytes

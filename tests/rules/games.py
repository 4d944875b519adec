"""Plays a game of any kind in memory.

A test names a move by its id and reads plain JSON, both of which are published and so outlast any refactoring.
"""

import copy
import json
from datetime import timedelta

import pytest

from api.games import GAMES
from api.shared.exporting import stream_export, stream_journal_text
from api.table_files.uploads import UploadedFile, read_all_tables, read_single_table
from domain.core import errors
from domain.core.access import make_key_caller, make_token_caller
from domain.journal.finding.search import LogSearch, Query
from domain.journal.story.updates import build_passage_update
from domain.services.actions import explain, get_all_moves, list_also_for_caller
from domain.services.checks.verify import verify
from domain.services.commands import build_command
from domain.services.erasure import requesting
from domain.services.feeds.news import load_news
from domain.services.hosting import lifecycle
from domain.services.play import play
from domain.services.preconditions import Preconditions
from domain.services.queries.dossier import CardFilter, load_card, read_cards
from domain.services.queries.games import load_entry, load_game, load_game_and_recap
from domain.services.queries.reading import search_entries, search_passages
from domain.services.seating import tokens
from domain.services.story.chapters import PartRequest, find_part, list_chapters
from domain.services.story.journal import stream_journal_blocks
from domain.services.story.outtakes import find_outtakes
from schemas.export import parse_export, read_export
from schemas.requests.bodies import read
from tests.rules.memory import collect, finish, make_services, to_json

_KINDS_OF_REFUSAL = {
    "invalid-request": errors.InvalidRequest,
    "invalid-export": errors.InvalidRequest,
    "dice-count": errors.InvalidRequest,
    "forbidden": errors.Forbidden,
    "house-rule": errors.Forbidden,
    "not-found": errors.NotFound,
}
"""A refusal's kind decides its HTTP status. Any code that is not here is a conflict with the rules."""

SILENT_BEATS = {"no-cost", "harm", "take"}
"""The story passes over these beats on purpose. Any other beat that has no phrases is misspelt."""


def describe(refusal):
    """Returns a refusal's facts, once it is known to be of the kind that its code belongs to."""
    assert isinstance(refusal, _KINDS_OF_REFUSAL.get(refusal.code, errors.RuleConflict))
    assert refusal.detail
    problem = {
        "code": refusal.code,
        "detail": refusal.detail,
        "pointers": [fault.pointer for fault in refusal.faults],
        "is_a_conflict": isinstance(refusal, errors.RuleConflict),
    }
    if isinstance(refusal, errors.WrongDiceCount):
        problem["dice_needed"] = refusal.needed
    if isinstance(refusal, errors.ExternalIdTaken):
        problem["id"] = refusal.holder
    return problem


def refused(code, function, /, *arguments, **keywords):
    """Calls a function that must be refused with this code, and returns the refusal's facts."""
    with pytest.raises(errors.Refusal) as caught:
        function(*arguments, **keywords)
    problem = describe(caught.value)
    assert problem["code"] == code, problem
    return problem


def attempt(function, /, *arguments, **keywords):
    """Calls a function that may be refused. Returns its result and None, or None and the refusal's facts."""
    try:
        return function(*arguments, **keywords), None
    except errors.Refusal as refusal:
        return None, describe(refusal)


def verify_export(export):
    """Returns what `devils-dice verify` finds in an export."""
    _, file = parse_export(json.dumps(export).encode(), GAMES)
    return to_json(verify(file.log))


def _join(parts):
    """Returns, as one JSON list, the items of a read that comes in parts."""
    items = []
    for part in collect(parts):
        items.extend(part)
    return to_json(items)


class Game:
    """Plays and reads one game as one caller. Each move must leave a state that an import would accept."""

    def __init__(self, services, created):
        self._services = services
        self.id = created.played.game.id
        self.noun = created.played.game.rules.kind
        self.first_entry = to_json(created.played.entry)
        (token,) = finish(tokens.list_tokens(services, self.id))
        self.caller = make_token_caller(token)

    @classmethod
    def start(cls, noun, *, has_key=False, **body):
        """Starts a game. One that an API key has made may give its seats external ids."""
        rules = GAMES.by_noun[noun].rules
        services = make_services("game")
        creator = lifecycle.Creator()
        if has_key:
            creator = lifecycle.Creator(key=make_key_caller("bot"))
        created = finish(lifecycle.start(services, rules, read(rules.start, body), creator))
        return cls(services, created)

    def import_copy(self, export=None):
        """Imports this export, or else the caller's own, and returns the new game."""
        if export is None:
            export = self.export()
        imported = read_export(json.dumps(export).encode(), GAMES, self.noun)
        services = make_services(f"copy-of-{self.id}")
        created = finish(lifecycle.restore(services, self._game.rules, imported, lifecycle.Creator()))
        return type(self)(services, created)

    def invite(self, role, *, characters=(), label=None, external_id=None):
        """Returns the same game as a new seat holds it."""
        issuing = tokens.issue(self._services, self.id, make_key_caller("bot"), role, label, characters, external_id)
        token, _ = finish(issuing)
        guest = copy.copy(self)
        guest.caller = make_token_caller(token)
        return guest

    def reseat(self, guest, **fields):
        """Changes the fields of a guest's token."""
        token = finish(tokens.change(self._services, self.id, self.caller, guest.seat, fields))
        guest.caller = make_token_caller(token)

    def characters_of(self, guest):
        seats = finish(tokens.list_tokens(self._services, self.id))
        return next(seat.characters for seat in seats if seat.id == guest.seat)

    def play(self, move, target=None, /, **body):
        """Plays a move, and returns its entry. `target` is what the path of its route would name."""
        if move == "erase":
            erasure = read(requesting.Erasure, body)
            return self._check(requesting.erase(self._services, self.id, self.caller, erasure, Preconditions()))
        request = self._read(move, body, target)
        try:
            return self._send(build_command(request))
        except errors.RuleConflict as conflict:
            if conflict.code not in request.list_conflicts():
                pytest.fail(f'Add "{conflict.code}" to the `conflicts` of {type(request).__name__}, for OpenAPI.')
            raise

    def refuses(self, code, move, target=None, /, **body):
        """Plays a move that must be refused and change nothing, and returns the refusal's facts."""
        before = self.stored_text
        problem = refused(code, self.play, move, target, **body)
        assert self.stored_text == before
        return problem

    def put_table(self, slug, **table):
        upload = read_single_table(UploadedFile(json.dumps(table).encode()), slug, None)
        return self._send(upload.build_put_command())

    def add_tables(self, **file):
        upload = read_all_tables(UploadedFile(json.dumps(file).encode()), None)
        return self._send(upload.build_add_command([], {}))

    def preview_erasure(self, **body):
        erasure = read(requesting.Erasure, body)
        return to_json(finish(requesting.preview(self._services, self.id, self.caller, erasure)))

    @property
    def seat(self):
        return self.caller.id

    @property
    def state(self):
        return to_json(self._type.build_view(self._game, self.caller))

    @property
    def position(self):
        """Returns the state without `next`, or anything else that differs between two games at the same point."""
        return to_json(self._type.show_state(self._game.state, is_owner=self.caller.role == "owner"))

    @property
    def next_ids(self):
        return [action["id"] for action in self.state["next"]]

    @property
    def also(self):
        """Returns the ids of what is open besides `next`."""
        return finish(list_also_for_caller(self._services, self._game, self.caller))

    @property
    def standing(self):
        """Returns the lines that the recap and the short way make their sheets from."""
        return to_json(self._game.rules.standing(self._game.state))

    @property
    def stored_text(self):
        return self._services.repository.dump()

    def action(self, action_id):
        """Returns an action of `next`, or one that is open besides, or else None."""
        if action_id in self.also:
            _, offer = finish(explain(self._services, self.id, self.caller, action_id))
            return to_json(offer)
        for action in self.state["next"]:
            if action["id"] == action_id:
                return action
        return None

    def inputs(self, action_id):
        """Returns the inputs of an action's form, by name."""
        return {form_input["name"]: form_input for form_input in self.action(action_id)["inputs"]}

    def choices(self, action_id, name):
        """Returns each value of one input, with its warning."""
        return {option["value"]: option["warning"] for option in self.inputs(action_id)[name]["options"]}

    def entry(self, seq):
        return to_json(finish(load_entry(self._services, self.id, self.caller, seq)))

    def log(self, q="", **filters):
        search = LogSearch(query=Query(q), **filters)
        return _join(search_entries(self._services, self._game, self.caller, search, self._seqs, len(self._seqs)))

    def passages(self, q="", card=None, filed=None):
        seqs = self._seqs
        return _join(search_passages(self._services, self._game, self.caller, seqs, len(seqs), q, card, filed))

    def outtakes(self):
        return _join(find_outtakes(self._services, self._game, self.caller, self._seqs, len(self._seqs)))

    def update(self, seq):
        """Returns the passages that a stream tells this caller to put and to drop for one entry."""
        news = finish(load_news(self._services.repository, self.id, seq - 1, with_passages=True))
        return to_json(
            build_passage_update(self.caller, news.excerpt.logged[0], news.excerpt.visibility, news.affected[0])
        )

    def card(self, number):
        return to_json(finish(load_card(self._services, self.id, self.caller, number)))

    def cards(self, **filters):
        return _join(read_cards(self._services, self._game, self.caller, CardFilter(**filters)))

    def journal(self, style="full", prose="text", **wanted):
        part = finish(find_part(self._services, self._game, PartRequest(**wanted)))
        blocks = stream_journal_blocks(self._services, self._game, style, prose, part)
        return b"".join(collect(stream_journal_text(blocks))).decode()

    def chapters(self):
        return to_json(finish(list_chapters(self._services, self._game)))

    def let_time_pass(self, **duration):
        self._services.system.time += timedelta(**duration)

    def recap(self):
        _, text = finish(load_game_and_recap(self._services, self.id, self.caller))
        return text

    def export(self):
        parts = collect(stream_export(self._services, self._type, self._game, self.caller))
        return json.loads(b"".join(parts))

    @property
    def _game(self):
        return finish(load_game(self._services, self.id))

    @property
    def _type(self):
        return GAMES.by_noun[self.noun]

    @property
    def _seqs(self):
        return range(1, self._game.version + 1)

    def _read(self, move, body, target=None):
        return read(get_all_moves(self._game.rules)[move], body, target)

    def _send(self, command):
        return self._check(play(self._services, self.id, self.caller, command, Preconditions()))

    def _check(self, playing):
        """Runs a command, checks the state that it leaves, and returns its entry."""
        played = finish(playing)
        rules = played.game.rules
        faults = list(rules.find_faults(played.game.state))
        assert not faults, f"The move leaves a state that an import would refuse: {faults}"
        if played.entry.telling:
            unworded = set(played.entry.telling.beats) - rules.phrases.keys() - SILENT_BEATS
            assert not unworded, f"No move has `phrases` for these beats: {unworded}"
        return to_json(played.entry)

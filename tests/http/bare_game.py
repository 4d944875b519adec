"""A game that is played on the rules alone, with no server and no storage."""

from datetime import UTC, datetime

from api.games import GAMES
from domain.core.access import Caller
from domain.core.chance.dice import Dice
from domain.core.game import Game
from domain.core.history.log import Actor
from domain.core.play.turns import TurnContext
from domain.journal.story.repeating import find_again
from schemas.requests.bodies import read

OWNER = Caller("owner", "owner")


class BareGame:
    """Undoing only puts the state back."""

    def __init__(self, noun, **start):
        self.rules = GAMES.by_noun[noun].rules
        self.entries = []
        self.earlier = []
        self.undone = None
        first_move = read(self.rules.start, start)
        self.state = first_move.set_up(self.rules.state())
        self.play_as(OWNER, first_move)

    def play(self, slug, target=None, /, **body):
        return self.play_as(OWNER, read(self.rules.moves[slug], body, target))

    def play_as(self, caller, move):
        seq = len(self.entries) + 1
        result = move.play(self.state, TurnContext(seq, Dice("seed", 10 * seq, move.get_entered_dice()), caller))
        entry = self.rules.entry(
            seq=seq,
            at=datetime.now(UTC),
            kind=result.kind or move.spec.logged_as or move.spec.id,
            withdrawn=False,
            actor=Actor(caller.id, caller.role, None),
            request=move.to_logged_request() | dict(result.understood),
            note=None,
            dice=(),
            changes=(),
            summary="",
        )
        self.entries.append(entry)
        self.earlier.append((seq, self.state))
        self.state = result.state
        return entry

    def undo(self):
        self.undone, self.state = self.earlier.pop()

    @property
    def game(self):
        return Game(id="1", rules=self.rules, state=self.state, seed="seed", redo_seq=self.undone)

    def find_again(self, entry):
        return find_again(entry, self.game, self.game.list_offers(OWNER))

    def take_back(self, slug, target=None, /, **body):
        entry = self.play(slug, target, **body)
        self.undo()
        return self.find_again(entry)

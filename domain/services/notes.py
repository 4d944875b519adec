"""Writing a note, by itself or after a play."""

import json
from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Refused, game_full, malformed
from domain.core.forms import Narrowing, Only
from domain.core.game import Game, Rules
from domain.core.inputs import IDS, Ask, InPath, WrongInput
from domain.core.log import BOOKKEEPING, CARD_KINDS, NOTE, Report
from domain.core.moves import Cards, MaybeSecret
from domain.journal.excerpts import Excerpt, latest_passages, story_excerpt_of
from domain.journal.visibility import secrecy_of
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class NoteFields(MaybeSecret, SharedCommand):
    """What is sent to write a note, and to rewrite one."""

    text: Annotated[str | None, Ask(length=limits.NARRATION, typed=True, about="Leave it out to keep the words.")] = (
        None
    )
    chapter: Annotated[bool | None, Ask(about="Makes it a chapter's heading.")] = None
    about: Cards = None
    follows: Annotated[int | None, Ask(span=IDS, about="The seq of the passage that it is told right after.")] = None

    def narration(self) -> str | None:
        return self.text

    def fingerprint(self) -> str:
        return json.dumps(self.request() | self.given())


class Note(NoteFields, id="note", title="Write a note", path="/notes", operation="add{Noun}Note"):
    """Text for the journal."""

    example = {"text": "It was raining, and the rain was going up."}

    text: Annotated[str, Ask(length=limits.NARRATION, typed=True)] = field()

    def check(self) -> None:
        super().check()
        if self.chapter and self.follows:
            raise WrongInput("chapter", why="is only for a note that stands by itself. Leave out `follows`")

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        text, chapter, follows = self.text, bool(self.chapter), self.follows
        report = Report(summary=f"{'A new chapter' if chapter else 'Noted'}: {text}", chapter=chapter, follows=follows)
        if follows is None:
            return Decision(context.game, report)
        passage = _passage_at(context, follows)
        if len(passage.followers.get(follows, ())) >= limits.FOLLOWERS:
            raise game_full(f"{limits.FOLLOWERS} notes follow entry {follows}. Write one that stands by itself")
        (parent,) = passage.logged
        decision = Decision(context.game, report, parent=parent, affects=(follows,))
        secrecy = secrecy_of(parent, passage.hindsight)
        if not self.secret or secrecy is None or not secrecy.is_whole:
            return decision
        if self.to is None:
            # With no `to`, a reply goes to whoever sees what it follows. An empty `to` means nobody.
            return replace(decision, seats=tuple(sorted(secrecy.seats - {context.turn.caller.id})))
        owners = {each.id for each in context.uow.tokens.all(context.game.id) if each.role == "owner"}
        if not set(self.to) <= secrecy.seats | owners:
            raise malformed("to", f"Entry {follows} is secret, so what follows it can go only to those who see it.")
        return decision


class Narrate(Note, id="narrate", title="Tell what came after", path=None, logged_as=NOTE, body_of=Note):
    """Tells what came after a play, as a note of its own. It replaces nothing."""

    seq: Annotated[int | None, Ask("The entry that it follows", IDS, in_path=InPath("seq"))] = None

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.version > 1

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        plays = latest_passages(uow, game, caller, but=_list_kinds_besides_plays(game.rules))
        latest = next((play.passage.seq for play in plays), None)
        return {"seq": Only(default=latest, required=not latest), "chapter": False, "follows": False}

    def request(self) -> dict[str, Any]:
        return self._note.request()

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        return self._note.decide(context)

    @property
    def _note(self) -> Note:
        return Note(**self.given(but=["seq"]), follows=self.seq)


def _list_kinds_besides_plays(rules: Rules[Any]) -> list[str]:
    """Lists the kinds of entry that are not plays: notes, cards, bookkeeping, and the game's own edits and removals."""
    kinds = [NOTE, *CARD_KINDS, *BOOKKEEPING]
    for move in rules.moves.values():
        kind = move.spec.logged_as or move.spec.id
        if move.spec.method in ("PATCH", "DELETE") and kind not in kinds:
            kinds.append(kind)
    return kinds


def _passage_at(context: CommandContext[Any], seq: int) -> Excerpt:
    game, uow = context.game, context.uow
    excerpt = story_excerpt_of(uow, game, [each for each in uow.log.get(game, [seq]) if each.passage == seq])
    if not excerpt.passages(context.turn.caller):
        raise Refused(
            "unknown-passage", f"What that would follow is not in the story. The game's `passages` have no {seq}."
        )
    return excerpt

"""Writing a note, and rewriting or removing a note or a play's narration."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, NotFound, Refused, game_full, malformed
from domain.core.forms import Narrowing, Only
from domain.core.game import Game
from domain.core.inputs import IDS, Ask, InPath, WrongInput
from domain.core.log import BOOKKEEPING, CARD_KINDS, NOTE, NOTE_EDIT, NOTE_REMOVAL, Report
from domain.core.moves import Cards, MaybeSecret
from domain.core.turns import S
from domain.journal.excerpts import Excerpt, excerpt_of, latest_passages, story_excerpt_of
from domain.journal.visibility import may_read, secrecy_of
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand

_NO_PLAYS = (NOTE, *CARD_KINDS, *BOOKKEEPING, "edit", "remove-character", "remove-clock", "remove-setup")
_Seq = Annotated[
    int, Ask("The note, or the play", IDS, in_path=InPath("seq", "The note's first entry, or the play's.", 2))
]


class Note(MaybeSecret, SharedCommand, id="note", title="Write a note", path="/notes", operation="add{Noun}Note"):
    """Text for the journal."""

    example = {"text": "It was raining, and the rain was going up."}

    text: Annotated[str, Ask(length=limits.NARRATION)]
    chapter: Annotated[bool | None, Ask(about="Makes it a chapter's heading.")] = None
    about: Cards = None
    follows: Annotated[int | None, Ask(span=IDS, about="The seq of the passage that it is told right after.")] = None

    def check(self) -> None:
        super().check()
        if self.chapter and self.follows:
            raise WrongInput("chapter", why="is for a note that stands by itself. Leave out “follows”")

    def narration(self) -> str:
        return self.text

    def fingerprint(self) -> str:
        return json.dumps(self.request() | self.given())

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        text, chapter, follows, to = self.text, bool(self.chapter), self.follows, self.seats()
        report = Report(summary=f"{'A new chapter' if chapter else 'Noted'}: {text}", chapter=chapter, follows=follows)
        if follows is None:
            return Decision(context.game, report)
        passage = _passage_at(context, follows)
        if len(passage.followers.get(follows, ())) >= limits.FOLLOWERS:
            raise game_full(f"{limits.FOLLOWERS} notes follow entry {follows}. Write one that stands by itself")
        (parent,) = passage.logged
        decision = Decision(context.game, report, parent=parent, affects=(follows,))
        secrecy = secrecy_of(parent, passage.hindsight)
        if to is None or secrecy is None or not secrecy.is_whole:
            return decision
        owners = {each.id for each in context.uow.tokens.all(context.game.id) if each.role == "owner"}
        if not set(to) <= secrecy.seats | owners:
            raise malformed("to", f"Entry {follows} is secret, so what follows it can go only to those who see it.")
        return replace(decision, seats=to or tuple(sorted(secrecy.seats - {context.turn.caller.id})))


class Narrate(Note, id="narrate", title="Tell what came after", path=None, logged_as=NOTE, body_of=Note):
    """Tells what came after a play, as a note of its own. It replaces nothing."""

    seq: Annotated[int | None, Ask("The entry that it follows", IDS, in_path=InPath("seq"))] = None

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.version > 1

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        latest = next((each.passage.seq for each in latest_passages(uow, game, caller, but=_NO_PLAYS)), None)
        return {"seq": Only(default=latest, required=not latest), "chapter": False, "follows": False}

    def request(self) -> dict[str, Any]:
        return self._note.request()

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        return self._note.decide(context)

    @property
    def _note(self) -> Note:
        return Note(**self.given(but=["seq"]), follows=self.seq)


class Rewrite(
    Note,
    id="rewrite",
    title="Rewrite a note or a narration",
    method="PUT",
    path="/notes/{seq}",
    operation="edit{Noun}Note",
    logged_as=NOTE_EDIT,
    body_of=Note,
):
    """It also brings a removed note back. Only their author and the owner see the earlier versions."""

    may_be_secret = False

    seq: _Seq

    def check(self) -> None:
        super().check()
        if fixed := next((name for name in ("follows", "secret") if getattr(self, name)), None):
            raise WrongInput(fixed, why="is settled when a note is written. Remove it, and write another")

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.version > 1

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        passages = (each.passage for each in latest_passages(uow, game, caller))
        mine = (each for each in passages if not each.erased and (caller.role == "owner" or each.actor.id == caller.id))
        return {"seq": Only(default=next((each.seq for each in mine), None)), "follows": False}

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        return _amended(context, self.seq, self.text, chapter=self.chapter, is_refiled=self.about is not None)


class NoteRemoval(
    SharedCommand,
    id=NOTE_REMOVAL,
    title="Remove a note",
    method="DELETE",
    path="/notes/{seq}",
    operation="remove{Noun}Note",
    listed=None,
    when_full="for-a-while",
):
    """Takes a note, or a play's narration, out of the story. Its author and the owner still see it in the log."""

    seq: _Seq

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        return _amended(context, self.seq, None, chapter=None, is_refiled=False)


def _amended(
    context: CommandContext[S], seq: int, text: str | None, *, chapter: bool | None, is_refiled: bool
) -> Decision[S]:
    """Removes the words where there is no text."""
    game, caller = context.game, context.turn.caller
    excerpt = excerpt_of(context.uow, game, context.uow.log.get(game, [seq]))
    told = next((each for each in excerpt.logged if each.passage and not each.entry.amends), None)
    if told and caller.role != "owner" and told.entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {seq} is someone else's. Only they or an owner may change its text.")
    if told is None or told.entry.erased or not may_read(caller, told, excerpt.hindsight):
        raise NotFound("not-found", f"There is no note or play at entry {seq}. Use the seq of the first entry for it.")
    if (last := told.amendment) and not caller.may_overrule(last.actor.id, last.actor.role):
        raise Forbidden("forbidden", f"An owner has rewritten or removed entry {seq}, so only an owner may change it.")
    if text is None and not told.latest.entry.note:
        raise NotFound("not-found", f"Entry {seq} has no text to remove.")
    if chapter and (told.entry.kind != NOTE or told.parent):
        raise malformed("chapter", f"Only a note that stands by itself can be a heading. Write one before entry {seq}.")
    what = f"Note {seq}" if told.entry.kind == NOTE else f"The narration of entry {seq}"
    report = Report(
        summary=f"{what} is taken out of the journal." if text is None else f"{what} now reads: {text}",
        amends=seq,
        chapter=told.latest.entry.chapter if chapter is None else chapter,
        about=told.amendment.about if told.amendment and not is_refiled else (),
    )
    return Decision(game, report, parent=told, affects=(told.passage or seq,))


def _passage_at(context: CommandContext[Any], seq: int) -> Excerpt:
    game, uow = context.game, context.uow
    excerpt = story_excerpt_of(uow, game, [each for each in uow.log.get(game, [seq]) if each.passage == seq])
    if not excerpt.passages(context.turn.caller):
        raise Refused("unknown-passage", f"There is no passage {seq} to follow. The game's passages list them.")
    return excerpt

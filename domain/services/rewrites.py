"""Rewriting, refiling or removing a note or a play's narration."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, NotFound, malformed
from domain.core.forms import Narrowing, Only
from domain.core.game import Game
from domain.core.inputs import IDS, Ask, InPath, WrongInput
from domain.core.log import NOTE, NOTE_EDIT, NOTE_REMOVAL, Report, record_unfilings
from domain.core.logged import Logged
from domain.journal.excerpts import excerpt_of, latest_passages
from domain.journal.visibility import Hindsight, may_read, secrecy_of
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.notes import NoteFields

_Seq = Annotated[
    int, Ask("The note, or the play", IDS, in_path=InPath("seq", "The note's first entry, or the play's.", 2))
]


class Rewrite(
    NoteFields,
    id="rewrite",
    title="Rewrite a note or a narration",
    method="PUT",
    path="/notes/{seq}",
    operation="edit{Noun}Note",
    logged_as=NOTE_EDIT,
):
    """Rewrites it, or files it under other cards. It also brings a removed note back. Only their author and the owner
    see the earlier versions."""

    example = {"text": "It was raining, and the rain was going up."}
    may_be_secret = False

    unfile: Annotated[
        tuple[int, ...] | None,
        Ask(
            "Cards to unfile it from",
            IDS,
            count=range(2 * limits.ABOUT + 1),
            about="The ids of cards that it is no longer to be filed under. If one of them is secret, the note stays "
            "secret until that card is made public.",
        ),
    ] = None
    seq: _Seq

    def check(self) -> None:
        super().check()
        for name, value in {"follows": self.follows, "secret": self.secret}.items():
            if value:
                raise WrongInput(name, why="is settled when a note is written. Remove it, and write another")
        if self.text is None and self.about is None and not self.unfile:
            raise WrongInput("text", why="is required. To keep the words, send `about` or `unfile`")
        if set(self.about or ()) & set(self.unfile or ()):
            raise WrongInput("unfile", why="must not name a card that it is also being filed under")

    def request(self) -> dict[str, Any]:
        """`unfile` is logged with the earlier unfilings, where a secret card can be kept from others."""
        return {name: value for name, value in super().request().items() if name != "unfile"}

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.version > 1

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        passages = (each.passage for each in latest_passages(uow, game, caller))
        mine = (each for each in passages if caller.role == "owner" or each.actor.id == caller.id)
        latest = next((each.seq for each in mine), None)
        # A form cannot say "one of these", and whatever has its required inputs filled in must be accepted.
        return {
            "seq": Only(default=latest),
            "text": Only(required=True),
            "follows": False,
            "unfile": game.last_card > 0,
        }

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        told, hindsight = _find_theirs_to_change(context, self.seq)
        if self.secret is False and secrecy_of(told, hindsight):
            raise malformed(
                "secret",
                f"Entry {self.seq} is secret, and a rewrite cannot make it public. Write a new note, or if it is "
                "filed under a secret card, make that card public.",
            )
        if self.chapter and (told.entry.kind != NOTE or told.parent):
            detail = f"Only a note that stands by itself can be a heading. Write one before entry {self.seq}."
            raise malformed("chapter", detail)
        news = "is filed anew." if self.text is None else f"now reads: {self.text}"
        report = Report(
            summary=f"{_name(told)} {news}",
            amends=self.seq,
            chapter=told.latest.entry.chapter if self.chapter is None else self.chapter,
            about=self._list_cards_kept(told),
        )
        understood = record_unfilings(self._list_unfilings(told, context.turn.seq))
        if context.uow.cards.secret_among(context.game.id, set(self.about or ()) - set(told.about)):
            # Those who can no longer read it must be told to drop it.
            understood["secret"] = True
        decision = _amend(context, told, report, understood)
        return replace(decision, note=self.text or told.latest.entry.note)

    def _list_cards_kept(self, told: Logged) -> tuple[int, ...]:
        """The cards of an earlier rewrite carry over, unless `about` is sent in their place."""
        if self.about is not None or told.amendment is None:
            return ()
        return tuple(card for card in told.amendment.about if card not in (self.unfile or ()))

    def _list_unfilings(self, told: Logged, seq: int) -> dict[int, int]:
        unfilings = {card: at for card, at in told.unfilings.items() if card not in (self.about or ())}
        for card in self.unfile or ():
            if card == told.entry.card_id:
                raise malformed("unfile", f"Entry {self.seq} is card {card}'s own, and cannot be unfiled from it.")
            if card not in told.about and card not in unfilings:
                raise malformed("unfile", f"Entry {self.seq} is not filed under card {card}. Its `about` lists those.")
            unfilings.setdefault(card, seq)
        return unfilings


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
        told, _ = _find_theirs_to_change(context, self.seq)
        if not told.latest.entry.note:
            raise NotFound("not-found", f"Entry {self.seq} has no text to remove.")
        report = Report(
            summary=f"{_name(told)} is taken out of the journal.",
            amends=self.seq,
            chapter=told.latest.entry.chapter,
            about=told.amendment.about if told.amendment else (),
        )
        return _amend(context, told, report, record_unfilings(told.unfilings))


def _find_theirs_to_change(context: CommandContext[Any], seq: int) -> tuple[Logged, Hindsight]:
    caller = context.turn.caller
    excerpt = excerpt_of(context.uow, context.game, context.uow.log.get(context.game, [seq]))
    told = next((each for each in excerpt.logged if each.passage and not each.entry.amends), None)
    if told and caller.role != "owner" and told.entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {seq} is someone else's. Only they or an owner may change its text.")
    if told is None or not may_read(caller, told, excerpt.hindsight):
        raise NotFound(
            "not-found", f"There is no note or play at entry {seq}. Use the `seq` of the first entry for it."
        )
    if told.amendment and not caller.may_overrule(told.amendment.actor.id, told.amendment.actor.role):
        raise Forbidden("forbidden", f"An owner has rewritten or removed entry {seq}, so only an owner may change it.")
    return told, excerpt.hindsight


def _amend(context: CommandContext[Any], told: Logged, report: Report, understood: Mapping[str, Any]) -> Decision[Any]:
    return Decision(context.game, report, understood, parent=told, affects=(told.passage or told.entry.seq,))


def _name(told: Logged) -> str:
    seq = told.entry.seq
    return f"Note {seq}" if told.entry.kind == NOTE else f"The narration of entry {seq}"

"""Defines the moves that rewrite, refile or remove a note or a play's narration.

Neither changes the original entry. Each adds an amendment to the log, and the latest amendment gives the text.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, NotFound, make_field_error
from domain.core.game import AnyGame
from domain.core.history.log import NOTE, NOTE_EDIT, NOTE_REMOVAL, Report, record_unfilings
from domain.core.history.logged import LoggedEntry
from domain.core.play.forms import Narrowing, Only
from domain.core.play.inputs import IDS, Ask, InPath, WrongInput
from domain.core.play.turns import S
from domain.journal.privacy.visibility import VisibilityContext, find_secrecy, may_read
from domain.journal.story.excerpts import load_excerpt, load_latest_passages
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.moves.notes import NoteFields

_Seq = Annotated[
    int, Ask("The note, or the play", IDS, in_path=InPath("seq", "Give the `seq` at which it was written.", 2))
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
    """Rewrites a note or a move's narration, or files it under more cards. It can also restore a removed note. Only
    the author and the owner can see earlier versions."""

    fills = ("amends", "chapter")
    example = {"text": "It was raining, and the rain was going up."}
    may_be_secret = False

    secret: Annotated[bool | None, Ask(offered=False)] = None
    """A rewrite cannot change who may read the text. True is refused, and so is false if the text is secret."""
    to: Annotated[tuple[str, ...] | None, Ask(length=limits.NAME, typed=False, offered=False)] = None
    """A rewrite cannot change who may read the text, so naming any seat here is refused."""
    unfile: Annotated[
        tuple[int, ...] | None,
        Ask(
            "Cards to unfile it from",
            IDS,
            count=range(2 * limits.ABOUT + 1),
            about="The note is no longer filed under the cards with these ids. If one of them is secret, the note "
            "stays secret until that card is made public.",
        ),
    ] = None
    seq: _Seq

    def check(self) -> None:
        super().check()
        why_not = "cannot be changed after a note is written. Remove the note, and write another"
        if self.follows:
            raise WrongInput("follows", why=why_not)
        if self.secret:
            raise WrongInput("secret", why=why_not)
        if self.text is None and self.about is None and not self.unfile:
            raise WrongInput(
                "text", why="is required. To keep the text and change only its cards, send `about` or `unfile`"
            )
        if set(self.get_card_ids()) & set(self._get_unfiled_ids()):
            raise WrongInput("unfile", why="must not name a card that it is also being filed under")

    def to_logged_request(self) -> dict[str, Any]:
        """Leaves out `unfile`. That is logged with the earlier unfilings, where a secret card is kept from others."""
        return {name: value for name, value in super().to_logged_request().items() if name != "unfile"}

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.version > 1

    @classmethod
    def load_narrowings(cls, uow: UnitOfWork, game: AnyGame, caller: Caller) -> Mapping[str, Narrowing]:
        # A form cannot say "one of these", and whatever has its required inputs filled in must be accepted.
        return {
            "seq": Only(default=_find_latest_changeable(uow, game, caller)),
            "text": Only(required=True),
            "follows": False,
            "unfile": game.last_card > 0,
        }

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        original, visibility = _get_changeable_entry(context, self.seq)
        self._check_against(original, visibility)
        current_version = original.latest.entry

        if self.text is None:
            summary = f"{_name_narration(original)} has had its cards updated."
            text = current_version.note
        else:
            summary = f"{_name_narration(original)} now reads: {self.text}"
            text = self.text
        is_chapter = self.chapter
        if is_chapter is None:
            is_chapter = current_version.chapter
        report = Report(summary=summary, amends=self.seq, chapter=is_chapter, about=self._list_cards_kept(original))

        understood = record_unfilings(self._list_unfilings(original, context.turn.seq))
        added_card_ids = set(self.get_card_ids()) - set(original.about)
        if context.uow.cards.find_secret_cards(context.game.id, added_card_ids):
            # A secret card hides the note from those who could read it, and their streams must tell them to drop it.
            understood["secret"] = True
        decision = _build_amendment(context, original, report, understood)
        return replace(decision, note=text)

    def _check_against(self, original: LoggedEntry, visibility: VisibilityContext) -> None:
        """Refuses a rewrite that would make a secret public, or make a heading of what cannot be one."""
        if self.secret is False and find_secrecy(original, visibility):
            raise make_field_error(
                "secret",
                f"Entry {self.seq} is secret, and a rewrite cannot make it public. Write a new note instead. "
                "If the entry is filed under a secret card, an owner can make that card public.",
            )
        if self.chapter and original.entry.kind != NOTE:
            detail = (
                f"Entry {self.seq} cannot be a chapter heading, because it is not a note. "
                "Write the heading as a new note."
            )
            raise make_field_error("chapter", detail)

    def _get_unfiled_ids(self) -> tuple[int, ...]:
        if self.unfile is None:
            return ()
        return self.unfile

    def _list_cards_kept(self, original: LoggedEntry) -> tuple[int, ...]:
        """Lists the cards that carry over from the previous rewrite. None do if `about` is sent in their place."""
        if self.about is not None or original.amendment is None:
            return ()
        return tuple(card_id for card_id in original.amendment.about if card_id not in self._get_unfiled_ids())

    def _list_unfilings(self, original: LoggedEntry, new_seq: int) -> dict[int, int]:
        """Maps each card that the narration is unfiled from, by this rewrite or before, to the seq that did so."""
        refiled_ids = self.get_card_ids()
        unfilings = {card_id: seq for card_id, seq in original.unfilings.items() if card_id not in refiled_ids}
        for card_id in self._get_unfiled_ids():
            if card_id == original.entry.card_id:
                raise make_field_error(
                    "unfile",
                    f"Entry {self.seq} is directly about card {card_id}, so it cannot be unfiled from that card.",
                )
            if card_id not in original.about and card_id not in unfilings:
                detail = f"Entry {self.seq} is not filed under card {card_id}. Take it out of “unfile”."
                raise make_field_error("unfile", detail)
            unfilings.setdefault(card_id, new_seq)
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

    fills = ("amends", "chapter")

    seq: _Seq

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        original, _ = _get_changeable_entry(context, self.seq)
        current_version = original.latest.entry
        if not current_version.note:
            raise NotFound("not-found", f"Entry {self.seq} has no text to remove.")

        card_ids: tuple[int, ...] = ()
        if original.amendment:
            card_ids = original.amendment.about
        report = Report(
            summary=f"{_name_narration(original)} is taken out of the journal.",
            amends=self.seq,
            chapter=current_version.chapter,
            about=card_ids,
        )
        return _build_amendment(context, original, report, record_unfilings(original.unfilings))


def _find_latest_changeable(uow: UnitOfWork, game: AnyGame, caller: Caller) -> int | None:
    """Returns the seq of the caller's latest passage or, for an owner, of anyone's."""
    for passage, _ in load_latest_passages(uow, game, caller):
        if caller.role == "owner" or passage.actor.id == caller.id:
            return passage.seq
    return None


def _get_changeable_entry(context: CommandContext[S], seq: int) -> tuple[LoggedEntry, VisibilityContext]:
    """Loads a note or a play, with the facts that decide who sees it. It refuses one that the caller may not change."""
    caller = context.caller
    not_found = NotFound(
        "not-found",
        f"There is no note or play at entry {seq}. If a note has been rewritten, use the `seq` of the original.",
    )
    excerpt = load_excerpt(context.uow, context.game, context.uow.log.get(context.game, [seq]))
    if not excerpt.logged:
        raise not_found
    (original,) = excerpt.logged
    if not original.passage or original.entry.amends:
        raise not_found

    if caller.role != "owner" and original.entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {seq} is someone else's. Only they or an owner may change its text.")
    if not may_read(caller, original, excerpt.visibility):
        raise not_found
    amendment = original.amendment
    if amendment and not caller.may_overrule(amendment.actor.id, amendment.actor.role):
        raise Forbidden("forbidden", f"An owner has rewritten or removed entry {seq}, so only an owner may change it.")
    return original, excerpt.visibility


def _build_amendment(
    context: CommandContext[S], original: LoggedEntry, report: Report, understood: Mapping[str, object]
) -> Decision[S]:
    """Builds the decision for an entry that amends another, and so changes the passage which that one is in."""
    passage_seq = original.passage
    if passage_seq is None:
        passage_seq = original.entry.seq
    return Decision(game=context.game, report=report, understood=understood, parent=original, affects=(passage_seq,))


def _name_narration(original: LoggedEntry) -> str:
    """Returns the words by which a summary refers to an entry's text."""
    if original.entry.kind == NOTE:
        return f"Note {original.entry.seq}"
    return f"The narration of entry {original.entry.seq}"

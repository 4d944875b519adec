"""Defines the moves that write a note, which either stands by itself or follows a passage."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import RuleConflict, make_field_error, make_game_full_error
from domain.core.game import AnyGame, AnyRules
from domain.core.history.log import BOOKKEEPING, CARD_KINDS, NOTE, Report
from domain.core.play.forms import Narrowing, Only
from domain.core.play.inputs import IDS, Ask, InPath
from domain.core.play.moves import Cards, MaybeSecret
from domain.core.play.turns import S
from domain.journal.privacy.visibility import find_secrecy
from domain.journal.story.excerpts import Excerpt, load_latest_passages, load_story_excerpt
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class NoteFields(MaybeSecret, SharedCommand):
    """Declares the inputs that writing a note and rewriting one have in common."""

    conflicts = ["unknown-card"]

    text: Annotated[str | None, Ask(length=limits.NARRATION, typed=True, about="Leave it out to keep the words.")] = (
        None
    )
    """The note or the narration now reads like this. Leave it out to keep the words, and change only the cards."""
    chapter: Annotated[bool | None, Ask(about="Makes it a chapter's heading.")] = None
    """If true, the text is the heading of a chapter. With `follows`, the chapter begins after that passage."""
    about: Cards = None
    follows: Annotated[int | None, Ask(span=IDS, about="The seq of the passage that it is told right after.")] = None
    """A new note is told right after the passage with this seq. Without it, the note stands by itself. A rewrite cannot
    change it."""

    def get_narration(self) -> str | None:
        return self.text

    def get_card_ids(self) -> Sequence[int]:
        if self.about is None:
            return ()
        return self.about

    def make_fingerprint(self) -> str:
        """Returns the whole request as text. Databases keep the digest of this text, so its form must never change."""
        return json.dumps({**self.to_logged_request(), **self.get_given()})


class Note(NoteFields, id="note", title="Write a note", path="/notes", operation="add{Noun}Note"):
    """Adds a note to the journal."""

    conflicts = ["unknown-passage"]
    fills = ("chapter", "follows")
    example = {"text": "It was raining, and the rain was going up."}

    # Without `field()`, this would inherit the default of None, and so would not be required.
    text: Annotated[str, Ask(length=limits.NARRATION, typed=True)] = field()
    """These words go into the journal, after everything so far or after the passage in `follows`."""

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        summary = f"Noted: {self.text}"
        if self.chapter:
            summary = f"A new chapter: {self.text}"
        report = Report(summary=summary, chapter=bool(self.chapter), follows=self.follows)
        if self.follows is None:
            return Decision(game=context.game, report=report)

        passage = _get_passage(context, self.follows)
        if len(passage.followers.get(self.follows, ())) >= limits.FOLLOWERS:
            raise make_game_full_error(
                f"{limits.FOLLOWERS} notes already follow entry {self.follows}. Write a separate note instead"
            )
        (parent,) = passage.logged
        seats = self._choose_seats(context, passage)
        return Decision(game=context.game, report=report, seats=seats, parent=parent, affects=(self.follows,))

    def _choose_seats(self, context: CommandContext[S], passage: Excerpt) -> tuple[str, ...] | None:
        """Decides who sees a secret note that follows a secret passage. Returns None if `to` is to stand as sent."""
        secrecy = find_secrecy(passage.logged[0], passage.visibility)
        if not self.secret or secrecy is None or not secrecy.is_whole:
            return None
        if self.to is None:
            # With no `to`, a reply goes to whoever sees what it follows. An empty `to` means nobody.
            return tuple(sorted(secrecy.seats - {context.caller.id}))

        owner_ids = {token.id for token in context.uow.tokens.load_all(context.game.id) if token.role == "owner"}
        for seat_id in context.secret_seats:
            if seat_id not in secrecy.seats and seat_id not in owner_ids:
                detail = (
                    f"Entry {self.follows} is secret, so a note that follows it can go only to people who can see "
                    "that entry."
                )
                raise make_field_error("to", detail)
        return None


class Narrate(Note, id="narrate", title="Tell what came after", path=None, logged_as=NOTE, body_of=Note):
    """Tells what came after a play, as a note of its own. It replaces nothing."""

    seq: Annotated[int | None, Ask("The entry that it follows", IDS, in_path=InPath("seq"))] = None

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.version > 1

    @classmethod
    def load_narrowings(cls, uow: UnitOfWork, game: AnyGame, caller: Caller) -> Mapping[str, Narrowing]:
        latest_seq = _find_latest_play(uow, game, caller)
        return {"seq": Only(default=latest_seq, required=latest_seq is None), "chapter": False, "follows": False}

    def to_logged_request(self) -> dict[str, Any]:
        return self._build_note().to_logged_request()

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        return self._build_note().decide(context)

    def _build_note(self) -> Note:
        """Returns the note that this move stands for, which follows the entry `seq`."""
        return Note(**self.get_given(without=["seq"]), follows=self.seq)


def _find_latest_play(uow: UnitOfWork, game: AnyGame, caller: Caller) -> int | None:
    """Returns the seq of the latest play that the caller sees, if there is a recent one."""
    for play in load_latest_passages(uow, game, caller, skipped_kinds=_list_kinds_besides_plays(game.rules)):
        return play.passage.seq
    return None


def _list_kinds_besides_plays(rules: AnyRules) -> list[str]:
    """Lists the kinds of entry that are not plays: notes, cards, bookkeeping, and the game's own edits and removals."""
    kinds = [NOTE, *CARD_KINDS, *BOOKKEEPING]
    for move in rules.moves.values():
        kind = move.spec.logged_as or move.spec.id
        if move.spec.method in ("PATCH", "DELETE") and kind not in kinds:
            kinds.append(kind)
    return kinds


def _get_passage(context: CommandContext[S], seq: int) -> Excerpt:
    """Loads the passage that begins at this entry. It refuses one that is undone, or that the caller cannot see."""
    heads = [logged for logged in context.uow.log.get(context.game, [seq]) if logged.passage == seq]
    excerpt = load_story_excerpt(context.uow, context.game, heads)
    if not excerpt.list_passages(context.caller):
        raise RuleConflict(
            "unknown-passage",
            "The entry that this note would follow does not begin a passage of the story.",
            api_advice=f"None of the game's `passages` has the `seq` {seq}. To follow a note that is in a passage's "
            "`after`, send the `seq` of that passage.",
        )
    return excerpt

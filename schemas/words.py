"""Notes, passages and erasing, on the wire."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from domain.core import limits
from domain.core.access import Role
from domain.core.errors import malformed
from domain.core.log import NOTE, NOTE_EDIT, NOTE_REMOVAL
from domain.journal.erasure import Wanted
from domain.journal.passages import Passage
from domain.services import notes
from domain.services.play import Command, Decide
from schemas.commands import MaybeSecret, removal
from schemas.fields import About, Body, Flag, Id, Name, NoteText, example, reject


@dataclass
class PassageList:
    """The story as it now reads."""

    items: list[Passage]
    next_cursor: int | None


class Note(MaybeSecret):
    """Text for the journal."""

    model_config = example(text="It was raining, and the rain was going up.")
    needs: ClassVar[Role] = "player"
    text: NoteText
    chapter: Flag | None = None
    """Makes it a chapter's heading."""
    about: About | None = None
    """The ids of the dossier's cards that it is about."""
    follows: Id | None = None
    """The seq of the passage that it is told right after."""

    @model_validator(mode="after")
    def _a_heading_stands_alone(self) -> Self:
        if self.chapter and self.follows:
            reject("chapter", "is for a note that stands by itself. Leave out “follows”")
        return self

    def command(self, seq: int | None = None) -> Command[Any]:
        if seq is None:
            return self._command(
                NOTE,
                lambda context: notes.write_note(
                    context, self.text, chapter=bool(self.chapter), follows=self.follows, to=self.seats()
                ),
            )
        if fixed := next((name for name in ("follows", "secret") if getattr(self, name)), None):
            raise malformed(fixed, f"“{fixed}” is settled when a note is written. Remove it, and write another.")
        return self._command(
            NOTE_EDIT,
            lambda context: notes.amend_note(
                context, seq, self.text, chapter=self.chapter, is_refiled=self.about is not None
            ),
            seq=seq,
        )

    def _command(self, kind: str, decide: Decide[Any], **target: int) -> Command[Any]:
        request = self.model_dump(mode="json", exclude={"about"}, exclude_none=True) | target
        return Command(
            kind=kind,
            decide=decide,
            request=request,
            sent=lambda: json.dumps(request | self.given()),
            note=self.text,
            undoable=False,
            needs=self.needs,
            about=self.about or (),
            to=self.seats(),
        )


def note_removal(seq: int) -> Command[Any]:
    return removal(NOTE_REMOVAL, lambda context: notes.amend_note(context, seq, None), seq=seq)


class Erasure(Body):
    """Erases words for good, in every version and for everyone. The dice stay. Send one of the three fields. The owner
    erases anything, and a player what they wrote."""

    model_config = example(entries=[2])
    entries: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.ERASED_ENTRIES, fail_fast=True)] | None = (
        None
    )
    """Their seqs."""
    card: Id | None = None
    """The card goes too, with all that was logged of it."""
    actor: Name | None = None
    """An actor's id. Their label goes too, and the cards that they filed."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if len(self.given()) != 1:
            raise ValueError("must have just one of “entries”, “card” and “actor”")
        return self

    def wanted(self) -> Wanted:
        return Wanted(entries=frozenset(self.entries or ()), card=self.card, actor=self.actor)

    def command(self, decide: Decide[Any]) -> Command[Any]:
        return Command(
            kind="erase",
            decide=decide,
            # Not the card, which may have been a secret.
            request=self.model_dump(mode="json", exclude={"card"}, exclude_none=True),
            sent=self.model_dump_json,
            undoable=False,
            when_full="always",
            needs="player",
        )

"""The dossier on the wire."""

from dataclasses import dataclass
from typing import Annotated, Any

from domain.core.cards import CARD_CLOCK_SPAN, CardClock, CardKind, CardStatus, DossierCard
from domain.services import dossier
from domain.services.play import Command
from schemas.commands import CommandBody, Rolling, removal
from schemas.fields import WHOLE, Body, Distinct, Flag, Id, Name, Narration, Typed, among, between, example


@dataclass
class Dossier:
    """Cards, in id order."""

    items: list[DossierCard]
    next_cursor: str | None = None


class CardClockRequest(Body):
    """A clock on a card."""

    segments: Annotated[int, among(CARD_CLOCK_SPAN), WHOLE] | None = None
    """Leave it out to tick the clock that the card has."""
    filled: Annotated[int, between(0, CARD_CLOCK_SPAN[-1]), WHOLE] = 0


class _CardFields(CommandBody):
    text: Narration | None = None
    status: Typed[CardStatus] | None = None
    links: Distinct[Id] | None = None
    """The ids of other cards: all of them, in place of any before."""
    clock: CardClockRequest | None = None
    """Null takes it off."""
    secret: Flag | None = None
    """The owner's to set. Nobody else meets a secret card, or anything that was logged of it."""

    def fields(self) -> dict[str, Any]:
        clock = self.clock and CardClock(self.clock.segments or 0, self.clock.filled)
        return self.edits() | ({"clock": clock} if "clock" in self.model_fields_set else {})


class NewCard(_CardFields):
    """Adds a person, a place or a lead to the dossier. Undo passes over it."""

    model_config = example(kind="person", name="Mr. Pell", text="Night clerk at the archive. Owes somebody.")
    kind: Typed[CardKind]
    name: Name

    def command(self) -> Command[Any]:
        fields = self.fields()
        return self.as_command("add-card", lambda context: dossier.add_card(context, fields), undoable=False)


class CardEdit(_CardFields):
    """Sets fields of a card. Undo passes over it."""

    model_config = example(status="closed")
    kind: Typed[CardKind] | None = None
    name: Name | None = None

    def command(self, n: int) -> Command[Any]:
        return self.as_command(
            "edit-card", lambda context: dossier.edit_card(context, n, self.fields()), undoable=False, card=n
        )


class CardDraw(Rolling):
    """Who turns up? Rolls among the open cards that are not secret, on a die of that many sides."""

    model_config = example()
    kind: Typed[CardKind] | None = None
    """Only cards of this kind."""

    def command(self) -> Command[Any]:
        return self.as_command("draw-card", lambda context: dossier.draw_card(context, self.kind), undoable=False)


def card_removal(n: int) -> Command[Any]:
    return removal("remove-card", lambda context: dossier.remove_card(context, n), card=n)

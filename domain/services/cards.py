"""Adding, editing, removing and drawing the dossier's cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import CARD_CLOCK_SPAN, CardClock, CardKind, CardStatus, DossierCard
from domain.core.errors import Forbidden, Refused, game_full, malformed
from domain.core.forms import Narrowing
from domain.core.game import Game
from domain.core.inputs import IDS, Ask, InPath, Inputs
from domain.core.log import Report, Telling
from domain.core.moves import Narrated, Rolling
from domain.core.read_only import OldId, OwnId, require_unchanged
from domain.core.tables import OracleResult, OracleRoll
from domain.core.turns import S
from domain.core.wording import listed, stopped
from domain.journal.updates import MOST_AFFECTED, listable
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.dossier import stored_card, with_live_links
from domain.services.recording import require_cards

_Card = Annotated[int, Ask("The card's id", IDS, in_path=InPath())]


class CardClockRequest(Inputs):
    """A clock on a card."""

    segments: Annotated[
        int | None, Ask(span=CARD_CLOCK_SPAN, about="Leave it out to tick the clock that the card has.")
    ] = None
    filled: Annotated[int, Ask(span=range(CARD_CLOCK_SPAN[-1] + 1))] = 0


class _CardFields(Narrated, SharedCommand):
    form_order = ("text", "status", "links", "clock", "kind", "name")

    text: Annotated[str | None, Ask(length=limits.NARRATION, typed=True, blank=True)] = None
    status: Annotated[CardStatus | None, Ask()] = None
    links: Annotated[
        tuple[int, ...] | None, Ask(span=IDS, about="The ids of other cards: all of them, in place of any before.")
    ] = None
    clock: Annotated[CardClockRequest | None, Ask(clears=True, about="Null takes it off.")] = None
    secret: Annotated[
        bool | None,
        Ask(about="The owner's to set. Nobody else meets a secret card, or anything that was logged of it."),
    ] = None

    @classmethod
    def form_for(cls, uow: UnitOfWork, game: Game[Any], caller: Caller) -> Mapping[str, Narrowing]:
        return {"secret": caller.role == "owner"}

    def edits(self) -> dict[str, Any]:
        return super().edits() | (
            {"clock": CardClock(self.clock.segments or 0, self.clock.filled)} if self.clock else {}
        )


class NewCard(_CardFields, id="add-card", title="Add a card", path="/dossier", operation="add{Noun}Card"):
    """Adds a person, a place or a lead to the dossier. Undo passes over it."""

    example = {"kind": "person", "name": "Mr. Pell", "text": "Night clerk at the archive. Owes somebody."}

    kind: Annotated[CardKind, Ask()]
    name: Annotated[str, Ask(length=limits.NAME, typed=True)]
    id: OldId = None

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        fields = self.edits()
        game = context.game
        _require_owner_for_secret(context.turn.caller, fields)
        if len(context.uow.cards.marks(game.id)) >= limits.CARDS:
            raise game_full(f"its dossier has {limits.CARDS:,} cards. Remove one first")
        card = _with_sound_clock(DossierCard(id=game.last_card + 1, **fields), None)
        summary = f"Into the dossier goes a {card.kind}: {stopped(card.name)}"
        decision = _filed(context, card, fields, summary)
        report = replace(decision.report, created_id=card.id)
        return replace(decision, game=replace(decision.game, last_card=card.id), report=report)


class CardDraw(
    Rolling, SharedCommand, id="draw-card", title="Draw a card", path="/dossier/draw", operation="draw{Noun}Card"
):
    """Who turns up? Rolls among the open cards that are not secret, on a die of that many sides."""

    kind: Annotated[CardKind | None, Ask(about="Only cards of this kind.")] = None

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.last_card > 0

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        cards, game = context.uow.cards, context.game
        marks = cards.marks(game.id).items()
        deck = [n for n, mark in marks if mark.status == "open" and not mark.secret and self.kind in (None, mark.kind)]
        if not deck:
            raise Refused("nothing-to-draw", f"The dossier has no open {self.kind or 'card'} to draw. Add one first.")
        face = context.turn.dice.roll(len(deck))
        (card,) = cards.get(game.id, [deck[face - 1]])
        name = stopped(card.name)
        report = Report(
            summary=f"From the dossier ({face} of {len(deck)}): {name}",
            brief=f"From the dossier: {name}",
            oracle=OracleRoll("dossier", card.name, (OracleResult("dossier", face, False, card.name),)),
            about=(card.id,),
            telling=Telling(heading="From the dossier", said=name, beats=("draw",)),
        )
        return Decision(game, report)


class CardEdit(
    _CardFields, id="edit-card", title="Edit a card", method="PATCH", path="/dossier/{n}", operation="edit{Noun}Card"
):
    """Sets fields of a card. Undo passes over it."""

    example = {"status": "closed"}

    kind: Annotated[CardKind | None, Ask()] = None
    name: Annotated[str | None, Ask(length=limits.NAME, typed=True)] = None
    id: OwnId = None
    card: _Card

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.last_card > 0

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        fields = self.edits()
        uow, game_id, caller = context.uow, context.game.id, context.turn.caller
        _require_owner_for_secret(caller, fields)
        old = with_live_links(uow, game_id, stored_card(uow, game_id, caller, self.card), with_secrets=True)
        require_unchanged(self, {"id": old.id})
        before, new = with_live_links(uow, game_id, old), _with_sound_clock(replace(old, **fields), old.clock)
        if "links" in fields and caller.role != "owner":
            new = replace(new, links=(*new.links, *(link for link in old.links if link not in before.links)))
        changes = listed(_changes_told(before, with_live_links(uow, game_id, new))) or "nothing changes"
        is_turned_up = old.secret and not new.secret
        summary = f"A card is turned face up: {stopped(new.name)}" if is_turned_up else f"{new.name}: {changes}."
        decision = _filed(context, new, fields, summary)
        reads_the_same = (old.name, old.secret) == (new.name, new.secret)
        return decision if reads_the_same else replace(decision, affects=_passages_about(context, self.card))


class CardRemoval(
    SharedCommand,
    id="remove-card",
    title="Remove a card",
    method="DELETE",
    path="/dossier/{n}",
    operation="remove{Noun}Card",
    listed=None,
    when_full="for-a-while",
):
    """It drops out of other cards' links, and its id is never used again. Undo passes over it."""

    card: _Card

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        number = self.card
        uow, game = context.uow, context.game
        card = stored_card(uow, game.id, context.turn.caller, number)
        mark = uow.cards.marks(game.id, [number])[number]
        if context.turn.caller.role != "owner" and mark.filed_by != context.turn.caller.id:
            raise Forbidden("forbidden", f"Card {number} is someone else's. Only they or an owner may remove it.")
        report = Report(summary=f"Out of the dossier: {stopped(card.name)}", card=_as_logged(uow, game.id, card))
        uow.cards.remove(game.id, number, mark.filed_by, mark.secret_since)
        after = replace(game, size=game.size - mark.size)
        return Decision(after, report, seats=() if card.secret else None, affects=_passages_about(context, number))


def _with_sound_clock(card: DossierCard, old: CardClock | None) -> DossierCard:
    """A clock that is sent with no segments keeps those that it had."""
    if card.clock is None:
        return card
    if not (segments := card.clock.segments or (old and old.segments)):
        raise malformed("clock/segments", "This card has no clock yet. Say how many segments it has.")
    if card.clock.filled > segments:
        raise malformed("clock/filled", f"A clock of {segments} segments cannot have {card.clock.filled} filled.")
    return replace(card, clock=CardClock(segments, card.clock.filled))


def _require_owner_for_secret(caller: Caller, fields: Mapping[str, Any]) -> None:
    if "secret" in fields and caller.role != "owner":
        raise Forbidden("forbidden", "Only the owner may make a card secret or public. Leave `secret` out.")


def _filed(context: CommandContext[S], card: DossierCard, fields: Mapping[str, Any], summary: str) -> Decision[S]:
    uow, game = context.uow, context.game
    require_cards(context, fields.get("links", ()))
    if card.id in card.links:
        raise malformed("links", f"Card {card.id} cannot link to itself. Take it out of “links”.")
    old = uow.cards.marks(game.id, [card.id]).get(card.id)
    filed_by = old.filed_by if old else context.turn.caller.id
    secret_since = old.secret_since if old and old.secret else context.turn.seq
    size = uow.cards.put(game.id, card, context.turn.seq, filed_by, secret_since if card.secret else 0)
    logged = _as_logged(uow, game.id, card)
    return Decision(
        replace(game, size=game.size + size - (old.size if old else 0)),
        Report(summary=summary, card=logged),
        {"links": list(logged.links)} if "links" in fields else {},
        seats=() if card.secret else None,
    )


def _as_logged(uow: UnitOfWork, game_id: str, card: DossierCard) -> DossierCard:
    return with_live_links(uow, game_id, card, with_secrets=card.secret)


def _passages_about(context: CommandContext[Any], card: int) -> tuple[int, ...] | None:
    return listable(context.uow.log.passages_about(context.game.id, card, MOST_AFFECTED + 1))


def _changes_told(old: DossierCard, new: DossierCard) -> Iterator[str]:
    if old.name != new.name:
        yield f"its name was “{old.name}”"
    if new.secret and not old.secret:
        yield "it is now a secret"
    if old.kind != new.kind:
        yield f"it is now a {new.kind}"
    if old.status != new.status:
        yield "it is closed" if new.status == "closed" else "it is open again"
    if old.text != new.text:
        yield "its text is rewritten"
    if old.links != new.links:
        yield "its links have changed"
    if old.clock != new.clock:
        yield f"its clock stands at {new.clock.filled} of {new.clock.segments}" if new.clock else "its clock is gone"

"""Defines the moves that add, edit, remove and draw the cards of the dossier."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import CARD_CLOCK_SPAN, CardClock, CardKind, CardStatus, DossierCard
from domain.core.chance.tables import OracleResult, OracleRoll
from domain.core.errors import Forbidden, RuleConflict, make_field_error, make_game_full_error
from domain.core.game import AnyGame
from domain.core.history.log import Report, Telling
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import IDS, Ask, InPath, Inputs
from domain.core.play.moves import Narrated, Rolling
from domain.core.play.read_only import OldId, OwnId, require_unchanged
from domain.core.play.turns import S
from domain.core.text.wording import add_full_stop, format_list
from domain.journal.story.updates import MOST_AFFECTED, sort_if_few
from domain.ports import UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.queries.dossier import get_card, prune_links
from domain.services.recording import require_cards

_CardId = Annotated[int, Ask("The card's id", IDS, in_path=InPath())]


class CardClockRequest(Inputs):
    """This puts a clock on a card, or sets the one that it has."""

    segments: Annotated[
        int | None, Ask(span=CARD_CLOCK_SPAN, about="Leave it out to keep the size of the card's clock.")
    ] = None
    """The clock is full at this many ticks. Leave it out to keep the size of the clock that the card has."""
    filled: Annotated[int, Ask(span=range(CARD_CLOCK_SPAN[-1] + 1))] = 0
    """The clock is set to this many ticks, which must not be more than its segments."""


class _CardFields(Narrated, SharedCommand):
    """Declares the inputs that adding a card and editing one have in common."""

    conflicts = ["unknown-card"]
    form_order = ("text", "status", "links", "clock", "pinned", "kind", "name")

    text: Annotated[str | None, Ask(length=limits.NARRATION, typed=True, blank=True)] = None
    """Write what is known about the card's subject. It may be empty."""
    status: Annotated[CardStatus | None, Ask()] = None
    """A new card is `open`. Make it `closed` once its subject is dead, solved or left behind."""
    links: Annotated[
        tuple[int, ...] | None, Ask(span=IDS, about="The ids of other cards: all of them, in place of any before.")
    ] = None
    """The card refers to the cards with these ids. The list replaces any links that it had."""
    clock: Annotated[
        CardClockRequest | None,
        Ask(
            clears=True,
            about="A clock counts progress towards something that concerns the card. Null takes the clock off.",
        ),
    ] = None
    secret: Annotated[
        bool | None,
        Ask(about="The owner's to set. Nobody else meets a secret card, or anything that was logged of it."),
    ] = None
    """If true, nobody but the owner can see the card, or what was logged about it. Only the owner may send this."""
    pinned: Annotated[bool | None, Ask(about="The recap gives a pinned card first.")] = None
    """If true, the recap gives the card first, and with more of its text."""

    @classmethod
    def load_narrowings(cls, uow: UnitOfWork, game: AnyGame, caller: Caller) -> Mapping[str, Narrowing]:
        return {"secret": caller.role == "owner"}

    def get_edits(self) -> dict[str, Any]:
        """Returns the card's fields that this request sets. A clock that was sent with no segments has 0 for now."""
        fields = super().get_edits()
        if self.clock:
            fields["clock"] = CardClock(segments=self.clock.segments or 0, filled=self.clock.filled)
        return fields


class NewCard(_CardFields, id="add-card", title="Add a card", path="/dossier", operation="add{Noun}Card"):
    """Adds a card to the dossier, the game's list of people, places and leads. Undo skips this change."""

    fills = ("card", "created_id")
    example = {"kind": "person", "name": "Mr. Pell", "text": "Night clerk at the archive. Owes somebody."}

    kind: Annotated[CardKind, Ask()]
    """Say what the card describes. A `thread` is a line of the story that is still to be followed up."""
    name: Annotated[str, Ask(length=limits.NAME, typed=True)]
    """The card goes by this name in summaries and in the journal."""
    id: OldId = None

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = context.game
        fields = self.get_edits()
        _require_owner_for_secret(context.caller, fields)
        if sum(context.uow.cards.count_by_kind(game.id, with_secrets=True).values()) >= limits.CARDS:
            raise make_game_full_error(f"its dossier has {limits.CARDS:,} cards", api_advice="Remove one first.")

        card = DossierCard(id=game.last_card + 1, **fields)
        card = _complete_clock(card, old_clock=None)
        summary = f"Into the dossier goes a {card.kind}: {add_full_stop(card.name)}"
        decision = _store_card(context, card, fields, summary)
        return replace(
            decision,
            game=replace(decision.game, last_card=card.id),
            report=replace(decision.report, created_id=card.id),
        )


class CardDraw(
    Rolling, SharedCommand, id="draw-card", title="Draw a card", path="/dossier/draw", operation="draw{Noun}Card"
):
    """Picks a random card from those that are open and not secret, such as to see who turns up."""

    conflicts = ["nothing-to-draw", "wrong-phase"]
    fills = ("oracle",)

    kind: Annotated[CardKind | None, Ask(about="Only cards of this kind.")] = None
    """Only cards of this kind can be drawn. Leave it out to draw from every kind."""

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.last_card > 0

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = context.game
        deck = context.uow.cards.list_ids(game.id, with_secrets=False, kind=self.kind, status="open")
        if not deck:
            raise RuleConflict(
                "nothing-to-draw", f"The dossier has no open {self.kind or 'card'} to draw. Add one first."
            )

        face = context.turn.dice.roll(len(deck))
        (card,) = context.uow.cards.get(game.id, [deck[face - 1]])
        name = add_full_stop(card.name)
        result = OracleResult(table="dossier", roll=face, match=False, text=card.name)
        report = Report(
            summary=f"From the dossier ({face} of {len(deck)}): {name}",
            brief=f"From the dossier: {name}",
            oracle=OracleRoll(oracle="dossier", text=card.name, results=(result,)),
            about=(card.id,),
            telling=Telling(heading="From the dossier", said=name, beats=("draw",)),
        )
        return Decision(game=game, report=report)


class CardEdit(
    _CardFields, id="edit-card", title="Edit a card", method="PATCH", path="/dossier/{n}", operation="edit{Noun}Card"
):
    """Sets fields of a card. Undo skips this change."""

    fills = ("card",)
    example = {"status": "closed"}

    kind: Annotated[CardKind | None, Ask()] = None
    """This changes what the card describes, such as a person or a place."""
    name: Annotated[str | None, Ask(length=limits.NAME, typed=True)] = None
    """This renames the card. Its id stays the same."""
    id: OwnId = None
    card: _CardId

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.last_card > 0

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        uow = context.uow
        game_id = context.game.id
        fields = self.get_edits()
        _require_owner_for_secret(context.caller, fields)
        stored_card = get_card(uow, game_id, context.caller, self.card)
        old_card = prune_links(uow, game_id, stored_card, keep_secret=True)
        require_unchanged(self, {"id": old_card.id})

        old_public_card = prune_links(uow, game_id, old_card)
        new_card = _complete_clock(replace(old_card, **fields), old_card.clock)
        if "links" in fields and context.caller.role != "owner":
            # The caller cannot see the links to secret cards, so sending all the links must not remove those.
            secret_links = tuple(link for link in old_card.links if link not in old_public_card.links)
            new_card = replace(new_card, links=new_card.links + secret_links)

        summary = _summarise_edit(old_public_card, prune_links(uow, game_id, new_card))
        decision = _store_card(context, new_card, fields, summary)
        # Earlier passages depend on the card's present words, since old ones are hidden, and on its secrecy.
        has_same_words = new_card.name == old_card.name and new_card.text == old_card.text
        if has_same_words and new_card.secret == old_card.secret:
            return decision
        return replace(decision, affects=_list_affected_passages(context, self.card))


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
    """Removes a card, and other cards' links to it. Its id is never used again. Undo skips this change."""

    fills = ("card",)

    card: _CardId

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        uow = context.uow
        game = context.game
        card = get_card(uow, game.id, context.caller, self.card)
        metadata = uow.cards.load_metadata(game.id, [card.id])[card.id]
        if context.caller.role != "owner" and metadata.filed_by != context.caller.id:
            raise Forbidden("forbidden", f"Card {card.id} is someone else's. Only they or an owner may remove it.")

        report = Report(summary=f"Out of the dossier: {add_full_stop(card.name)}", card=_prepare_for_log(context, card))
        uow.cards.remove(game.id, card.id, metadata.filed_by, metadata.secret_since)
        return Decision(
            game=replace(game, size=game.size - metadata.size),
            report=report,
            seats=_choose_seats(card),
            affects=_list_affected_passages(context, card.id),
        )


def _complete_clock(card: DossierCard, old_clock: CardClock | None) -> DossierCard:
    """Checks a card's new clock. A clock that was sent with no segments keeps those of the old one."""
    if card.clock is None:
        return card
    segments = card.clock.segments
    if not segments:
        if old_clock is None:
            raise make_field_error("clock/segments", "This card has no clock yet. Say how many segments it has.")
        segments = old_clock.segments
    if card.clock.filled > segments:
        raise make_field_error(
            "clock/filled", f"A clock of {segments} segments cannot have {card.clock.filled} filled."
        )
    return replace(card, clock=CardClock(segments=segments, filled=card.clock.filled))


def _require_owner_for_secret(caller: Caller, fields: Mapping[str, object]) -> None:
    if "secret" in fields and caller.role != "owner":
        raise Forbidden("forbidden", "Only the owner may make a card secret or public. Leave `secret` out.")


def _store_card(context: CommandContext[S], card: DossierCard, fields: Mapping[str, Any], summary: str) -> Decision[S]:
    """Checks the links of a new or edited card, and stores it. `fields` are those that the request set."""
    require_cards(context, fields.get("links", ()))
    if card.id in card.links:
        raise make_field_error("links", f"Card {card.id} cannot link to itself. Take it out of “links”.")

    growth = _put_card(context, card)
    logged_card = _prepare_for_log(context, card)
    understood = {}
    if "links" in fields:
        understood["links"] = list(logged_card.links)
    return Decision(
        game=replace(context.game, size=context.game.size + growth),
        report=Report(summary=summary, card=logged_card),
        understood=understood,
        seats=_choose_seats(card),
    )


def _put_card(context: CommandContext[S], card: DossierCard) -> int:
    """Writes a card along with its metadata, and returns the bytes by which the game grows."""
    cards = context.uow.cards
    game_id = context.game.id
    seq = context.turn.seq
    old_metadata = cards.load_metadata(game_id, [card.id]).get(card.id)

    if not card.secret:
        secret_since = 0
    elif old_metadata and old_metadata.secret:
        secret_since = old_metadata.secret_since
    else:
        secret_since = seq

    if old_metadata is None:
        return cards.put(game_id, card, touched=seq, filed_by=context.caller.id, secret_since=secret_since)
    size = cards.put(game_id, card, touched=seq, filed_by=old_metadata.filed_by, secret_since=secret_since)
    return size - old_metadata.size


def _prepare_for_log(context: CommandContext[S], card: DossierCard) -> DossierCard:
    """Returns a card as its entry records it. Everyone reads a public card's entry, so it names no secret card."""
    return prune_links(context.uow, context.game.id, card, keep_secret=card.secret)


def _choose_seats(card: DossierCard) -> tuple[str, ...] | None:
    """Returns the `Decision.seats` of a card's entry. That of a secret card is a secret which no seat shares."""
    if card.secret:
        return ()
    return None


def _list_affected_passages(context: CommandContext[S], card_id: int) -> tuple[int, ...] | None:
    """Lists the seqs of the passages that are about a card, or returns None if there are too many."""
    seqs = context.uow.log.find_passages_about(context.game.id, card_id, MOST_AFFECTED + 1)
    return sort_if_few(seqs)


def _summarise_edit(old_card: DossierCard, new_card: DossierCard) -> str:
    if old_card.secret and not new_card.secret:
        return f"A secret card is now public: {add_full_stop(new_card.name)}"
    changes = list(_describe_changes(old_card, new_card))
    if not changes:
        return f"{new_card.name}: nothing changes."
    return f"{new_card.name}: {format_list(changes)}."


def _describe_changes(old_card: DossierCard, new_card: DossierCard) -> Iterator[str]:
    if old_card.name != new_card.name:
        yield f"its name was “{old_card.name}”"
    if new_card.secret and not old_card.secret:
        yield "it is now a secret"
    if old_card.kind != new_card.kind:
        yield f"it is now a {new_card.kind}"
    if old_card.status != new_card.status:
        yield "it is closed" if new_card.status == "closed" else "it is open again"
    if old_card.pinned != new_card.pinned:
        yield "it is pinned" if new_card.pinned else "it is no longer pinned"
    if old_card.text != new_card.text:
        yield "its text is rewritten"
    if old_card.links != new_card.links:
        yield "its links have changed"
    if old_card.clock != new_card.clock:
        yield _describe_clock(new_card.clock)


def _describe_clock(clock: CardClock | None) -> str:
    if clock is None:
        return "its clock is gone"
    return f"its clock stands at {clock.filled} of {clock.segments}"

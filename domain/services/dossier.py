"""The people, places and leads of a game."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.cards import CardClock, CardKind, CardStatus, DossierCard
from domain.core.errors import Forbidden, NotFound, Refused, game_full, malformed
from domain.core.game import Game, S
from domain.core.log import Report, Telling
from domain.core.tables import OracleResult, OracleRoll
from domain.core.wording import listed, stopped
from domain.journal.search import Query
from domain.journal.updates import MOST_AFFECTED, listable
from domain.ports import Services, UnitOfWork
from domain.services.play import CommandContext, Decision, require_cards

_CARDS_AT_ONCE = 10


def card_for(uow: UnitOfWork, game_id: str, caller: Caller, number: int) -> DossierCard:
    return _seen(uow, game_id, _stored(uow, game_id, caller, number), with_secrets=caller.role == "owner")


async def cards_for(
    services: Services,
    game: Game[Any],
    caller: Caller,
    kind: CardKind | None = None,
    status: CardStatus | None = None,
    q: str = "",
    *,
    newest_first: bool = False,
) -> AsyncIterator[list[DossierCard]]:
    """A few at a time, in id order."""
    marks, query = await services.repository.read(lambda uow: uow.cards.marks(game.id)), Query(q)
    seen = {n for n, mark in marks.items() if n <= game.last_card and (caller.role == "owner" or not mark.secret)}
    wanted = [n for n in sorted(seen) if kind in (None, marks[n].kind) and status in (None, marks[n].status)]

    def read(ids: Sequence[int], uow: UnitOfWork) -> list[DossierCard]:
        return [
            replace(card, links=tuple(link for link in card.links if link in seen))
            for card in sorted(uow.cards.get(game.id, ids), key=lambda card: card.id, reverse=newest_first)
            if (caller.role == "owner" or not card.secret) and query.finds(card.name, card.text)
        ]

    wanted.sort(reverse=newest_first)
    for first in range(0, len(wanted), _CARDS_AT_ONCE):
        yield await services.repository.read(partial(read, wanted[first : first + _CARDS_AT_ONCE]))


def add_card(context: CommandContext[S], fields: Mapping[str, Any]) -> Decision[S]:
    game = context.game
    _require_owner_for_secret(context.turn.caller, fields)
    if len(context.uow.cards.marks(game.id)) >= limits.CARDS:
        raise game_full(f"its dossier has {limits.CARDS:,} cards. Remove one first")
    card = _with_sound_clock(DossierCard(id=game.last_card + 1, **fields), None)
    summary = f"Into the dossier goes a {card.kind}: {stopped(card.name)}"
    decision = _filed(context, card, fields, summary)
    report = replace(decision.report, created_id=card.id)
    return replace(decision, game=replace(decision.game, last_card=card.id), report=report)


def edit_card(context: CommandContext[S], number: int, fields: Mapping[str, Any]) -> Decision[S]:
    uow, game_id, caller = context.uow, context.game.id, context.turn.caller
    _require_owner_for_secret(caller, fields)
    old = _seen(uow, game_id, _stored(uow, game_id, caller, number), with_secrets=True)
    before, new = _seen(uow, game_id, old), _with_sound_clock(replace(old, **fields), old.clock)
    if "links" in fields and caller.role != "owner":
        new = replace(new, links=(*new.links, *(link for link in old.links if link not in before.links)))
    changes = listed(_changes_told(before, _seen(uow, game_id, new))) or "nothing changes"
    is_turned_up = old.secret and not new.secret
    summary = f"A card is turned face up: {stopped(new.name)}" if is_turned_up else f"{new.name}: {changes}."
    decision = _filed(context, new, fields, summary)
    reads_the_same = (old.name, old.secret) == (new.name, new.secret)
    return decision if reads_the_same else replace(decision, affects=_passages_about(context, number))


def remove_card(context: CommandContext[S], number: int) -> Decision[S]:
    uow, game = context.uow, context.game
    card = _stored(uow, game.id, context.turn.caller, number)
    mark = uow.cards.marks(game.id, [number])[number]
    if context.turn.caller.role != "owner" and mark.filed_by != context.turn.caller.id:
        raise Forbidden("forbidden", f"Card {number} is someone else's. Only they or an owner may remove it.")
    report = Report(summary=f"Out of the dossier: {stopped(card.name)}", card=_as_logged(uow, game.id, card))
    uow.cards.remove(game.id, number, was_secret=card.secret, filed_by=mark.filed_by)
    after = replace(game, size=game.size - mark.size)
    return Decision(after, report, seats=() if card.secret else None, affects=_passages_about(context, number))


def draw_card(context: CommandContext[S], kind: CardKind | None) -> Decision[S]:
    cards, game = context.uow.cards, context.game
    marks = cards.marks(game.id).items()
    deck = [n for n, mark in marks if mark.status == "open" and not mark.secret and kind in (None, mark.kind)]
    if not deck:
        raise Refused("nothing-to-draw", f"The dossier has no open {kind or 'card'} to draw. Add one first.")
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


def _stored(uow: UnitOfWork, game_id: str, caller: Caller, number: int) -> DossierCard:
    for card in uow.cards.get(game_id, [number]):
        if caller.role == "owner" or not card.secret:
            return card
    raise NotFound("not-found", f"There is no card {number}. The dossier lists them.")


def _seen(uow: UnitOfWork, game_id: str, card: DossierCard, *, with_secrets: bool = False) -> DossierCard:
    """Less its links to cards that are gone, or secret."""
    marks = uow.cards.marks(game_id, card.links) if card.links else {}
    return replace(card, links=tuple(n for n in card.links if n in marks and (with_secrets or not marks[n].secret)))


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
        raise Forbidden("forbidden", "Only the owner may set `secret`. Leave it out.")


def _filed(context: CommandContext[S], card: DossierCard, fields: Mapping[str, Any], summary: str) -> Decision[S]:
    uow, game = context.uow, context.game
    require_cards(context, fields.get("links", ()))
    if card.id in card.links:
        raise malformed("links", f"Card {card.id} cannot link to itself. Take it out of “links”.")
    old = uow.cards.marks(game.id, [card.id]).get(card.id)
    size = uow.cards.put(game.id, card, context.turn.seq, old.filed_by if old else context.turn.caller.id)
    logged = _as_logged(uow, game.id, card)
    return Decision(
        replace(game, size=game.size + size - (old.size if old else 0)),
        Report(summary=summary, card=logged),
        {"links": list(logged.links)} if "links" in fields else {},
        seats=() if card.secret else None,
    )


def _as_logged(uow: UnitOfWork, game_id: str, card: DossierCard) -> DossierCard:
    return _seen(uow, game_id, card, with_secrets=card.secret)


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

"""The people, places and leads of a game. A secret never enters the log, so nothing that reads the log must filter."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from domain import limits
from domain.access import Caller
from domain.cards import CardClock, CardKind, CardMark, CardStatus, DossierCard
from domain.errors import Forbidden, NotFound, Refused, game_full, malformed
from domain.game import Game, S
from domain.log import Report, Telling
from domain.oracles.tables import OracleResult, OracleRoll
from domain.play import Decision, Sitting, public_among
from domain.ports import House, Records
from domain.wording import holds_text, listed, stopped

_CARDS_AT_ONCE = 10
_FACE_DOWN = "Something is filed away, face down."


def visible_marks(records: Records, game_id: str, caller: Caller) -> dict[int, CardMark]:
    marks = records.cards.marks(game_id)
    return {number: mark for number, mark in marks.items() if caller.role == "owner" or not mark.secret}


def card_for(records: Records, game_id: str, caller: Caller, number: int) -> DossierCard:
    return _seen(records, game_id, _stored(records, game_id, caller, number), with_secrets=caller.role == "owner")


async def cards_for(
    house: House,
    game: Game[Any],
    caller: Caller,
    kind: CardKind | None = None,
    status: CardStatus | None = None,
    q: str = "",
    *,
    newest_first: bool = False,
) -> AsyncIterator[list[DossierCard]]:
    """A few at a time, in id order."""
    marks = await house.repository.read(partial(visible_marks, game_id=game.id, caller=caller))
    seen = {number for number in marks if number <= game.last_card}
    wanted = [n for n in sorted(seen) if kind in (None, marks[n].kind) and status in (None, marks[n].status)]

    def read(ids: Sequence[int], records: Records) -> list[DossierCard]:
        return [
            replace(card, links=tuple(link for link in card.links if link in seen))
            for card in sorted(records.cards.get(game.id, ids), key=lambda card: card.id, reverse=newest_first)
            if (caller.role == "owner" or not card.secret) and (holds_text(card.name, q) or holds_text(card.text, q))
        ]

    wanted.sort(reverse=newest_first)
    for first in range(0, len(wanted), _CARDS_AT_ONCE):
        yield await house.repository.read(partial(read, wanted[first : first + _CARDS_AT_ONCE]))


def add_card(sitting: Sitting[S], fields: Mapping[str, Any], note: str | None) -> Decision[S]:
    game = sitting.game
    _require_owner_for_secret(sitting.turn.caller, fields)
    if len(sitting.records.cards.marks(game.id)) >= limits.CARDS:
        raise game_full(f"its dossier has {limits.CARDS:,} cards. Remove one first")
    card = _with_sound_clock(DossierCard(id=game.last_card + 1, **fields), None)
    summary = f"Into the dossier goes a {card.kind}: {stopped(card.name)}"
    decision = _filed(sitting, card, fields, note, summary)
    report = replace(decision.report, created_id=card.id)
    return replace(decision, game=replace(decision.game, last_card=card.id), report=report)


def edit_card(sitting: Sitting[S], number: int, fields: Mapping[str, Any], note: str | None) -> Decision[S]:
    records, game_id, caller = sitting.records, sitting.game.id, sitting.turn.caller
    _require_owner_for_secret(caller, fields)
    old = _seen(records, game_id, _stored(records, game_id, caller, number), with_secrets=True)
    before, new = _seen(records, game_id, old), _with_sound_clock(replace(old, **fields), old.clock)
    if "links" in fields and caller.role != "owner":
        new = replace(new, links=(*new.links, *(link for link in old.links if link not in before.links)))
    changes = listed(_changes_told(before, _seen(records, game_id, new))) or "nothing changes"
    summary = f"A card is turned face up: {stopped(new.name)}" if old.secret else f"{new.name}: {changes}."
    return _filed(sitting, new, fields, note, summary)


def remove_card(sitting: Sitting[S], number: int) -> Decision[S]:
    records, game = sitting.records, sitting.game
    card = _seen(records, game.id, _stored(records, game.id, sitting.turn.caller, number))
    game = replace(game, size=game.size - records.cards.marks(game.id, [number])[number].size)
    records.cards.remove(game.id, number)
    if card.secret:
        return Decision(game, Report(summary="Something face down goes into the fire."), is_secret=True)
    return Decision(game, Report(summary=f"Out of the dossier: {stopped(card.name)}", card=card))


def draw_card(sitting: Sitting[S], kind: CardKind | None) -> Decision[S]:
    cards, game = sitting.records.cards, sitting.game
    marks = cards.marks(game.id).items()
    deck = [n for n, mark in marks if mark.status == "open" and not mark.secret and kind in (None, mark.kind)]
    if not deck:
        raise Refused("nothing-to-draw", f"The dossier has no open {kind or 'card'} to draw. Add one first.")
    face = sitting.turn.dice.roll(len(deck))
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


def _stored(records: Records, game_id: str, caller: Caller, number: int) -> DossierCard:
    for card in records.cards.get(game_id, [number]):
        if caller.role == "owner" or not card.secret:
            return card
    raise NotFound("not-found", f"There is no card {number}. The dossier lists them.")


def _seen(records: Records, game_id: str, card: DossierCard, *, with_secrets: bool = False) -> DossierCard:
    """Less its links to cards that are gone, or secret."""
    marks = records.cards.marks(game_id, card.links) if card.links else {}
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


def _filed(
    sitting: Sitting[S], card: DossierCard, fields: Mapping[str, Any], note: str | None, summary: str
) -> Decision[S]:
    records, game = sitting.records, sitting.game
    links = public_among(sitting, fields.get("links", ()))
    if card.id in card.links:
        raise malformed("links", f"Card {card.id} cannot link to itself. Take it out of “links”.")
    if card.secret and note:
        raise malformed("note", "A secret card takes no note, since everyone reads the log. Put it in the card's text.")
    old = records.cards.marks(game.id, [card.id]).get(card.id)
    game = replace(game, size=game.size + records.cards.put(game.id, card, sitting.turn.seq) - (old.size if old else 0))
    if card.secret:
        return Decision(game, Report(summary=_FACE_DOWN), is_secret=True)
    report = Report(summary=summary, card=_seen(records, game.id, card))
    return Decision(game, report, {"links": links} if "links" in fields else {})


def _changes_told(old: DossierCard, new: DossierCard) -> Iterator[str]:
    if old.name != new.name:
        yield f"its name was “{old.name}”"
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

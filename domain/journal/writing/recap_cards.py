"""Writes the recap's list of cards: the pinned ones, then the open threads, and then the ones touched last."""

from collections import Counter
from collections.abc import Sequence

from domain.core.access import Caller
from domain.core.cards import CardKind, DossierCard
from domain.core.game import AnyGame
from domain.core.text.markdown import format_inline, shorten
from domain.core.text.wording import clip, format_count
from domain.ports import UnitOfWork

_MAX_CARDS = 30
_MAX_MINOR_CARDS = 10
"""The most cards that are listed only because they were touched lately."""
_NAME_LENGTH = 60
_TEXT_LENGTH = 110
_PINNED_TEXT_LENGTHS = (600, 450, 300, 200, _TEXT_LENGTH, 50, 0)
"""Each pinned card gets the first of these lengths of text at which all the pinned cards fit."""
_ROOM_FOR_UNPINNED = 1_600
_ROOM_FOR_THE_COUNT = 120
_PLURALS: dict[CardKind, str] = {
    "person": "people",
    "place": "places",
    "faction": "factions",
    "thing": "things",
    "clue": "clues",
    "thread": "threads",
}


def write_card_list(uow: UnitOfWork, game: AnyGame, caller: Caller, room: int) -> str:
    """Lists as many cards as fit in this many characters, and then counts the caller's other cards by kind."""
    if not game.last_card:
        return ""
    with_secrets = caller.role == "owner"
    ranked_ids = uow.cards.rank(game.id, _MAX_CARDS, with_secrets=with_secrets)
    cards = sorted(uow.cards.get(game.id, ranked_ids), key=lambda card: ranked_ids.index(card.id))
    pinned_cards = [card for card in cards if card.pinned]
    threads = [card for card in cards if not card.pinned and card.kind == "thread"]
    minor_cards = [card for card in cards if not card.pinned and card.kind != "thread"][:_MAX_MINOR_CARDS]

    room -= _ROOM_FOR_THE_COUNT
    lines = _write_pinned_lines(pinned_cards, room)
    room = min(room, _measure(lines) + _ROOM_FOR_UNPINNED)
    for card in threads + minor_cards:
        lines.append(_write_line(card, shorten(card.text, _TEXT_LENGTH)))
    while lines and _measure(lines) > room:
        lines.pop()

    shown_cards = (pinned_cards + threads + minor_cards)[: len(lines)]
    all_counts = Counter(uow.cards.count_by_kind(game.id, with_secrets=with_secrets))
    other_counts = all_counts - Counter(card.kind for card in shown_cards)
    if other_counts:
        lines.append(_write_count(other_counts, is_whole_list=not lines))
    return "\n".join(lines)


def _measure(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _write_pinned_lines(cards: Sequence[DossierCard], room: int) -> list[str]:
    """Writes the pinned cards. Where there are many, each gives up some of its text before any is left out."""
    lines = []
    for length in _PINNED_TEXT_LENGTHS:
        lines = [_write_line(card, _cut_pinned_text(card, length)) for card in cards]
        if _measure(lines) <= room:
            break
    return lines


def _cut_pinned_text(card: DossierCard, length: int) -> str:
    if not length:
        return ""
    return format_inline(clip(card.text, length))


def _write_line(card: DossierCard, text: str) -> str:
    """Writes a card as a bullet, such as "- **Pell** (secret person, card 1, pinned, 1 of 4): A clerk"."""
    details = f"{card.kind}, card {card.id}"
    if card.secret:
        details = f"secret {details}"
    if card.pinned:
        details += ", pinned"
    if card.status == "closed":
        details += ", closed"
    if card.clock:
        details += f", {card.clock.filled} of {card.clock.segments}"

    line = f"- **{shorten(card.name, _NAME_LENGTH)}** ({details})"
    if text:
        line += f": {text}"
    return line


def _write_count(counts: Counter[CardKind], *, is_whole_list: bool) -> str:
    """Writes a bullet such as "- …and 16 more: 12 people, 4 places"."""
    by_kind = ", ".join(format_count(counts[kind], kind, plural) for kind, plural in _PLURALS.items() if counts[kind])
    if is_whole_list:
        return f"- {format_count(counts.total(), 'closed card')}: {by_kind}"
    return f"- …and {counts.total()} more: {by_kind}"

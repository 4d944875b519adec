"""“Where was I?”, in a page that is no longer, and takes no longer, however long the game."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.game import Game
from domain.core.markdown import inline
from domain.core.wording import clip
from domain.journal.excerpts import latest_passages
from domain.journal.narrator import Narrator, Pen
from domain.ports import UnitOfWork

_LENGTH = 6_000
_CARDS = 10
_ENTRIES = 12


def recap_of(uow: UnitOfWork, game: Game[Any], caller: Caller) -> str:
    standing = game.rules.standing(game.state)
    opening = [
        f"# {_short(game.title or '', 200) or game.rules.name}",
        *_section("Where things stand", _bullets([*standing.sheet, *standing.background], 240), 1_300),
        *_section("At stake", _bullets(standing.at_stake, 200), 700),
        *_section("From the dossier", map(_card_line, _latest_cards(uow, game, caller)), 1_300),
    ]
    closing = _section("What comes next", _bullets(standing.pending, 240), 600)
    room = _LENGTH - len("\n\n".join([*opening, *closing])) - len("\n\n## Lately\n\n\n")
    lately = _fitting(_lately(uow, game, caller)[::-1], room)[::-1]
    return "\n\n".join([*opening, *(["## Lately", *lately] if lately else []), *closing]) + "\n"


def _short(text: str, length: int) -> str:
    """Escaped, on one line, and then at most this long."""
    room = length
    while len(line := inline(clip(text, room))) > length:
        room = room * 2 // 3
    return line


def _bullets(lines: Iterable[str], length: int) -> list[str]:
    return [f"- {_short(line, length)}" for line in lines]


def _fitting(blocks: Sequence[str], room: int) -> list[str]:
    kept = []
    for block in blocks:
        if (room := room - len(block) - 2) < 0:
            break
        kept.append(block)
    return kept


def _section(heading: str, lines: Iterable[str], room: int) -> list[str]:
    every = list(lines)
    kept = _fitting(every, room)
    more = [f"- …and {len(every) - len(kept)} more"] if len(kept) < len(every) else []
    return [f"## {heading}", "\n".join([*kept, *more])] if every else []


def _latest_cards(uow: UnitOfWork, game: Game[Any], caller: Caller) -> list[DossierCard]:
    marks = {
        number: mark
        for number, mark in uow.cards.marks(game.id).items()
        if mark.status == "open" and (caller.role == "owner" or not mark.secret)
    }
    latest = sorted(marks, key=lambda number: (marks[number].touched, number), reverse=True)[:_CARDS]
    return sorted(uow.cards.get(game.id, latest), key=lambda card: latest.index(card.id)) if latest else []


def _card_line(card: DossierCard) -> str:
    clock = f", {card.clock.filled} of {card.clock.segments}" if card.clock else ""
    text = f": {_short(card.text, 110)}" if card.text.strip() else ""
    return f"- **{_short(card.name, 60)}** ({'secret ' * card.secret}{card.kind}, card {card.id}{clock}){text}"


def _lately(uow: UnitOfWork, game: Game[Any], caller: Caller) -> list[str]:
    narrator = Narrator(game.rules, "full", Pen(lambda text: _short(text, 350), lambda text: _short(text, 450)))
    passages = latest_passages(uow, game, caller)
    with_a_story = (each for each in passages if each.entry.brief or each.passage.note or each.passage.after)
    for told in reversed(list(islice(with_a_story, _ENTRIES))):
        narrator.hear(told)
    return [f"#{block}" if block.startswith("## ") else block for block in narrator.blocks()]

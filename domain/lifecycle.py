"""How a game comes and goes: started, imported, erased.

A long log is written and erased in slices, with the game hidden meanwhile, so that other games never wait long.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Generic, NamedTuple

from domain import limits
from domain.access import Caller, holder_of, require_key_for_external_id
from domain.cards import DossierCard
from domain.errors import ExternalIdTaken, game_full
from domain.game import Game, Rules, S
from domain.log import Report
from domain.oracles.tables import Table
from domain.play import Command, Decision, Guard, Played, Sitting, check_guard, load, retry_of, take_turn
from domain.ports import House, ImportedLine, Records, T
from domain.services.erasing import scrub
from domain.tokens import mint

SLICE_ENTRIES = 500
SLICE_BYTES = limits.MIB
_SLICE_CARDS = 25
_GROWTH = 384
"""The bytes that an older entry gains in fields, which a game that was full by then must still have room for."""
ABANDONED_AFTER = timedelta(hours=1)


@dataclass(frozen=True, kw_only=True)
class Founder:
    """Who makes a game: the holder of an API key, or nobody yet."""

    key: Caller | None = None
    external_id: str | None = None
    idempotency_key: str | None = None


@dataclass(frozen=True)
class Founded(Generic[S]):
    played: Played[S]
    token: str


@dataclass(frozen=True, kw_only=True)
class Opening(Generic[S]):
    """A new game: its state before anything has happened, and its first command."""

    rules: Rules[S]
    state: S
    command: Command[S]
    title: str | None = None
    seed: str | None = None


class ArchivedCard(NamedTuple):
    id: int
    card: DossierCard | None
    """None for one that has been removed."""
    secret: bool
    touched: int
    filed_by: str | None


@dataclass(frozen=True, kw_only=True)
class Archive(Generic[S]):
    """An export that has passed every check."""

    state: S
    title: str | None
    tables: Sequence[tuple[Table, int]]
    """Each with the seq that put it there."""
    lines: Sequence[ImportedLine]
    size: int
    cards: Sequence[ArchivedCard] = ()
    last_card: int = 0


async def start(house: House, opening: Opening[S], founder: Founder) -> Founded[S]:
    game = _new_game(house, opening.rules, opening.state, founder, opening.title, opening.seed)

    def decide(sitting: Sitting[S]) -> Decision[S]:
        decision = opening.command.decide(sitting)
        report = replace(decision.report, commitment=game.commitment, seed_chosen=opening.seed is not None)
        return replace(decision, report=report)

    def work(records: Records) -> Founded[S]:
        records.games.add(game, house.world.now())
        return _found(house, records, game, founder, replace(opening.command, decide=decide, undoable=False))

    return await _publishing(house, work)


async def restore(house: House, rules: Rules[S], archive: Archive[S], founder: Founder) -> Founded[S]:
    if archive.size > limits.FULL_GAME_BYTES + limits.HEADROOM + _GROWTH * len(archive.lines):
        raise game_full("the file holds more than any one game can")
    game = _new_game(house, rules, archive.state, founder, archive.title, None)
    game = replace(game, version=len(archive.lines), size=archive.size, last_card=archive.last_card)
    report = Report(summary="The game is imported, and plays on with a new seed.", commitment=game.commitment)
    command: Command[S] = Command(kind="import", decide=lambda _: Decision(game, report), undoable=False, needs="owner")
    write = house.repository.write
    await write(lambda records: records.games.add(game, house.world.now()))
    try:
        for lines in _slices(archive.lines):
            await write(partial(_restore_lines, game.id, lines))
        for table, seq in archive.tables:
            await write(partial(_restore_table, game.id, table, seq))
        for first in range(0, len(archive.cards), _SLICE_CARDS):
            await write(partial(_restore_cards, game.id, archive.cards[first : first + _SLICE_CARDS]))
        return await _publishing(house, lambda records: _found(house, records, game, founder, command))
    except BaseException:
        # Also when it is cancelled, as it is by a shutdown.
        await _purge(house, game.id)
        raise


async def erase(house: House, game_id: str, guard: Guard) -> None:
    def hide(records: Records) -> None:
        game = load(records, game_id, lock=True)
        check_guard(game, guard)
        for token in records.tokens.all(game_id):
            records.tokens.remove(game_id, token.id)
        records.games.hide(game_id, house.world.now())

    await house.change_to_free_room(game_id, hide)
    await _purge(house, game_id)


async def sweep(house: House) -> None:
    """Finishes what an import or an erasure left undone when its process died."""
    moment = house.world.now() - ABANDONED_AFTER
    for game_id in await house.repository.read(lambda records: records.games.hidden_before(moment)):
        await _purge(house, game_id)
    for game_id in await house.repository.read(lambda records: records.log.games_to_scrub()):
        await scrub(house, game_id)
    await house.repository.forget()


def _new_game(
    house: House, rules: Rules[S], state: S, founder: Founder, title: str | None, seed: str | None
) -> Game[S]:
    key_name = founder.key.key_name if founder.key else None
    if founder.external_id is not None:
        require_key_for_external_id(key_name)
    return Game(
        id=house.world.new_id(),
        rules=rules,
        state=state,
        seed=house.world.new_seed() if seed is None else seed,
        title=title,
        key_name=key_name,
        external_id=founder.external_id,
    )


async def _publishing(house: House, work: Callable[[Records], T]) -> T:
    """Whoever loses a race for an external id cannot see the winner until they ask again."""
    try:
        return await house.repository.write(work)
    except ExternalIdTaken as taken:
        if taken.holder:
            raise
    return await house.repository.write(work)


def _found(house: House, records: Records, game: Game[S], founder: Founder, command: Command[S]) -> Founded[S]:
    records.games.publish(game)
    token, secret = mint(records, house.world, game.id, "owner")
    caller = founder.key or holder_of(token)
    retry = retry_of(caller, command, founder.idempotency_key)
    return Founded(take_turn(records, house.world, game, caller, command, retry), secret)


def _slices(lines: Sequence[ImportedLine]) -> Iterator[Sequence[ImportedLine]]:
    first = size = 0
    for count, line in enumerate(lines, 1):
        size += len(line.text)
        if size >= SLICE_BYTES or count - first == SLICE_ENTRIES or count == len(lines):
            yield lines[first:count]
            first, size = count, 0


def _restore_lines(game_id: str, lines: Sequence[ImportedLine], records: Records) -> None:
    records.log.restore(game_id, lines)


def _restore_table(game_id: str, table: Table, seq: int, records: Records) -> None:
    records.tables.put(game_id, table, seq)


def _restore_cards(game_id: str, cards: Sequence[ArchivedCard], records: Records) -> None:
    for each in cards:
        if each.card:
            records.cards.put(game_id, each.card, each.touched, each.filed_by)
        else:
            records.cards.remove(game_id, each.id, was_secret=each.secret, filed_by=each.filed_by)


async def _purge(house: House, game_id: str) -> None:
    while await house.change_to_free_room(game_id, lambda records: records.games.shed(game_id)):
        pass
    await house.change_to_free_room(game_id, lambda records: records.games.remove(game_id))
    await house.repository.forget()

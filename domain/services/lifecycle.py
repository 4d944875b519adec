"""How a game comes and goes: started, imported, reseeded, erased.

A long log is written and erased in slices, with the game hidden meanwhile, so that other games never wait long.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Generic, NamedTuple

from domain.core import limits
from domain.core.access import Caller, holder_of, require_key_for_external_id
from domain.core.cards import DossierCard
from domain.core.errors import ExternalIdTaken, game_full
from domain.core.game import Game, Rules
from domain.core.house_rules import apply_house_rules
from domain.core.log import RESEED, Report
from domain.core.starting import NewGame
from domain.core.tables import Table
from domain.core.turns import S
from domain.ports import ImportedLine, Services, System, T, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision, command_of
from domain.services.erasure_finishing import finish_erasure
from domain.services.play import Preconditions, check_preconditions, retry_of
from domain.services.reading import load
from domain.services.recording import Played, take_turn
from domain.services.tokens import mint

SLICE_ENTRIES = 500
SLICE_BYTES = limits.MIB
_SLICE_CARDS = 25
_RESEEDED_AT_ONCE = 20
_HOST = Caller("host", "owner")
_GROWTH = 512
"""The bytes that an older entry gains in fields, which a game that was full by then must still have room for."""
ABANDONED_AFTER = timedelta(hours=1)
"""A game that has been hidden for this long is no import that is still under way."""
_LONG_AGO = datetime.fromtimestamp(0, UTC)
"""A deleted game is hidden since then, so that if its process dies, the very next sweep finishes the work."""


@dataclass(frozen=True, kw_only=True)
class Creator:
    """Who makes a game: the holder of an API key, or nobody yet."""

    key: Caller | None = None
    external_id: str | None = None
    idempotency_key: str | None = None
    person: str | None = None
    """Makes the owner's token this person's seat."""


@dataclass(frozen=True)
class Created(Generic[S]):
    played: Played[S]
    token: str


class ImportedCard(NamedTuple):
    id: int
    card: DossierCard | None
    """None for one that has been removed."""
    secret_since: int
    touched: int
    filed_by: str | None


@dataclass(frozen=True, kw_only=True)
class ImportedGame(Generic[S]):
    """An export that has passed every check."""

    state: S
    title: str | None
    tables: Sequence[tuple[Table, int]]
    """Each with the seq that put it there."""
    lines: Sequence[ImportedLine]
    size: int
    cards: Sequence[ImportedCard] = ()
    last_card: int = 0


async def start(services: Services, rules: Rules[S], new: NewGame[S], creator: Creator) -> Created[S]:
    """Creates a game, with its first entry and its owner's token."""
    state = apply_house_rules(new.set_up(rules.state()), new)
    game = _new_game(services, rules, state, creator, new.title, new.seed)
    first = command_of(new)

    def decide(context: CommandContext[S]) -> Decision[S]:
        decision = first.decide(context)
        report = replace(decision.report, commitment=game.commitment, seed_chosen=new.seed is not None)
        return replace(decision, report=report)

    def work(uow: UnitOfWork) -> Created[S]:
        uow.games.add(game, services.system.now())
        return _create(services, uow, game, creator, replace(first, decide=decide))

    return await _publishing(services, work)


async def restore(services: Services, rules: Rules[S], imported: ImportedGame[S], creator: Creator) -> Created[S]:
    if imported.size > limits.FULL_GAME_BYTES + limits.HEADROOM + _GROWTH * len(imported.lines):
        raise game_full("the file holds more than any one game can")
    game = _new_game(services, rules, imported.state, creator, imported.title, None)
    game = replace(game, version=len(imported.lines), size=imported.size, last_card=imported.last_card)
    report = Report(summary="The game is imported, and plays on with a new seed.", commitment=game.commitment)
    command: Command[S] = Command(kind="import", decide=lambda _: Decision(game, report), undoable=False, needs="owner")
    write = services.repository.write
    await write(lambda uow: uow.games.add(game, services.system.now()))
    try:
        for lines in _slices(imported.lines):
            await write(partial(_restore_lines, game.id, lines))
        for table, seq in imported.tables:
            await write(partial(_restore_table, game.id, table, seq))
        for first in range(0, len(imported.cards), _SLICE_CARDS):
            await write(partial(_restore_cards, game.id, imported.cards[first : first + _SLICE_CARDS]))
        return await _publishing(services, lambda uow: _create(services, uow, game, creator, command))
    except BaseException:
        # Also when it is cancelled, as it is by a shutdown.
        await _purge(services, game.id)
        raise


async def erase(services: Services, game_id: str, preconditions: Preconditions) -> None:
    def hide(uow: UnitOfWork) -> None:
        game = load(uow, game_id, lock=True)
        check_preconditions(game, preconditions)
        for token in uow.tokens.all(game_id):
            uow.tokens.remove(game_id, token.id)
        uow.games.hide(game_id, _LONG_AGO)

    await services.change_to_free_room(game_id, hide)
    await _purge(services, game_id)


async def reseed(services: Services, game_ids: Sequence[str]) -> int:
    """Gives each game a new seed and publishes no old one. Returns how many games were still there.

    A restored game needs this, since its seed may have been revealed, or its next dice seen, after the backup.
    """
    reseeded = 0
    for first in range(0, len(game_ids), _RESEEDED_AT_ONCE):
        batch = game_ids[first : first + _RESEEDED_AT_ONCE]
        reseeded += await services.repository.write(partial(_reseed_games, services.system, batch))
    return reseeded


async def sweep(services: Services) -> None:
    """Finishes what an import or an erasure left undone when its process died."""
    await finish_erasures(services, services.system.now() - ABANDONED_AFTER)
    await services.repository.forget()


async def finish_erasures(services: Services, hidden_before: datetime) -> bool:
    """Removes the games that were hidden before then, and ends every erasure of words. Returns whether it found any."""
    hidden = await services.repository.read(lambda uow: uow.games.hidden_before(hidden_before))
    for game_id in hidden:
        await _purge(services, game_id)
    being_erased = await services.repository.read(lambda uow: uow.games.list_being_erased())
    for game_id in being_erased:
        await finish_erasure(services, game_id)
    return bool(hidden or being_erased)


def _reseed_games(system: System, game_ids: Sequence[str], uow: UnitOfWork) -> int:
    """This does not go through `play`, which would refuse a game that is full."""
    command: Command[Any] = Command(kind=RESEED, decide=_decide_reseed, undoable=False, needs="owner")
    reseeded = 0
    for game_id in game_ids:
        game = uow.games.get(game_id, lock=True)
        if game is not None:
            take_turn(uow, system, game, _HOST, command, None)
            reseeded += 1
    return reseeded


def _decide_reseed(context: CommandContext[S]) -> Decision[S]:
    game = replace(context.game, seed=context.system.new_seed())
    summary = "The server's host has changed the seed. The old one stays secret, and a new one rolls from here."
    return Decision(game, Report(summary=summary, commitment=game.commitment))


def _new_game(
    services: Services, rules: Rules[S], state: S, creator: Creator, title: str | None, seed: str | None
) -> Game[S]:
    key_name = creator.key.key_name if creator.key else None
    if creator.external_id is not None:
        require_key_for_external_id(key_name)
    return Game(
        id=services.system.new_id(),
        rules=rules,
        state=state,
        seed=services.system.new_seed() if seed is None else seed,
        title=title,
        key_name=key_name,
        external_id=creator.external_id,
    )


async def _publishing(services: Services, work: Callable[[UnitOfWork], T]) -> T:
    """Whoever loses a race for an external id cannot see the winner until they ask again."""
    try:
        return await services.repository.write(work)
    except ExternalIdTaken as taken:
        if taken.holder:
            raise
    return await services.repository.write(work)


def _create(services: Services, uow: UnitOfWork, game: Game[S], creator: Creator, command: Command[S]) -> Created[S]:
    uow.games.publish(game)
    label = creator.key.label if creator.key and creator.person else None
    token, secret = mint(uow, services.system, game.id, "owner", label, external_id=creator.person)
    caller = creator.key or holder_of(token)
    retry = retry_of(caller, command, creator.idempotency_key)
    return Created(take_turn(uow, services.system, game, caller, command, retry), secret)


def _slices(lines: Sequence[ImportedLine]) -> Iterator[Sequence[ImportedLine]]:
    first = size = 0
    for count, line in enumerate(lines, 1):
        size += len(line.text)
        if size >= SLICE_BYTES or count - first == SLICE_ENTRIES or count == len(lines):
            yield lines[first:count]
            first, size = count, 0


def _restore_lines(game_id: str, lines: Sequence[ImportedLine], uow: UnitOfWork) -> None:
    uow.log.restore(game_id, lines)


def _restore_table(game_id: str, table: Table, seq: int, uow: UnitOfWork) -> None:
    uow.tables.put(game_id, table, seq)


def _restore_cards(game_id: str, cards: Sequence[ImportedCard], uow: UnitOfWork) -> None:
    for each in cards:
        if each.card:
            uow.cards.put(game_id, each.card, each.touched, each.filed_by, each.secret_since)
        else:
            uow.cards.remove(game_id, each.id, each.filed_by, each.secret_since)


async def _purge(services: Services, game_id: str) -> None:
    while await services.change_to_free_room(game_id, lambda uow: uow.games.shed(game_id)):
        pass
    await services.change_to_free_room(game_id, lambda uow: uow.games.remove(game_id))
    await services.repository.forget()

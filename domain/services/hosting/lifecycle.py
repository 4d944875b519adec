"""Starts, imports, reseeds and deletes games.

A long log is written and deleted in slices, with its game hidden meanwhile, so that other games never wait long.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Generic, NamedTuple

from domain.core import limits
from domain.core.access import Caller, make_token_caller, require_key_for_external_id
from domain.core.cards import DossierCard
from domain.core.chance.tables import Table
from domain.core.errors import ExternalIdTaken, make_game_full_error
from domain.core.game import Game, Rules
from domain.core.history.log import RESEED, Report
from domain.core.play.house_rules import apply_house_rules
from domain.core.play.starting import NewGame
from domain.core.play.turns import S
from domain.ports import ImportedLine, Services, System, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision, InternalMove, build_command
from domain.services.erasure.finishing import finish_erasure
from domain.services.preconditions import Preconditions, make_optional_retry, require_version
from domain.services.queries.games import get_game
from domain.services.recording import Played, record_command
from domain.services.seating.tokens import add_token

SLICE_ENTRIES = 500
_SLICE_BYTES = limits.MIB
_SLICE_CARDS = 25
_RESEEDED_AT_ONCE = 20
_HOST = Caller(id="host", role="owner")

_GROWTH_PER_ENTRY = 512
"""The bytes that an entry from an older release gains in new fields. A game that was full must still be imported."""

ABANDONED_AFTER = timedelta(hours=1)
"""A game that has been hidden for this long cannot be an import that is still under way."""

_LONG_AGO = datetime.fromtimestamp(0, UTC)
"""A deleted game is hidden since this time, so that if its process dies, the very next sweep finishes the work."""


@dataclass(frozen=True, kw_only=True)
class Creator:
    """Describes who is making a game."""

    key: Caller | None = None
    """The holder of the API key that will own the game, or None if the request had no key."""
    external_id: str | None = None
    """The external id to give the game."""
    idempotency_key: str | None = None
    person: str | None = None
    """The external id of a person whose seat the owner's token is to be."""


@dataclass(frozen=True)
class Created(Generic[S]):
    """Holds a new game with its latest entry, and the secret of its owner's token."""

    played: Played[S]
    token: str


class ImportedCard(NamedTuple):
    """Holds one card of an export, along with the metadata that is stored beside it."""

    id: int
    card: DossierCard | None
    """The card, or None if it has been removed."""
    secret_since: int
    touched: int
    filed_by: str | None


@dataclass(frozen=True, kw_only=True)
class ImportedGame(Generic[S]):
    """Holds an export that has passed every check."""

    state: S
    title: str | None
    tables: Sequence[tuple[Table, int]]
    """Each table, with the seq of the entry that uploaded it."""
    lines: Sequence[ImportedLine]
    size: int
    cards: Sequence[ImportedCard] = ()
    last_card: int = 0


class _Import(InternalMove, id="import", title="Import a game"):
    """Marks the point in the log at which a game was imported, and commits to its new seed."""

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        summary = "The game is imported, and plays on with a new seed."
        return Decision(game=context.game, report=Report(summary=summary, commitment=context.game.commitment))


class _Reseed(InternalMove, id=RESEED, title="Change the seed"):
    """Gives a game a new seed, without publishing the old one."""

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = replace(context.game, seed=context.system.make_seed())
        summary = "The server's host has changed the seed. The old one stays secret, and a new one rolls from here."
        return Decision(game=game, report=Report(summary=summary, commitment=game.commitment))


async def start(services: Services, rules: Rules[S], move: NewGame[S], creator: Creator) -> Created[S]:
    """Creates a game, with its first entry and its owner's token."""
    state = apply_house_rules(move.set_up(rules.state()), move)
    game = build_game(services.system, rules, state, creator, title=move.title, seed=move.seed)
    command = add_commitment(build_command(move), move)

    def write(uow: UnitOfWork) -> Created[S]:
        uow.games.add(game, hidden_since=services.system.now())
        return _publish_game(services.system, game, creator, command, uow)

    return await _write_naming_any_rival(services, write)


def add_commitment(command: Command[S], move: NewGame[S]) -> Command[S]:
    """Extends the command that starts a game, so that its entry commits to the game's seed."""

    def decide(context: CommandContext[S]) -> Decision[S]:
        decision = command.decide(context)
        report = replace(decision.report, commitment=context.game.commitment, seed_chosen=move.seed is not None)
        return replace(decision, report=report)

    return replace(command, decide=decide)


async def restore(services: Services, rules: Rules[S], imported: ImportedGame[S], creator: Creator) -> Created[S]:
    """Creates a game from an export. The game stays hidden until all of it is stored."""
    largest_size = limits.FULL_GAME_BYTES + limits.HEADROOM + _GROWTH_PER_ENTRY * len(imported.lines)
    if imported.size > largest_size:
        raise make_game_full_error("the file holds more than any one game can")
    game = build_game(services.system, rules, imported.state, creator, title=imported.title, seed=None)
    game = replace(game, version=len(imported.lines), size=imported.size, last_card=imported.last_card)
    store_contents = partial(_store_contents, services, game.id, imported)
    return await create_in_slices(services, game, creator, store_contents, build_command(_Import()))


async def create_in_slices(
    services: Services,
    game: Game[S],
    creator: Creator,
    store_contents: Callable[[], Awaitable[None]],
    command: Command[S],
) -> Created[S]:
    """Adds a game hidden, has its contents stored, and then publishes it with this command as its latest entry."""
    await services.repository.write(lambda uow: uow.games.add(game, hidden_since=services.system.now()))
    try:
        await store_contents()
        return await _write_naming_any_rival(services, partial(_publish_game, services.system, game, creator, command))
    except BaseException:
        # This also catches a cancellation, such as that of a shutdown.
        await _purge(services, game.id)
        raise


async def erase(services: Services, game_id: str, preconditions: Preconditions) -> None:
    """Deletes a game. It is gone for everyone after the first commit, and its rows are then removed in slices."""

    def hide_game(uow: UnitOfWork) -> None:
        game = get_game(uow, game_id, lock=True)
        require_version(game, preconditions)
        for token in uow.tokens.load_all(game_id):
            uow.tokens.remove(game_id, token.id)
        uow.games.hide(game_id, since=_LONG_AGO)

    await services.change_to_free_room(game_id, hide_game)
    await _purge(services, game_id)


async def reseed(services: Services, game_ids: Sequence[str]) -> int:
    """Gives each game a new seed, and publishes no old one. Returns how many of the games were still there.

    A game that is restored from a backup needs this, since its seed may have been revealed, or its next dice seen,
    after the backup was made.
    """
    count = 0
    for first in range(0, len(game_ids), _RESEEDED_AT_ONCE):
        batch = game_ids[first : first + _RESEEDED_AT_ONCE]
        count += await services.repository.write(partial(_reseed_batch, services.system, batch))
    return count


async def sweep(services: Services) -> None:
    """Clears up after any import, deletion or erasure whose process has died."""
    await finish_erasures(services, hidden_before=services.system.now() - ABANDONED_AFTER)
    await services.repository.scrub()


async def finish_erasures(services: Services, hidden_before: datetime) -> bool:
    """Removes the games that were hidden before this time, and finishes every erasure. Says whether there were any."""
    hidden_ids = await services.repository.read(lambda uow: uow.games.list_hidden_before(hidden_before))
    for game_id in hidden_ids:
        await _purge(services, game_id)
    ids_being_erased = await services.repository.read(lambda uow: uow.games.list_being_erased())
    for game_id in ids_being_erased:
        await finish_erasure(services, game_id)
    return bool(hidden_ids or ids_being_erased)


def build_game(
    system: System, rules: Rules[S], state: S, creator: Creator, title: str | None, seed: str | None
) -> Game[S]:
    """Builds a game that has no entries and is not yet stored. If it is given no seed, it gets a random one."""
    key_name = None
    if creator.key:
        key_name = creator.key.key_name
    if creator.external_id is not None:
        require_key_for_external_id(key_name)

    game_id = system.make_id()
    if seed is None:
        seed = system.make_seed()
    return Game(
        id=game_id, rules=rules, state=state, seed=seed, title=title, key_name=key_name, external_id=creator.external_id
    )


def _publish_game(system: System, game: Game[S], creator: Creator, command: Command[S], uow: UnitOfWork) -> Created[S]:
    """Makes a hidden game visible, issues its owner's token, and logs the command that begins or imports it."""
    uow.games.publish(game)
    label = None
    if creator.key and creator.person:
        label = creator.key.label
    token, secret = add_token(uow, system, game.id, "owner", label, external_id=creator.person)

    caller = creator.key
    if caller is None:
        caller = make_token_caller(token)
    retry = make_optional_retry(caller, command, creator.idempotency_key)
    played = record_command(uow, system, game, caller, command, retry)
    return Created(played=played, token=secret)


async def _write_naming_any_rival(services: Services, publish: Callable[[UnitOfWork], Created[S]]) -> Created[S]:
    """Runs the write that publishes a game, so that a refusal names the game which has taken its external id.

    A transaction that loses a race for an external id cannot see the winner, but a second try can.
    """
    try:
        return await services.repository.write(publish)
    except ExternalIdTaken as error:
        if error.holder:
            raise
    return await services.repository.write(publish)


async def _store_contents(services: Services, game_id: str, imported: ImportedGame[S]) -> None:
    """Stores an export's entries, tables and cards, in many short commits."""

    def store_lines(lines: Sequence[ImportedLine], uow: UnitOfWork) -> None:
        uow.log.restore(game_id, lines)

    def store_table(table: Table, seq: int, uow: UnitOfWork) -> None:
        uow.tables.put(game_id, table, seq)

    for lines in _slice_lines(imported.lines):
        await services.repository.write(partial(store_lines, lines))
    for table, seq in imported.tables:
        await services.repository.write(partial(store_table, table, seq))
    for first in range(0, len(imported.cards), _SLICE_CARDS):
        cards = imported.cards[first : first + _SLICE_CARDS]
        await services.repository.write(partial(_store_cards, game_id, cards))


def _slice_lines(lines: Sequence[ImportedLine]) -> Iterator[Sequence[ImportedLine]]:
    """Splits a log into slices that are each quick to commit."""
    batch = []
    batch_size = 0
    for line in lines:
        batch.append(line)
        batch_size += len(line.text)
        if batch_size >= _SLICE_BYTES or len(batch) == SLICE_ENTRIES:
            yield batch
            batch = []
            batch_size = 0
    if batch:
        yield batch


def _store_cards(game_id: str, cards: Sequence[ImportedCard], uow: UnitOfWork) -> None:
    for imported in cards:
        if imported.card:
            uow.cards.put(game_id, imported.card, imported.touched, imported.filed_by, imported.secret_since)
        else:
            uow.cards.remove(game_id, imported.id, imported.filed_by, imported.secret_since)


def _reseed_batch(system: System, game_ids: Sequence[str], uow: UnitOfWork) -> int:
    """Reseeds those of these games that exist, and counts them. It bypasses `play`, which would refuse a full game."""
    command = build_command(_Reseed())
    count = 0
    for game_id in game_ids:
        game = uow.games.get(game_id, lock=True)
        if game is not None:
            record_command(uow, system, game, _HOST, command, retry=None)
            count += 1
    return count


async def _purge(services: Services, game_id: str) -> None:
    """Removes all that is stored of a hidden game, a slice at a time."""
    has_more = True
    while has_more:
        has_more = await services.change_to_free_room(game_id, lambda uow: uow.games.delete_slice(game_id))
    await services.change_to_free_room(game_id, lambda uow: uow.games.remove(game_id))
    await services.repository.scrub()

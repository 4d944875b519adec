"""The one path that every command takes, in either game and from any adapter: load, decide, store."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from domain.core import limits
from domain.core.access import Caller, digest_of, require_role
from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.errors import Malformed, Refused, Stale, game_full, no_such_game, unknown_card
from domain.core.game import Game
from domain.core.log import Actor, Change, Entry, Logged, changes_nothing
from domain.core.patches import Difference, changes_in, differences, reverse_patch
from domain.core.turns import S, Turn
from domain.core.wording import clip
from domain.journal.excerpts import as_first_seen, entry_for
from domain.ports import Retry, Reversal, Services, System, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision


@dataclass(frozen=True)
class Preconditions:
    """The conditions that a caller puts on a command."""

    idempotency_key: str | None = None
    versions: Collection[int] | None = None


@dataclass(frozen=True)
class Played(Generic[S]):
    game: Game[S]
    entry: Entry
    """As its caller sees it."""
    replayed: bool = False


async def play(
    services: Services, game_id: str, caller: Caller, command: Command[S], preconditions: Preconditions
) -> Played[S]:
    require_role(caller, command.needs)
    retry = retry_of(caller, command, preconditions.idempotency_key)
    return await play_chosen(services, game_id, caller, lambda *_: command, preconditions, retry)


async def play_chosen(
    services: Services,
    game_id: str,
    caller: Caller,
    choose: Callable[[UnitOfWork, Game[S]], Command[S]],
    preconditions: Preconditions,
    retry: Retry | None,
) -> Played[S]:
    """For a command that depends on how the game stands: it is chosen once the game is locked."""

    def work(uow: UnitOfWork) -> Played[S]:
        game: Game[S] = load(uow, game_id, lock=True)
        if retry and (replayed := _replay(uow, game, caller, retry)):
            return replayed
        check_preconditions(game, preconditions)
        command = choose(uow, game)
        require_role(caller, command.needs)
        for key in command.governed_by:
            game.house_rules.require(caller, key)
        _check_room(game, command)
        return take_turn(uow, services.system, game, caller, command, retry)

    return await services.change(game_id, work)


def load(uow: UnitOfWork, game_id: str, *, lock: bool = False) -> Game[Any]:
    game = uow.games.get(game_id, lock=lock)
    if game is None:
        raise no_such_game()
    return game


def take_turn(
    uow: UnitOfWork, system: System, game: Game[S], caller: Caller, command: Command[S], retry: Retry | None
) -> Played[S]:
    turn = Turn(game.version + 1, Dice(game.seed, game.draws, command.dice), caller)
    context = CommandContext(game, turn, uow, system)
    require_cards(context, command.about)
    _require_seats(context, command.to or ())
    decision = command.decide(context)
    after, found = decision.game, list(differences(game.state, decision.game.state))
    entry = _entry_of(context, command, decision, found)
    logged = _logged(entry, command, decision)
    if entry.about:
        uow.cards.touch(game.id, entry.about, turn.seq)
    is_passed_over = logged.seats is not None or changes_nothing(entry) or game.rules.undo_passes_over(entry)
    if command.undoable and not is_passed_over:
        reversal, pointers = Reversal(reverse_patch(found), game.last_play), {"last_play": turn.seq, "redo_seq": None}
    elif entry.undoes:
        reversal, pointers = Reversal(reverse_patch(found), game.redo_seq), {"redo_seq": entry.undoes}
    else:
        reversal, pointers = None, {}
    after = changed(
        after,
        version=turn.seq,
        updated_at=entry.at,
        draws=turn.dice.draws if after.seed == game.seed else 0,
        size=after.size + uow.log.append(after, logged, reversal, retry),
        **pointers,
    )
    uow.games.save(after)
    return Played(after, as_first_seen(uow, after, caller, logged))


def require_cards(context: CommandContext[Any], cards: Sequence[int]) -> None:
    """Refuses any that the caller cannot see."""
    marks = context.uow.cards.marks(context.game.id, cards) if cards else {}
    for number in cards:
        if number not in marks or (marks[number].secret and context.turn.caller.role != "owner"):
            raise unknown_card(number)


def _require_seats(context: CommandContext[Any], seats: Sequence[str]) -> None:
    known = {each.id for each in context.uow.tokens.all(context.game.id) if each.role != "reader"} if seats else ()
    if unknown := next((each for each in seats if each not in known), None):
        raise Refused("unknown-seat", f"There is no seat “{unknown}” to tell. The game's seats list them.")


def _logged(entry: Entry, command: Command[Any], decision: Decision[Any]) -> Logged:
    parent = decision.parent
    if parent and entry.amends:
        parent = changed(parent, amendment=entry)
    return Logged(entry, command.to if decision.seats is None else decision.seats, parent, affects=decision.affects)


def _entry_of(
    context: CommandContext[S], command: Command[S], decision: Decision[S], found: Sequence[Difference]
) -> Entry:
    game, caller, report = context.game, context.turn.caller, decision.report
    retitled = [Change("/title", game.title, decision.game.title)] if decision.game.title != game.title else []
    told: dict[str, Any] = vars(report) | {
        "summary": clip(report.summary, limits.SUMMARY),
        "about": tuple(dict.fromkeys([*report.about, *command.about])),
    }
    return game.rules.entry(
        **told,
        seq=context.turn.seq,
        at=context.system.now(),
        kind=decision.kind or command.kind,
        withdrawn=False,
        actor=Actor(caller.id, caller.role, caller.label),
        request={**command.request, **decision.understood},
        note=command.note,
        dice=context.turn.dice.settle(),
        changes=(*retitled, *changes_in(found)),
    )


def retry_key(caller: Caller, key: str) -> str:
    return digest_of(f"{caller.id}\n{key}")


def retry_of(caller: Caller, command: Command[Any], key: str | None) -> Retry | None:
    if key is None:
        return None
    return Retry(retry_key(caller, key), digest_of(f"{command.kind}\n{command.sent()}"))


def made_before(uow: UnitOfWork, game: Game[Any], caller: Caller, key: str) -> Entry | None:
    """The entry that this caller made with this idempotency key."""
    stored = uow.log.retried(game.id, retry_key(caller, key))
    return entry_for(uow, game, caller, stored.seq) if stored else None


def check_preconditions(game: Game[Any], preconditions: Preconditions) -> None:
    if preconditions.versions is not None and game.version not in preconditions.versions:
        raise Stale(
            "stale-version",
            f'The game is now at version {game.version}. Read it again, and send that: If-Match: "{game.version}".',
        )


def _replay(uow: UnitOfWork, game: Game[S], caller: Caller, retry: Retry) -> Played[S] | None:
    stored = uow.log.retried(game.id, retry.key)
    entry = stored and entry_for(uow, game, caller, stored.seq)
    if stored is None or entry is None:
        return None
    # An erased entry keeps no trace of its request, and a late retry must not bring its words back.
    if stored.fingerprint != retry.fingerprint and not entry.erased:
        raise Malformed(
            "idempotency-key-reused",
            f"That Idempotency-Key made entry {entry.seq}, with another request. Use a new key for each command.",
        )
    return Played(game, entry, replayed=True)


def _check_room(game: Game[Any], command: Command[Any]) -> None:
    if command.when_full == "always" or game.has_room_for():
        return
    if command.when_full == "refused" or game.size >= limits.FULL_GAME_BYTES:
        raise game_full("it has reached 32 MiB. Erase some of its words, or play on in a new one")

"""The one path that every command takes, in either game and from any adapter: load, decide, store."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from domain import limits
from domain.access import Caller, Role, digest_of, require_role
from domain.copies import changed
from domain.dice import Dice
from domain.errors import Malformed, Refused, Stale, game_full, no_such_game, unknown_card
from domain.game import Game, Result, S, Turn, require_meant
from domain.journal.excerpts import as_first_seen, entry_for
from domain.log import Actor, Change, Entry, Logged, Report, changes_nothing
from domain.patches import Difference, changes_in, differences, reverse_patch
from domain.ports import House, Records, Retry, Reversal, World
from domain.wording import clip


@dataclass(frozen=True)
class Sitting(Generic[S]):
    """A locked game, and all that a command may use to decide."""

    game: Game[S]
    turn: Turn
    records: Records
    world: World


@dataclass(frozen=True)
class Decision(Generic[S]):
    game: Game[S]
    report: Report
    understood: Mapping[str, Any] = field(default_factory=dict)
    kind: str | None = None
    seats: tuple[str, ...] | None = None
    """Makes it a secret that these seats see, in place of any that the command names."""
    parent: Logged | None = None
    affects: tuple[int, ...] | None = ()


WhenFull = Literal["refused", "for-a-while", "always"]
Decide = Callable[[Sitting[S]], Decision[S]]


@dataclass(frozen=True, kw_only=True)
class Command(Generic[S]):
    kind: str
    decide: Decide[S]
    request: Mapping[str, Any] = field(default_factory=dict)
    """What the log shows of the request."""
    sent: Callable[[], str] = field(default_factory=lambda: str)
    """All of the request, in a canonical form, to tell a repeat from a reused key."""
    note: str | None = None
    dice: Mapping[int, Sequence[int]] | None = None
    undoable: bool = True
    when_full: WhenFull = "refused"
    needs: Role
    """The least role that may send it."""
    about: Sequence[int] = ()
    governed_by: Sequence[str] = ()
    """The house rules that say who may send it."""
    to: tuple[str, ...] | None = None
    """Set on what is sent in secret: the seats that see it."""


@dataclass(frozen=True)
class Guard:
    """The conditions that a caller puts on a command."""

    idempotency_key: str | None = None
    versions: Collection[int] | None = None
    last_play: int | None = None
    """Like `versions`, but blind to notes and all else that undo passes over. 0 is before any play."""


@dataclass(frozen=True)
class Played(Generic[S]):
    game: Game[S]
    entry: Entry
    """As its caller sees it."""
    replayed: bool = False


def by_the_rules(rule: Callable[[S, Turn], Result[S]]) -> Decide[S]:
    def decide(sitting: Sitting[S]) -> Decision[S]:
        result = rule(sitting.game.state, sitting.turn)
        return Decision(changed(sitting.game, state=result.state), result.report, result.understood, kind=result.kind)

    return decide


async def play(house: House, game_id: str, caller: Caller, command: Command[S], guard: Guard) -> Played[S]:
    require_role(caller, command.needs)
    retry = retry_of(caller, command, guard.idempotency_key)
    return await play_chosen(house, game_id, caller, lambda *_: command, guard, retry)


async def play_chosen(
    house: House,
    game_id: str,
    caller: Caller,
    choose: Callable[[Records, Game[S]], Command[S]],
    guard: Guard,
    retry: Retry | None,
) -> Played[S]:
    """For a command that depends on how the game stands: it is chosen once the game is locked."""

    def work(records: Records) -> Played[S]:
        game: Game[S] = load(records, game_id, lock=True)
        if retry and (replayed := _replay(records, game, caller, retry)):
            return replayed
        check_guard(game, guard)
        command = choose(records, game)
        require_role(caller, command.needs)
        for key in command.governed_by:
            game.house_rules.require(caller, key)
        _check_room(game, command)
        return take_turn(records, house.world, game, caller, command, retry)

    return await house.change(game_id, work)


def load(records: Records, game_id: str, *, lock: bool = False) -> Game[Any]:
    game = records.games.get(game_id, lock=lock)
    if game is None:
        raise no_such_game()
    return game


def take_turn(
    records: Records, world: World, game: Game[S], caller: Caller, command: Command[S], retry: Retry | None
) -> Played[S]:
    turn = Turn(game.version + 1, Dice(game.seed, game.draws, command.dice), caller)
    sitting = Sitting(game, turn, records, world)
    require_cards(sitting, command.about)
    _require_seats(sitting, command.to or ())
    decision = command.decide(sitting)
    after, found = decision.game, list(differences(game.state, decision.game.state))
    entry = _entry_of(sitting, command, decision, found)
    logged = _logged(entry, command, decision)
    if entry.about:
        records.cards.touch(game.id, entry.about, turn.seq)
    if command.undoable and logged.seats is None and not changes_nothing(entry):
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
        size=after.size + records.log.append(after, logged, reversal, retry),
        **pointers,
    )
    records.games.save(after)
    return Played(after, as_first_seen(records, after, caller, logged))


def require_cards(sitting: Sitting[Any], cards: Sequence[int]) -> None:
    """Refuses any that the caller cannot see."""
    marks = sitting.records.cards.marks(sitting.game.id, cards) if cards else {}
    for number in cards:
        if number not in marks or (marks[number].secret and sitting.turn.caller.role != "owner"):
            raise unknown_card(number)


def _require_seats(sitting: Sitting[Any], seats: Sequence[str]) -> None:
    known = {each.id for each in sitting.records.tokens.all(sitting.game.id) if each.role != "reader"} if seats else ()
    if unknown := next((each for each in seats if each not in known), None):
        raise Refused("unknown-seat", f"There is no seat “{unknown}” to tell. The game's seats list them.")


def _logged(entry: Entry, command: Command[Any], decision: Decision[Any]) -> Logged:
    parent = decision.parent
    if parent and entry.amends:
        parent = changed(parent, amendment=entry)
    return Logged(entry, command.to if decision.seats is None else decision.seats, parent, affects=decision.affects)


def _entry_of(sitting: Sitting[S], command: Command[S], decision: Decision[S], found: Sequence[Difference]) -> Entry:
    game, caller, report = sitting.game, sitting.turn.caller, decision.report
    retitled = [Change("/title", game.title, decision.game.title)] if decision.game.title != game.title else []
    told: dict[str, Any] = vars(report) | {
        "summary": clip(report.summary, limits.SUMMARY),
        "about": tuple(dict.fromkeys([*report.about, *command.about])),
    }
    return game.rules.entry(
        **told,
        seq=sitting.turn.seq,
        at=sitting.world.now(),
        kind=decision.kind or command.kind,
        withdrawn=False,
        actor=Actor(caller.id, caller.role, caller.label),
        request={**command.request, **decision.understood},
        note=command.note,
        dice=sitting.turn.dice.settle(),
        changes=(*retitled, *changes_in(found)),
    )


def retry_key(caller: Caller, key: str) -> str:
    return digest_of(f"{caller.id}\n{key}")


def retry_of(caller: Caller, command: Command[Any], key: str | None) -> Retry | None:
    if key is None:
        return None
    return Retry(retry_key(caller, key), digest_of(f"{command.kind}\n{command.sent()}"))


def made_before(records: Records, game: Game[Any], caller: Caller, key: str) -> Entry | None:
    """The entry that this caller made with this idempotency key."""
    stored = records.log.retried(game.id, retry_key(caller, key))
    return entry_for(records, game, caller, stored.seq) if stored else None


def check_guard(game: Game[Any], guard: Guard) -> None:
    if guard.versions is not None and game.version not in guard.versions:
        raise Stale(
            "stale-version",
            f'The game is now at version {game.version}. Read it again, and send that: If-Match: "{game.version}".',
        )
    require_meant(guard.last_play, game.last_play or 0)


def _replay(records: Records, game: Game[S], caller: Caller, retry: Retry) -> Played[S] | None:
    stored = records.log.retried(game.id, retry.key)
    entry = stored and entry_for(records, game, caller, stored.seq)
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

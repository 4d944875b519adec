"""Taking a turn: deciding a command on a locked game, and storing the new state with one log entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from domain.core import limits
from domain.core.access import Caller
from domain.core.copies import changed
from domain.core.dice import Dice
from domain.core.errors import Refused, unknown_card
from domain.core.game import Game
from domain.core.log import Actor, Change, Entry, changes_nothing
from domain.core.logged import Logged
from domain.core.patches import Difference, changes_in, differences, reverse_patch
from domain.core.turns import S, Turn
from domain.core.wording import clip
from domain.journal.excerpts import as_first_seen, excerpt_of
from domain.journal.visibility import list_cards_touched
from domain.ports import Retry, Reversal, System, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision


@dataclass(frozen=True)
class Played(Generic[S]):
    game: Game[S]
    entry: Entry
    """As its caller sees it."""
    replayed: bool = False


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
        hindsight = excerpt_of(uow, game, [logged]).hindsight
        uow.cards.touch(game.id, list_cards_touched(logged, hindsight), turn.seq)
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
        raise Refused(
            "unknown-seat", f"Someone that this is for has no seat here. The game's `seats` have no `{unknown}`."
        )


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
        note=decision.note or command.note,
        dice=context.turn.dice.settle(),
        changes=(*retitled, *changes_in(found)),
    )

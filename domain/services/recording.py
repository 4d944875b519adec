"""Decides a command on a locked game, and stores the game's new state along with one log entry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from domain.core import limits
from domain.core.access import Caller
from domain.core.chance.dice import Dice
from domain.core.errors import RuleConflict, make_unknown_card_error
from domain.core.game import Game
from domain.core.history.log import Actor, Change, Entry, changes_nothing
from domain.core.history.logged import LoggedEntry
from domain.core.history.patches import Difference, find_differences, list_changes, reverse_patch
from domain.core.play.turns import S, TurnContext
from domain.core.text.wording import clip
from domain.journal.privacy.visibility import list_cards_touched
from domain.journal.story.excerpts import filter_new_entry, load_excerpt
from domain.ports import Retry, Reversal, System, UnitOfWork
from domain.services.commands import Command, CommandContext, Decision


@dataclass(frozen=True)
class Played(Generic[S]):
    """Holds the result of a command: the game as it now stands, and the entry that the command made."""

    game: Game[S]
    entry: Entry
    """The entry as its caller sees it."""
    replayed: bool = False
    """Whether the request was a repeat, so that the entry is the one that its first try made."""


@dataclass(frozen=True)
class _UndoHistory:
    """Says how a new entry is reversed, and which entries an undo and a redo would reach after it."""

    reversal: Reversal | None
    last_play: int | None
    redo_seq: int | None


def record_command(
    uow: UnitOfWork, system: System, game: Game[S], caller: Caller, command: Command[S], retry: Retry | None
) -> Played[S]:
    """Decides a command and stores what it did. The game must be locked, and the caller's permission checked."""
    dice = Dice(seed=game.seed, draws=game.draws, entered=command.dice)
    turn = TurnContext(seq=game.version + 1, dice=dice, caller=caller)
    context = CommandContext(game=game, turn=turn, uow=uow, system=system)
    require_cards(context, command.about)
    if command.secret_seats:
        # The log holds only the seats' own ids, since players may not learn each other's external ids.
        seat_ids = _find_seat_ids(context, command.secret_seats)
        command = replace(command, secret_seats=seat_ids, request={**command.request, "to": list(seat_ids)})
        context = replace(context, secret_seats=seat_ids)

    # The rules run here. Nothing below knows what the command means.
    decision = command.decide(context)
    if command.receiving_seat is not None:
        decision = _give_new_character(context, decision, command.receiving_seat)

    # One comparison of the two states gives both the entry's `changes` and the patch that undoes them.
    state_differences = list(find_differences(game.state, decision.game.state))
    entry = _build_entry(context, command, decision, state_differences)
    logged = _link_entry(entry, command, decision)
    undo_history = _extend_undo_history(decision.game, command, logged, state_differences)

    _touch_cards(context, logged)
    entry_size = uow.log.append(decision.game, logged, undo_history.reversal, retry)
    new_game = replace(
        decision.game,
        version=entry.seq,
        updated_at=entry.at,
        draws=_count_draws(context, decision),
        size=decision.game.size + entry_size,
        last_play=undo_history.last_play,
        redo_seq=undo_history.redo_seq,
    )
    uow.games.save(new_game)
    return Played(game=new_game, entry=filter_new_entry(uow, new_game, caller, logged))


def require_cards(context: CommandContext[S], card_ids: Sequence[int]) -> None:
    """Refuses a command that names a card which does not exist, or which is a secret from the caller."""
    if not card_ids:
        return
    metadata = context.uow.cards.load_metadata(context.game.id, card_ids)
    for card_id in card_ids:
        if card_id not in metadata:
            raise make_unknown_card_error(card_id)
        if metadata[card_id].secret and context.caller.role != "owner":
            raise make_unknown_card_error(card_id)


def _find_seat_ids(context: CommandContext[S], names: Sequence[str]) -> tuple[str, ...]:
    """Returns the ids of the seats that a secret is sent to, and refuses anyone who has none.

    An API key may name a seat by its external id too. A reader's token is not a seat.
    """
    seats = [token for token in context.uow.tokens.load_all(context.game.id) if token.role != "reader"]
    ids_by_name = {}
    if context.caller.key_name is not None or context.caller.is_relayed:
        ids_by_name = {seat.external_id: seat.id for seat in seats}
    ids_by_name.update({seat.id: seat.id for seat in seats})
    for name in names:
        if name not in ids_by_name:
            raise RuleConflict(
                "unknown-seat",
                "One of the people that this secret is for is not in the game.",
                api_advice=f"None of the game's `seats` has the id `{name}`.",
            )
    return tuple(dict.fromkeys(ids_by_name[name] for name in names))


def _give_new_character(context: CommandContext[S], decision: Decision[S], seat_name: str) -> Decision[S]:
    """Gives the character that a command has added to a seat, which the log names only by its own id."""
    tokens = context.uow.tokens.load_all(context.game.id)
    seats_by_name = {token.external_id: token for token in tokens} | {token.id: token for token in tokens}
    seat = seats_by_name.get(seat_name)
    if seat is None or seat.role not in ("owner", "player"):
        raise RuleConflict(
            "unknown-seat",
            "The person who would play this character has no player's seat in the game.",
            api_advice="Send the `id` or the `external_id` of a player or an owner in the game's `seats`.",
        )
    assert decision.report.created_id is not None
    context.uow.tokens.change(context.game.id, replace(seat, characters=(*seat.characters, decision.report.created_id)))
    return replace(decision, understood={**decision.understood, "seat": seat.id})


def _build_entry(
    context: CommandContext[S], command: Command[S], decision: Decision[S], state_differences: Sequence[Difference]
) -> Entry:
    """Builds the log entry from the command's own report, and from the facts that are recorded for every command."""
    report = decision.report
    # A game's subclass of `Report` may have more fields, which its subclass of `Entry` has too.
    report_fields = dict(vars(report))
    report_fields["summary"] = clip(report.summary, limits.SUMMARY)
    report_fields["about"] = tuple(dict.fromkeys([*report.about, *command.about]))

    changes = list_changes(state_differences)
    if decision.game.title != context.game.title:
        title_change = Change(field="/title", before=context.game.title, after=decision.game.title)
        changes = (title_change, *changes)

    caller = context.caller
    return context.game.rules.entry(
        **report_fields,
        seq=context.turn.seq,
        at=context.system.now(),
        kind=decision.kind or command.kind,
        withdrawn=False,
        actor=Actor(id=caller.id, role=caller.role, label=caller.label),
        request={**command.request, **decision.understood},
        note=decision.note or command.note,
        dice=context.turn.dice.settle(),
        changes=changes,
    )


def _link_entry(entry: Entry, command: Command[S], decision: Decision[S]) -> LoggedEntry:
    """Links a new entry to the seats that share it in secret, and to the entry that it follows or amends."""
    seats = decision.seats
    if seats is None:
        seats = command.secret_seats
    parent = decision.parent
    if parent and entry.amends:
        parent = replace(parent, amendment=entry)
    return LoggedEntry(entry=entry, seats=seats, parent=parent, affects=decision.affects)


def _extend_undo_history(
    game: Game[S], command: Command[S], logged: LoggedEntry, state_differences: Sequence[Difference]
) -> _UndoHistory:
    """Works out where undo and redo stand after a new entry. `game` is as the command has left it.

    The plays form one chain, in which each reversal names the play before it. The undos form another, for redo.
    """
    entry = logged.entry
    if _can_be_undone(game, command, logged):
        reversal = Reversal(patch=reverse_patch(state_differences), previous_play=game.last_play)
        return _UndoHistory(reversal=reversal, last_play=entry.seq, redo_seq=None)
    if entry.undoes:
        reversal = Reversal(patch=reverse_patch(state_differences), previous_play=game.redo_seq)
        return _UndoHistory(reversal=reversal, last_play=game.last_play, redo_seq=entry.undoes)
    return _UndoHistory(reversal=None, last_play=game.last_play, redo_seq=game.redo_seq)


def _can_be_undone(game: Game[S], command: Command[S], logged: LoggedEntry) -> bool:
    """Says whether undo stops at a new entry. It passes over secrets, and over entries that leave play as it was."""
    is_secret = logged.seats is not None
    if not command.undoable or is_secret:
        return False
    return not changes_nothing(logged.entry) and not game.rules.undo_passes_over(logged.entry)


def _touch_cards(context: CommandContext[S], logged: LoggedEntry) -> None:
    """Marks the cards that a new entry is about as the most recently used."""
    if not logged.entry.about:
        return
    visibility = load_excerpt(context.uow, context.game, [logged]).visibility
    context.uow.cards.touch(context.game.id, list_cards_touched(logged, visibility), logged.entry.seq)


def _count_draws(context: CommandContext[S], decision: Decision[S]) -> int:
    """Returns how many dice have been drawn from the game's seed. A new seed starts again from none."""
    if decision.game.seed != context.game.seed:
        return 0
    return context.turn.dice.draws

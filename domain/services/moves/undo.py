"""Defines undo and redo, which work for any game.

Each play is stored with a patch that reverses it, and so is each undo. Undo applies the play's patch, and redo applies
the undo's. Neither runs the rules again.
"""

from dataclasses import replace
from typing import Annotated

from domain.core.access import Caller
from domain.core.errors import Forbidden, RuleConflict
from domain.core.game import AnyGame
from domain.core.history.log import Entry, Report
from domain.core.history.patches import apply_patch
from domain.core.play.moves import Narrated, ask_for_seq
from domain.core.play.turns import S, require_current_seq
from domain.core.text.wording import clip
from domain.ports import Reversal, UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class Undo(
    Narrated,
    SharedCommand,
    id="undo",
    title="Undo the latest move",
    path="/undo",
    operation="undo{Noun}",
    governed_by=("undo",),
    when_full="for-a-while",
):
    """Undoes the latest move that is not already undone. It skips notes, cards, seed reveals, table changes and
    settings. It cannot go back past the game's start or an import. If you make the move again, it rolls new dice."""

    conflicts = ["nothing-to-undo", "stale-action"]
    fills = ("undoes",)

    for_seq: Annotated[
        int | None,
        ask_for_seq(
            "Send the `undo_seq` that you saw. If another entry would now be undone, the answer is 409 `stale-action`."
        ),
    ] = None

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.last_play is not None

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = context.game
        require_current_seq(self.for_seq, game.last_play)
        if game.last_play is None:
            raise RuleConflict(
                "nothing-to-undo",
                "There is nothing to undo. You cannot undo past the start of the game, an import, or a move that an "
                "older release erased.",
            )

        entry = _get_reversible_entry(context, game.last_play)
        reversal = context.uow.log.withdraw(game.id, entry.seq, by=context.turn.seq)
        new_game = replace(game, state=_restore_state(context, reversal), last_play=_find_next_seq(context, reversal))
        report = Report(summary=f"Undone: {_quote_entry(entry)}", undoes=entry.seq)
        return Decision(game=new_game, report=report, affects=(entry.seq,))


class Redo(
    Narrated,
    SharedCommand,
    id="redo",
    title="Redo what was undone",
    path="/redo",
    operation="redo{Noun}",
    governed_by=("undo",),
    when_full="for-a-while",
):
    """Restores the move that was last undone, with the same dice. You cannot redo once someone makes a new move."""

    conflicts = ["nothing-to-redo", "stale-action"]
    fills = ("redoes",)

    for_seq: Annotated[
        int | None,
        ask_for_seq(
            "Send the `redo_seq` that you saw. If another entry would now be put back, the answer is 409 "
            "`stale-action`."
        ),
    ] = None

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return game.redo_seq is not None

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = context.game
        require_current_seq(self.for_seq, game.redo_seq)
        if game.redo_seq is None:
            raise RuleConflict(
                "nothing-to-redo",
                "There is nothing to redo. You can redo only after an undo, and only until someone makes a new move.",
            )

        entry = _get_reversible_entry(context, game.redo_seq)
        reversal = context.uow.log.put_back(game.id, entry.seq, by=context.turn.seq)
        new_game = replace(
            game,
            state=_restore_state(context, reversal),
            last_play=entry.seq,
            redo_seq=_find_next_seq(context, reversal),
        )
        report = Report(summary=f"Redone: {_quote_entry(entry)}", redoes=entry.seq)
        return Decision(game=new_game, report=report, affects=(entry.seq,))


def find_refusal_to_reverse(uow: UnitOfWork, game: AnyGame, caller: Caller, seq: int) -> Forbidden | None:
    """Returns the reason why the caller may not undo this entry, or redo it. Returns None if they may."""
    if caller.role == "owner":
        return None
    (logged,) = uow.log.get(game, [seq])
    if not game.rules.players_share_undo and logged.entry.actor.id != caller.id:
        return Forbidden(
            "forbidden", f"Entry {seq} is someone else's, so you cannot undo or redo it. Ask them, or the game master."
        )

    # Reversing an entry overrules whoever last undid or redid it. Undoing it also overrules its author.
    overruled_actors = []
    if logged.flipped_by:
        (last_reversal,) = uow.log.get(game, [logged.flipped_by])
        overruled_actors.append(last_reversal.entry.actor)
    if not logged.flipped_by or not logged.entry.withdrawn:
        overruled_actors.append(logged.entry.actor)
    if not all(caller.may_overrule(actor.id, actor.role) for actor in overruled_actors):
        return Forbidden(
            "forbidden", f"An owner made, undid or redid entry {seq}, so only an owner may undo or redo it now."
        )
    return None


def advise_undo(context: CommandContext[S]) -> str | None:
    """Tells the caller of a game that has ended how to go back into it, if they may."""
    game = context.game
    if game.last_play is None or not game.lets(context.caller, Undo.spec):
        return None
    if find_refusal_to_reverse(context.uow, game, context.caller, game.last_play):
        return None
    return "To keep playing, undo the last move."


def _get_reversible_entry(context: CommandContext[S], seq: int) -> Entry:
    """Loads the entry that is to be undone or redone. It refuses one that the caller may not reverse."""
    refusal = find_refusal_to_reverse(context.uow, context.game, context.caller, seq)
    if refusal:
        raise refusal
    (logged,) = context.uow.log.get(context.game, [seq])
    return logged.entry


def _restore_state(context: CommandContext[S], reversal: Reversal) -> S:
    """Applies a reversal's patch, and lets the rules settle any clash with the entries that undo has passed over."""
    game = context.game
    plain_state = apply_patch(game.state, reversal.patch)
    restored_state = context.uow.games.build_state(game.rules, plain_state)
    return game.rules.reconcile(game.state, restored_state)


def _find_next_seq(context: CommandContext[S], reversal: Reversal) -> int | None:
    """Returns the seq of the play that is next in line to be reversed, if there is one and it has its patch.

    A play that release 1.2 erased has lost its patch.
    """
    seq = reversal.previous_play
    if seq and context.uow.log.is_reversible(context.game.id, seq):
        return seq
    return None


def _quote_entry(entry: Entry) -> str:
    return clip(entry.brief or entry.summary, 300)

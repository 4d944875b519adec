"""Undo and redo."""

from dataclasses import replace
from typing import Annotated, Any

from domain.core.access import Caller
from domain.core.errors import Forbidden, Refused
from domain.core.game import Game
from domain.core.log import Entry, Report
from domain.core.moves import Narrated, meant_seq
from domain.core.patches import patched
from domain.core.turns import S, require_meant
from domain.core.wording import clip
from domain.ports import Reversal, UnitOfWork
from domain.services.commands import CommandContext, Decision, SharedCommand


class Undo(
    Narrated,
    SharedCommand,
    id="undo",
    title="Undo the latest entry",
    path="/undo",
    operation="undo{Noun}",
    governed_by=("undo",),
    when_full="for-a-while",
):
    """Withdraws the latest entry in force and restores the game before it. It passes over notes, cards, reveals, table
    changes and settings, and stops where the game started or was imported. Dice are not rewound."""

    for_seq: Annotated[
        int | None,
        meant_seq("The entry that you mean to withdraw. If it is another's turn, the answer is `stale-action`."),
    ] = None

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.last_play is not None

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        game = context.game
        require_meant(self.for_seq, game.last_play)
        if game.last_play is None:
            raise Refused(
                "nothing-to-undo",
                "There is nothing to undo. Undo stops at a game's start, at an import, "
                "and at a play that an older release erased.",
            )
        entry = _theirs_to_reverse(context, game.last_play)
        reversal = context.uow.log.withdraw(game.id, entry.seq, by=context.turn.seq)
        report = Report(summary=f"Undone: {clip(entry.brief or entry.summary, 300)}", undoes=entry.seq)
        after = replace(
            game, state=_reversed(context, reversal), last_play=_if_reversible(context, reversal.previous_play)
        )
        return Decision(after, report, affects=(entry.seq,))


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
    """Puts back the play that was last undone, with the same dice. Any new play ends the chance."""

    for_seq: Annotated[
        int | None,
        meant_seq("The entry that you mean to put back. If it is another's turn, the answer is `stale-action`."),
    ] = None

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return game.redo_seq is not None

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        game = context.game
        require_meant(self.for_seq, game.redo_seq)
        if game.redo_seq is None:
            raise Refused("nothing-to-redo", "There is nothing to redo: it follows an undo, until the next play.")
        entry = _theirs_to_reverse(context, game.redo_seq)
        reversal = context.uow.log.put_back(game.id, entry.seq, by=context.turn.seq)
        next_undone = _if_reversible(context, reversal.previous_play)
        after = replace(game, state=_reversed(context, reversal), last_play=entry.seq, redo_seq=next_undone)
        report = Report(summary=f"Redone: {clip(entry.brief or entry.summary, 300)}", redoes=entry.seq)
        return Decision(after, report, affects=(entry.seq,))


def refusal_to_reverse(uow: UnitOfWork, game: Game[Any], caller: Caller, seq: int) -> Forbidden | None:
    """Of undoing an entry, or redoing it."""
    if caller.role == "owner":
        return None
    (logged,) = uow.log.get(game, [seq])
    if not game.rules.players_share_undo and logged.entry.actor.id != caller.id:
        return Forbidden("forbidden", f"Entry {seq} is someone else's. Ask them, or the game master.")
    (last,) = uow.log.get(game, [logged.flipped_by]) if logged.flipped_by else [logged]
    actors = [last.entry.actor, *([] if logged.entry.withdrawn else [logged.entry.actor])]
    if not all(caller.may_overrule(each.id, each.role) for each in actors):
        return Forbidden("forbidden", f"An owner had the last word on entry {seq}, so only an owner may reverse it.")
    return None


def _theirs_to_reverse(context: CommandContext[Any], seq: int) -> Entry:
    if refusal := refusal_to_reverse(context.uow, context.game, context.turn.caller, seq):
        raise refusal
    return context.uow.log.get(context.game, [seq])[0].entry


def _if_reversible(context: CommandContext[Any], seq: int | None) -> int | None:
    """A play that release 1.2 erased has lost its patch."""
    return seq if seq and context.uow.log.is_reversible(context.game.id, seq) else None


def _reversed(context: CommandContext[S], reversal: Reversal) -> S:
    game = context.game
    restored = context.uow.games.state_from(game.rules, patched(game.state, reversal.patch))
    return game.rules.reconcile(game.state, restored)

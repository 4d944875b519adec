"""The commands that every game has, whatever its rules: undo and redo, reveal and settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.core.access import Caller, require_key_for_external_id
from domain.core.errors import Forbidden, Refused
from domain.core.game import Game, S, require_meant
from domain.core.log import Entry, Report
from domain.core.patches import differences, patched
from domain.core.wording import clip, sentences
from domain.ports import Reversal, UnitOfWork
from domain.services.play import CommandContext, Decision


def undo(context: CommandContext[S], for_seq: int | None) -> Decision[S]:
    game = context.game
    require_meant(for_seq, game.last_play)
    if game.last_play is None:
        raise Refused(
            "nothing-to-undo", "There is nothing to undo: undo stops at a game's start, an import and an erased play."
        )
    entry = _theirs_to_reverse(context, game.last_play)
    reversal = context.uow.log.withdraw(game.id, entry.seq, by=context.turn.seq)
    report = Report(summary=f"Undone: {clip(entry.brief or entry.summary, 300)}", undoes=entry.seq)
    after = replace(game, state=_reversed(context, reversal), last_play=_unless_erased(context, reversal.previous_play))
    return Decision(after, report, affects=(entry.seq,))


def redo(context: CommandContext[S], for_seq: int | None) -> Decision[S]:
    game = context.game
    require_meant(for_seq, game.redo_seq)
    if game.redo_seq is None:
        raise Refused("nothing-to-redo", "There is nothing to redo: it follows an undo, until the next play.")
    entry = _theirs_to_reverse(context, game.redo_seq)
    reversal = context.uow.log.put_back(game.id, entry.seq, by=context.turn.seq)
    next_undone = _unless_erased(context, reversal.previous_play)
    after = replace(game, state=_reversed(context, reversal), last_play=entry.seq, redo_seq=next_undone)
    report = Report(summary=f"Redone: {clip(entry.brief or entry.summary, 300)}", redoes=entry.seq)
    return Decision(after, report, affects=(entry.seq,))


def reveal(context: CommandContext[S]) -> Decision[S]:
    game = replace(context.game, seed=context.system.new_seed())
    summary = "The seed is on the table: anyone can now check the dice so far. A new secret seed rolls from here."
    return Decision(game, Report(summary=summary, seed=context.game.seed, commitment=game.commitment))


def rename(context: CommandContext[S], names: Mapping[str, str | None]) -> Decision[S]:
    """Sets `title` and `external_id`. The log never tells the latter, since exports must not."""
    if "external_id" in names:
        require_key_for_external_id(context.turn.caller.key_name)
    title = names.get("title", context.game.title)
    game = replace(context.game, title=title, external_id=names.get("external_id", context.game.external_id))
    context.uow.games.publish(game)
    if "title" not in names:
        return Decision(
            game, Report(summary="The game's external id is changed." if names else "The game's settings are saved.")
        )
    summary = f"The game is now called “{title}”." if title else "The game no longer has a title."
    summary = sentences(summary, "Its external id is changed too." if "external_id" in names else None)
    return Decision(game, Report(summary=summary), {"title": title})


def settle_rules(decision: Decision[S], state: S) -> Decision[S]:
    """Adds to a change of settings those that are kept in the state, such as the house rules."""
    told = [
        f"The rule on {str(each.path[-1]).replace('_', ' ').removesuffix(' on')} is now “{str(each.after).lower()}”."
        for each in differences(decision.game.state, state)
    ]
    report = replace(decision.report, summary=sentences(decision.report.summary, *told))
    return replace(decision, game=replace(decision.game, state=state), report=report)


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


def _unless_erased(context: CommandContext[Any], seq: int | None) -> int | None:
    """An erased play has lost its patch, which held its words."""
    return seq if seq and not context.uow.log.get(context.game, [seq])[0].entry.erased else None


def _reversed(context: CommandContext[S], reversal: Reversal) -> S:
    return context.uow.games.state_from(context.game.rules, patched(context.game.state, reversal.patch))

"""The commands that every game has, whatever its rules: undo and redo, notes, reveal and settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.access import Caller, require_key_for_external_id
from domain.errors import Forbidden, NotFound, Refused, malformed
from domain.game import Game, S, require_meant
from domain.log import NOTE, Entry, Report, takes_narration
from domain.patches import differences, patched
from domain.play import Decision, Sitting
from domain.ports import Reversal
from domain.wording import clip, sentences


def undo(sitting: Sitting[S], for_seq: int | None) -> Decision[S]:
    game = sitting.game
    require_meant(for_seq, game.last_play)
    if game.last_play is None:
        raise Refused("nothing-to-undo", "There is nothing to undo: undo stops where a game started or was imported.")
    entry = _theirs_to_reverse(sitting, game.last_play, "undo")
    reversal = sitting.records.log.withdraw(game.id, entry.seq, by=sitting.turn.seq)
    report = Report(summary=f"Undone: {clip(entry.brief or entry.summary, 300)}", undoes=entry.seq)
    return Decision(replace(game, state=_reversed(sitting, reversal), last_play=reversal.previous_play), report)


def redo(sitting: Sitting[S], for_seq: int | None) -> Decision[S]:
    game = sitting.game
    require_meant(for_seq, game.redo_seq)
    if game.redo_seq is None:
        raise Refused("nothing-to-redo", "There is nothing to redo: it follows an undo, until the next play.")
    entry = _theirs_to_reverse(sitting, game.redo_seq, "redo")
    reversal = sitting.records.log.put_back(game.id, entry.seq, by=sitting.turn.seq)
    after = replace(game, state=_reversed(sitting, reversal), last_play=entry.seq, redo_seq=reversal.previous_play)
    return Decision(after, Report(summary=f"Redone: {clip(entry.brief or entry.summary, 300)}", redoes=entry.seq))


def write_note(sitting: Sitting[S], text: str, chapter: bool = False) -> Decision[S]:
    return Decision(sitting.game, Report(summary=f"{'A new chapter' if chapter else 'Noted'}: {text}", chapter=chapter))


def amend_note(sitting: Sitting[S], seq: int, text: str | None, chapter: bool | None = None) -> Decision[S]:
    """Rewrites a note or a play's narration, or removes it where there is no text."""
    game, caller = sitting.game, sitting.turn.caller
    told = next(iter(sitting.records.log.slice(game, range(seq, seq + 1))), None)
    if told is None or not takes_narration(told.entry):
        raise NotFound("not-found", f"There is no note or play at entry {seq}. Use the seq of the first entry for it.")
    if text is None and not told.note:
        raise NotFound("not-found", f"Entry {seq} has no text to remove.")
    if caller.role != "owner" and told.entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {seq} is someone else's. Only they or an owner may change its text.")
    if chapter and told.entry.kind != NOTE:
        raise malformed("chapter", f"Entry {seq} is a play, and only a note can be a heading. Write one before it.")
    what = f"Note {seq}" if told.entry.kind == NOTE else f"The narration of entry {seq}"
    summary = f"{what} is taken out of the journal." if text is None else f"{what} now reads: {text}"
    return Decision(game, Report(summary=summary, amends=seq, chapter=told.is_chapter if chapter is None else chapter))


def reveal(sitting: Sitting[S]) -> Decision[S]:
    game = replace(sitting.game, seed=sitting.world.new_seed())
    summary = "The seed is on the table: anyone can now check the dice so far. A new secret seed rolls from here."
    return Decision(game, Report(summary=summary, seed=sitting.game.seed, commitment=game.commitment))


def rename(sitting: Sitting[S], names: Mapping[str, str | None]) -> Decision[S]:
    """Sets `title` and `external_id`. The log never tells the latter, since exports must not."""
    if "external_id" in names:
        require_key_for_external_id(sitting.turn.caller.key_name)
    title = names.get("title", sitting.game.title)
    game = replace(sitting.game, title=title, external_id=names.get("external_id", sitting.game.external_id))
    sitting.records.games.publish(game)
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


def may_reverse(game: Game[Any], caller: Caller, entry: Entry) -> bool:
    return caller.role == "owner" or game.rules.players_share_undo or entry.actor.id == caller.id


def _theirs_to_reverse(sitting: Sitting[Any], seq: int, verb: str) -> Entry:
    game, caller = sitting.game, sitting.turn.caller
    (entry,) = sitting.records.log.entries(game, seq - 1, 1)
    if not may_reverse(game, caller, entry):
        raise Forbidden("forbidden", f"Entry {entry.seq} is someone else's. Ask them or the game master to {verb} it.")
    return entry


def _reversed(sitting: Sitting[S], reversal: Reversal) -> S:
    return sitting.records.games.state_from(sitting.game.rules, patched(sitting.game.state, reversal.patch))

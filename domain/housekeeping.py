"""The commands that every game has, whatever its rules: undo, notes, reveal and renaming."""

from collections.abc import Mapping
from dataclasses import replace

from domain.access import require_key_for_external_id
from domain.errors import Forbidden, NotFound, Refused
from domain.game import S, require_meant
from domain.log import NOTE, Report
from domain.patches import patched
from domain.play import Decision, Sitting
from domain.wording import clip


def undo(sitting: Sitting[S], for_seq: int | None) -> Decision[S]:
    game, caller, records = sitting.game, sitting.turn.caller, sitting.records
    require_meant(for_seq, game.last_play)
    entry = None if game.last_play is None else records.log.entry(game, game.last_play)
    if entry is None:
        raise Refused("nothing-to-undo", "There is nothing to undo: undo stops where a game started or was imported.")
    if caller.role != "owner" and not game.rules.players_share_undo and entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {entry.seq} is someone else's. Ask them or the game master to undo it.")
    reversal = records.log.withdraw(game.id, entry.seq, by=sitting.turn.seq)
    state = records.games.state_from(game.rules, patched(game.state, reversal.patch))
    report = Report(summary=f"Undone: {clip(entry.brief or entry.summary, 300)}", undoes=entry.seq)
    return Decision(replace(game, state=state, last_play=reversal.previous_play), report)


def write_note(sitting: Sitting[S], text: str) -> Decision[S]:
    return Decision(sitting.game, Report(summary=f"Noted: {text}"))


def amend_note(sitting: Sitting[S], seq: int, text: str | None) -> Decision[S]:
    """Rewrites a note, or removes it where there is no text."""
    game, caller, log = sitting.game, sitting.turn.caller, sitting.records.log
    note = log.entry(game, seq)
    if note is None or note.kind != NOTE or log.is_removed_note(game.id, seq):
        raise NotFound("not-found", f"There is no note at entry {seq}. Use the seq of the entry that first wrote it.")
    if caller.role != "owner" and note.actor.id != caller.id:
        raise Forbidden("forbidden", f"Note {seq} is someone else's. Only they or an owner may change it.")
    summary = f"Note {seq} is taken out of the journal." if text is None else f"Note {seq} now reads: {text}"
    return Decision(game, Report(summary=summary, amends=seq))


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
        return Decision(game, Report(summary="The game's settings are saved."))
    summary = f"The game is now called “{title}”." if title else "The game no longer has a title."
    return Decision(game, Report(summary=summary), {"title": title})

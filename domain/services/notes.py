"""Writing a note, and rewriting or removing a note or a play's narration."""

from dataclasses import replace
from typing import Any

from domain.core import limits
from domain.core.access import Caller
from domain.core.errors import Forbidden, NotFound, Refused, game_full, malformed
from domain.core.game import Game, S
from domain.core.log import BOOKKEEPING, CARD_KINDS, NOTE, Report
from domain.journal.excerpts import Excerpt, excerpt_of, latest_passages, story_excerpt_of
from domain.journal.visibility import may_read, secrecy_of
from domain.ports import UnitOfWork
from domain.services.play import CommandContext, Decision

_NO_PLAYS = (NOTE, *CARD_KINDS, *BOOKKEEPING, "edit", "remove-character", "remove-clock", "remove-setup")


def write_note(
    context: CommandContext[S],
    text: str,
    *,
    chapter: bool = False,
    follows: int | None = None,
    to: tuple[str, ...] | None = None,
) -> Decision[S]:
    """`to` is set on a note that is sent in secret."""
    report = Report(summary=f"{'A new chapter' if chapter else 'Noted'}: {text}", chapter=chapter, follows=follows)
    if follows is None:
        return Decision(context.game, report)
    passage = _passage_at(context, follows)
    if len(passage.followers.get(follows, ())) >= limits.FOLLOWERS:
        raise game_full(f"{limits.FOLLOWERS} notes follow entry {follows}. Write one that stands by itself")
    (parent,) = passage.logged
    decision = Decision(context.game, report, parent=parent, affects=(follows,))
    secrecy = secrecy_of(parent, passage.hindsight)
    if to is None or secrecy is None or not secrecy.is_whole:
        return decision
    owners = {each.id for each in context.uow.tokens.all(context.game.id) if each.role == "owner"}
    if not set(to) <= secrecy.seats | owners:
        raise malformed("to", f"Entry {follows} is secret, so what follows it can go only to those who see it.")
    return replace(decision, seats=to or tuple(sorted(secrecy.seats - {context.turn.caller.id})))


def amend_note(
    context: CommandContext[S], seq: int, text: str | None, *, chapter: bool | None = None, is_refiled: bool = False
) -> Decision[S]:
    """Removes the words where there is no text."""
    game, caller = context.game, context.turn.caller
    excerpt = excerpt_of(context.uow, game, context.uow.log.get(game, [seq]))
    told = next((each for each in excerpt.logged if each.passage and not each.entry.amends), None)
    if told and caller.role != "owner" and told.entry.actor.id != caller.id:
        raise Forbidden("forbidden", f"Entry {seq} is someone else's. Only they or an owner may change its text.")
    if told is None or told.entry.erased or not may_read(caller, told, excerpt.hindsight):
        raise NotFound("not-found", f"There is no note or play at entry {seq}. Use the seq of the first entry for it.")
    if (last := told.amendment) and not caller.may_overrule(last.actor.id, last.actor.role):
        raise Forbidden("forbidden", f"An owner has rewritten or removed entry {seq}, so only an owner may change it.")
    if text is None and not told.latest.entry.note:
        raise NotFound("not-found", f"Entry {seq} has no text to remove.")
    if chapter and (told.entry.kind != NOTE or told.parent):
        raise malformed("chapter", f"Only a note that stands by itself can be a heading. Write one before entry {seq}.")
    what = f"Note {seq}" if told.entry.kind == NOTE else f"The narration of entry {seq}"
    report = Report(
        summary=f"{what} is taken out of the journal." if text is None else f"{what} now reads: {text}",
        amends=seq,
        chapter=told.latest.entry.chapter if chapter is None else chapter,
        about=told.amendment.about if told.amendment and not is_refiled else (),
    )
    return Decision(game, report, parent=told, affects=(told.passage or seq,))


def latest_play(uow: UnitOfWork, game: Game[Any], caller: Caller) -> int | None:
    """The latest play, oracle or draw that is in force, and that they can see."""
    return next((each.passage.seq for each in latest_passages(uow, game, caller, but=_NO_PLAYS)), None)


def _passage_at(context: CommandContext[Any], seq: int) -> Excerpt:
    game, uow = context.game, context.uow
    excerpt = story_excerpt_of(uow, game, [each for each in uow.log.get(game, [seq]) if each.passage == seq])
    if not excerpt.passages(context.turn.caller):
        raise Refused("unknown-passage", f"There is no passage {seq} to follow. The game's passages list them.")
    return excerpt

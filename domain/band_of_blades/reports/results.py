"""Builds the result that a move returns: the new state, its summary, and its passage in the journal."""

from dataclasses import replace

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.story import narrate_changes
from domain.core.history.log import Telling
from domain.core.play.turns import Result
from domain.core.text.wording import add_full_stop, clip, join_sentences


def build_result(
    before: CampaignState,
    after: CampaignState,
    summary: str,
    telling: Telling | None = None,
    *,
    created_id: int | None = None,
) -> Result[CampaignState]:
    """Returns a move's result. The summary says what was done, and everything that changed is added to it.

    The telling is what the journal makes of the move. Without one the move is bookkeeping, which the full journal shows
    as its summary, and the story leaves out.
    """
    summary = join_sentences(summary, describe_changes(before, after))
    if telling is None:
        telling = Telling(toll=summary)
    telling = complete_telling(before, after, telling)
    report = CampaignReport(summary=summary, brief=summary, created_id=created_id, telling=telling)
    return Result(after, report)


def build_edit_result(before: CampaignState, after: CampaignState, summary: str) -> Result[CampaignState]:
    """Returns the result of an edit, which may turn out to have changed nothing."""
    if after == before:
        return Result(before, CampaignReport(summary="Nothing changes."))
    return build_result(before, after, summary)


def complete_telling(before: CampaignState, after: CampaignState, telling: Telling) -> Telling:
    """Fills in a telling's toll and upshot from what has changed, unless it has its own."""
    toll = telling.toll
    if toll is None:
        toll = none_if_empty(describe_changes(before, after))
    upshot = telling.upshot
    if upshot is None:
        upshot = none_if_empty(narrate_changes(before, after))
    return replace(telling, toll=toll, upshot=upshot)


def add_advice(result: Result[CampaignState], advice: str | None) -> Result[CampaignState]:
    """Returns the result with advice for whoever sent the move."""
    return replace(result, report=replace(result.report, advice=advice))


def make_sentence(text: str | None, length: int = 300) -> str | None:
    """Returns a player's words as a sentence of at most this length, or None if they wrote nothing."""
    if text is None or not text.strip():
        return None
    return add_full_stop(clip(text, length))


def none_if_empty(text: str) -> str | None:
    """Returns None in place of an empty text, since the log holds null wherever there is nothing to say."""
    if not text:
        return None
    return text

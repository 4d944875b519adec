"""Holds the moves that add, edit and remove a clock."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.clocks import forget_spare_ticks
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.numbered import get_item_in_path, remove_by_id
from domain.band_of_blades.legion.state import CampaignState, Clock
from domain.band_of_blades.moves.base import CampaignMove, Edit, IdInPath, Removal
from domain.band_of_blades.reports.edits import describe_edited_fields
from domain.band_of_blades.reports.results import build_edit_result, build_result
from domain.core import limits
from domain.core.errors import make_field_error, make_game_full_error
from domain.core.play.inputs import Ask
from domain.core.play.offers import Offer
from domain.core.play.read_only import OldId, OwnId, require_unchanged
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import join_sentences


class NewClock(CampaignMove, id="add-clock", title="Add a clock", path="/clocks", needs="owner"):
    """Adds a clock."""

    fills = ("created_id",)
    example = {"name": "Break the siege", "segments": 8}
    limits_from = Clock
    phrases = {}

    name: Annotated[str, Ask(typed=True)]
    segments: Annotated[int, Ask()] = 6
    filled: Annotated[int, Ask(offered=False)] = 0
    id: OldId = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if _has_room_for_clock(situation.legion):
            yield cls.offer()

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        if not _has_room_for_clock(legion):
            raise make_game_full_error(f"it has {limits.OF_EACH} clocks. Remove one first")
        after, clock_id = legion.take_id("clock")
        clock = Clock(id=clock_id, name=self.name, segments=self.segments, filled=self.filled)
        _require_ticks_to_fit(clock)
        after = replace(after, clocks=(*after.clocks, clock))
        summary = f"A new clock, “{clock.name}”, stands at {clock.filled} of {clock.segments}."
        return build_result(legion, after, summary, created_id=clock_id)


class ClockEdit(Edit, id="edit-clock", title="Edit a clock", path="/clocks/{n}"):
    """Sets fields of a clock."""

    example = {"filled": 3}
    limits_from = Clock

    name: Annotated[str | None, Ask(typed=True)] = None
    segments: Annotated[int | None, Ask()] = None
    filled: Annotated[int | None, Ask()] = None
    id: OwnId = None
    clock: IdInPath

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.legion.clocks:
            yield cls.offer(clock=_label_clocks(situation.legion))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        old = get_item_in_path(legion.clocks, self.clock, "clock")
        require_unchanged(self, {"id": old.id})
        new = replace(old, **self.get_edits())
        if self.filled is None:
            new = replace(new, filled=min(new.filled, new.segments))
        _require_ticks_to_fit(new)
        after = legion.update_clock(new)
        if new.filled != old.filled or new.segments != old.segments:
            after = forget_spare_ticks(after, new.id)
        edited_fields = describe_edited_fields(old, new, ("name", "segments"))
        return build_edit_result(legion, after, join_sentences(f"The clock “{new.name}” is edited.", edited_fields))


class ClockRemoval(Removal, id="remove-clock", title="Remove a clock", path="/clocks/{n}"):
    """Removes a clock. You can undo this. The clock's id is never used again."""

    clock: IdInPath

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.legion.clocks:
            yield cls.offer(clock=_label_clocks(situation.legion))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        clock = get_item_in_path(legion.clocks, self.clock, "clock")
        attempts = tuple(_detach_clock(attempt, clock.id) for attempt in legion.attempts)
        after = replace(legion, clocks=remove_by_id(legion.clocks, clock.id), attempts=attempts)
        after = forget_spare_ticks(after, clock.id)
        return build_result(legion, after, f"The clock “{clock.name}” is put away.")


def _has_room_for_clock(legion: CampaignState) -> bool:
    return len(legion.clocks) < limits.OF_EACH


def _label_clocks(legion: CampaignState) -> dict[int, str]:
    return {clock.id: clock.name for clock in legion.clocks}


def _require_ticks_to_fit(clock: Clock) -> None:
    if clock.filled > clock.segments:
        raise make_field_error("filled", f"A clock of {clock.segments} segments cannot have {clock.filled} filled.")


def _detach_clock(attempt: OpenAttempt, clock_id: int) -> OpenAttempt:
    """Takes a clock out of an attempt's terms, and withdraws the bargains that name it."""
    terms = attempt.terms
    if terms is not None and terms.clock == clock_id:
        terms = replace(terms, clock=None)
    bargains = tuple(bargain for bargain in attempt.bargains if bargain.clock != clock_id)
    return replace(attempt, terms=terms, bargains=bargains)

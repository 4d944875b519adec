"""The game master's bookkeeping of clocks, setups and consequences."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.legion.clocks import forget_spare_ticks
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.numbered import named_in_path, require_room, swapped, without
from domain.band_of_blades.legion.state import SEGMENT_SPAN, WEIGHT_SPAN, CampaignState, Clock, Suffering
from domain.band_of_blades.moves.base import CampaignMove, Edit, Now, Removal
from domain.band_of_blades.rolls.summaries import consequence_told, edited, fields_told, told
from domain.core import limits
from domain.core.errors import malformed
from domain.core.inputs import IDS, Ask, InPath
from domain.core.moves import words
from domain.core.offers import Offer
from domain.core.read_only import OldId, OwnId, require_unchanged
from domain.core.turns import Result, Turn
from domain.core.wording import sentences

_FILLED = range(SEGMENT_SPAN[-1] + 1)
_Which = Annotated[int, Ask(span=IDS, in_path=InPath())]
_Weight = Annotated[int | None, Ask(span=WEIGHT_SPAN)]


class NewClock(CampaignMove, id="add-clock", title="Add a clock", path="/clocks", needs="owner"):
    """Adds a clock."""

    example = {"name": "Break the siege", "segments": 8}

    name: Annotated[str, Ask(length=limits.NAME, typed=True)]
    segments: Annotated[int, Ask(span=SEGMENT_SPAN)] = 6
    filled: Annotated[int, Ask(span=_FILLED, offered=False)] = 0
    id: OldId = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if len(now.clocks) < limits.OF_EACH:
            yield cls.offer()

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        require_room(legion.clocks, "clocks")
        after, number = legion.numbering("clock")
        after = replace(after, clocks=(*after.clocks, _sound(Clock(number, self.name, self.segments, self.filled))))
        return told(legion, after, f"A new clock, “{self.name}”, stands at {self.filled} of {self.segments}.", number)


class ClockEdit(Edit, id="edit-clock", title="Edit a clock", path="/clocks/{n}"):
    """Sets fields of a clock."""

    example = {"filled": 3}

    name: Annotated[str | None, Ask(length=limits.NAME, typed=True)] = None
    segments: Annotated[int | None, Ask(span=SEGMENT_SPAN)] = None
    filled: Annotated[int | None, Ask(span=_FILLED)] = None
    id: OwnId = None
    clock: _Which

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.clocks:
            yield cls.offer(clock={each.id: each.name for each in now.legion.clocks})

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        fields = self.edits()
        old = named_in_path(legion.clocks, self.clock, "clock")
        require_unchanged(self, {"id": old.id})
        clock = replace(old, **fields)
        clock = _sound(clock if "filled" in fields else replace(clock, filled=min(clock.filled, clock.segments)))
        what = sentences(f"The clock “{clock.name}” is edited.", fields_told(old, clock, "name", "segments"))
        after = replace(legion, clocks=swapped(legion.clocks, clock))
        if clock.filled != old.filled or clock.segments != old.segments:
            after = forget_spare_ticks(after, clock.id)
        return edited(legion, after, what)


class ClockRemoval(Removal, id="remove-clock", title="Remove a clock", path="/clocks/{n}"):
    """It is logged, and can be undone. Its id is never used again."""

    clock: _Which

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.clocks:
            yield cls.offer(clock={each.id: each.name for each in now.legion.clocks})

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        name = named_in_path(legion.clocks, self.clock, "clock").name
        attempts = tuple(_without_clock(attempt, self.clock) for attempt in legion.attempts)
        after = replace(legion, clocks=without(legion.clocks, self.clock), attempts=attempts)
        return told(legion, forget_spare_ticks(after, self.clock), f"The clock “{name}” is put away.")


class SetupRemoval(Removal, id="remove-setup", title="Remove a setup", path="/setups/{n}", listed=None):
    """It is logged, and can be undone. Its id is never used again."""

    setup: _Which

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        named_in_path(legion.setups, self.setup, "setup")
        return told(
            legion, replace(legion, setups=without(legion.setups, self.setup)), f"Setup {self.setup} goes to waste."
        )


class ConsequenceEdit(Edit, id="edit-consequence", title="Edit a consequence", path="/consequences/{n}"):
    """Adjusts an open consequence."""

    example = {"harm": 1}

    character: Annotated[int | None, Ask(span=IDS)] = None
    options: Annotated[tuple[Suffering, ...] | None, Ask()] = None
    harm: _Weight = None
    severity: _Weight = None
    corruption: _Weight = None
    resisted: Annotated[bool | None, Ask()] = None
    text: Annotated[str | None, words(blank=True)] = None
    id: OwnId = None
    consequence: _Which

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.legion.consequences:
            names = {each.id: each.name for each in now.active}
            labels = {each.id: f"No. {each.id}, on {names[each.character]}" for each in now.legion.consequences}
            yield cls.offer(consequence=labels, character=names)

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        fields = self.edits()
        old = named_in_path(legion.consequences, self.consequence, "consequence")
        require_unchanged(self, {"id": old.id})
        consequence = replace(old, **fields)
        after = replace(legion, consequences=swapped(legion.consequences, consequence))
        return edited(
            legion,
            after,
            sentences(
                "The game master thinks again.",
                fields_told(old, consequence, *fields),
                consequence_told(after, consequence),
            ),
        )


def _without_clock(attempt: OpenAttempt, clock: int) -> OpenAttempt:
    terms = replace(attempt.terms, clock=None) if attempt.terms and attempt.terms.clock == clock else attempt.terms
    return replace(attempt, terms=terms, bargains=tuple(each for each in attempt.bargains if each.clock != clock))


def _sound(clock: Clock) -> Clock:
    if clock.filled > clock.segments:
        raise malformed("filled", f"A clock of {clock.segments} segments cannot have {clock.filled} filled.")
    return clock

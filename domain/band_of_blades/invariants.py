"""What is true of every campaign that the rules can reach. An import must pass the same test."""

from collections.abc import Iterator

from domain.band_of_blades.soldier import ACTIONS, RATING_SPAN, SPANS, XP_SPAN, Soldier, overfull
from domain.band_of_blades.state import (
    MOST_CONSEQUENCES,
    SEGMENT_SPAN,
    TIME_SEGMENTS,
    TRACK_SPANS,
    WEIGHT_SPAN,
    CampaignState,
    Consequence,
    seasons_filled,
)
from domain.band_of_blades.table_invariants import attempt_faults, mission_faults
from domain.core import limits
from domain.core.errors import Fault
from domain.core.invariants import holds, is_written, no_longer, numbered, within


def faults_in(legion: CampaignState) -> Iterator[Fault]:
    for track, span in TRACK_SPANS.items():
        yield from within(f"/tracks/{track}", getattr(legion.tracks, track), span)
    yield from _time(legion)
    for noun in ("character", "clock", "setup", "consequence", "attempt"):
        last_id = getattr(legion.engine.last_ids, noun)
        most = MOST_CONSEQUENCES if noun == "consequence" else limits.OF_EACH
        yield from numbered(f"/{noun}s", [each.id for each in getattr(legion, f"{noun}s")], last_id, most)
    known = {soldier.id: soldier.status for soldier in legion.characters}
    for place, soldier in enumerate(legion.characters):
        yield from _soldier(f"/characters/{place}", soldier)
        helped = soldier.assisted_by is None or soldier.assisted_by in known.keys() - {soldier.id}
        yield from holds(f"/characters/{place}/assisted_by", helped, "must be another character")
    for place, clock in enumerate(legion.clocks):
        yield from is_written(f"/clocks/{place}/name", clock.name)
        yield from within(f"/clocks/{place}/segments", clock.segments, SEGMENT_SPAN)
        yield from holds(f"/clocks/{place}/filled", 0 <= clock.filled <= clock.segments, "must fit its segments")
    for place, setup in enumerate(legion.setups):
        yield from holds(f"/setups/{place}/character", setup.character in known, "must be a character")
    for place, each in enumerate(legion.consequences):
        yield from _consequence(f"/consequences/{place}", each)
        yield from holds(f"/consequences/{place}/character", known.get(each.character) == "active", "must be active")
    yield from _origins(legion)
    yield from attempt_faults(legion)
    yield from mission_faults(legion)


def _time(legion: CampaignState) -> Iterator[Fault]:
    due = seasons_filled(legion.time)
    sound = [(clock.segments, clock.filled) for clock in legion.time_clocks] == [(TIME_SEGMENTS, each) for each in due]
    yield from holds("/time_clocks", sound, f"must be three clocks of {TIME_SEGMENTS} segments, filled in order")
    for place, clock in enumerate(legion.time_clocks):
        yield from is_written(f"/time_clocks/{place}/name", clock.name)
        yield from is_written(f"/time_clocks/{place}/omen", clock.omen)


def _soldier(pointer: str, soldier: Soldier) -> Iterator[Fault]:
    yield from is_written(f"{pointer}/name", soldier.name)
    for field, span in SPANS.items():
        yield from within(f"{pointer}/{field}", getattr(soldier, field), span)
    yield from holds(f"{pointer}/stress", soldier.stress <= soldier.stress_boxes, "must fit its boxes")
    rated = all(action in ACTIONS and rating in RATING_SPAN for action, rating in soldier.actions.items())
    yield from holds(f"{pointer}/actions", rated, "must rate known actions from 0 to 4")
    yield from no_longer(f"{pointer}/notes", soldier.notes, limits.SENTENCE)
    for track, marks in vars(soldier.xp).items():
        yield from within(f"{pointer}/xp/{track}", marks, XP_SPAN)
    mending = len(soldier.healing) == 3 and all(0 <= ticks < level for level, ticks in enumerate(soldier.healing, 1))
    yield from holds(f"{pointer}/healing", mending, "must be three counts, each less than its level")
    if specialist := soldier.specialist:
        sound = specialist.rating in RATING_SPAN and 0 <= specialist.used <= specialist.rating
        yield from holds(f"{pointer}/specialist", sound, "must be rated from 0 to 4, and used no more than that")
    fits = len(soldier.harm) <= 5 and not overfull(soldier.harm)
    yield from holds(f"{pointer}/harm", fits, "has room for two at level 1, two at level 2 and one at level 3")
    for place, harm in enumerate(soldier.harm):
        yield from no_longer(f"{pointer}/harm/{place}/text", harm.text, limits.SENTENCE)


def _consequence(pointer: str, consequence: Consequence) -> Iterator[Fault]:
    for field in ("harm", "severity", "corruption"):
        yield from within(f"{pointer}/{field}", getattr(consequence, field), WEIGHT_SPAN)
    yield from holds(f"{pointer}/options", len(set(consequence.options)) == len(consequence.options), "repeats one")
    yield from no_longer(f"{pointer}/text", consequence.text, limits.SENTENCE)


def _origins(legion: CampaignState) -> Iterator[Fault]:
    ids = [origin.id for origin in legion.engine.origins]
    in_step = ids == [each.id for each in legion.consequences if each.id in ids]
    yield from holds("/engine/origins", in_step, "must follow the open consequences")
    for place, origin in enumerate(legion.engine.origins):
        yield from within(f"/engine/origins/{place}/ticks", origin.ticks, range(SEGMENT_SPAN.stop))

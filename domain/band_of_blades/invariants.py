"""Checks the rules that relate a campaign's fields to each other. Every state that play can reach obeys them.

An import must obey them too. The limit of a single field is not here: it is declared on the field, as a `Limit`.
"""

from collections.abc import Collection, Iterator

from domain.band_of_blades.legion.declarations import MEMBERS_FAULT, OpenAttempt
from domain.band_of_blades.legion.soldier import (
    HARM_SLOTS_FAULT,
    SPECIALIST_FAULT,
    Soldier,
    does_harm_fit,
    does_healing_fit,
    does_metadata_fit,
)
from domain.band_of_blades.legion.state import KITS_FAULT, TIME_SEGMENTS, CampaignState
from domain.band_of_blades.legion.tracks import spread_time
from domain.core import limits
from domain.core.errors import Fault
from domain.core.invariants import check_ids, check_that


def check_invariants(legion: CampaignState) -> Iterator[Fault]:
    """Yields a fault for each invariant that a campaign breaks."""
    yield from _check_time_clocks(legion)
    yield from _check_ids(legion)
    yield from _check_roster(legion)
    yield from _check_clocks(legion)
    yield from _check_setups(legion)
    yield from _check_consequences(legion)
    yield from _check_spare_ticks(legion)
    yield from _check_attempts(legion)
    yield from _check_engine(legion)
    yield from _check_mission(legion)


def _check_time_clocks(legion: CampaignState) -> Iterator[Fault]:
    actual = [(clock.segments, clock.filled) for clock in legion.time_clocks]
    expected = [(TIME_SEGMENTS, filled) for filled in spread_time(legion.time)]
    detail = f"must be three clocks of {TIME_SEGMENTS} segments, filled in order"
    yield from check_that("/time_clocks", actual == expected, detail)


def _check_ids(legion: CampaignState) -> Iterator[Fault]:
    last_ids = legion.engine.last_ids
    yield from check_ids("/characters", [soldier.id for soldier in legion.characters], last_ids.character)
    yield from check_ids("/clocks", [clock.id for clock in legion.clocks], last_ids.clock)
    yield from check_ids("/setups", [setup.id for setup in legion.setups], last_ids.setup)
    yield from check_ids("/consequences", [consequence.id for consequence in legion.consequences], last_ids.consequence)
    yield from check_ids("/attempts", [attempt.id for attempt in legion.attempts], last_ids.attempt)


def _check_roster(legion: CampaignState) -> Iterator[Fault]:
    has_room = len(legion.list_active()) <= limits.OF_EACH
    yield from check_that("/characters", has_room, f"must hold at most {limits.OF_EACH} who are active")
    external_ids = [soldier.external_id for soldier in legion.characters if soldier.external_id]
    yield from check_that("/characters", _are_distinct(external_ids), "must have no external_id twice")
    character_ids = {soldier.id for soldier in legion.characters}
    for index, soldier in enumerate(legion.characters):
        yield from _check_soldier(f"/characters/{index}", soldier, character_ids)


def _check_soldier(pointer: str, soldier: Soldier, character_ids: Collection[int]) -> Iterator[Fault]:
    yield from check_that(f"{pointer}/stress", soldier.stress <= soldier.stress_boxes, "must fit its boxes")
    yield from check_that(f"{pointer}/metadata", does_metadata_fit(soldier.metadata), "must be at most 2 KB")
    is_healing_sound = len(soldier.healing) == 3 and does_healing_fit(soldier.healing)
    yield from check_that(f"{pointer}/healing", is_healing_sound, "must be three counts, each less than its level")
    if soldier.specialist:
        yield from check_that(
            f"{pointer}/specialist", soldier.specialist.used <= soldier.specialist.rating, SPECIALIST_FAULT
        )
    yield from check_that(f"{pointer}/harm", does_harm_fit(harm.level for harm in soldier.harm), HARM_SLOTS_FAULT)
    if soldier.assisted_by is not None:
        is_another = soldier.assisted_by in character_ids and soldier.assisted_by != soldier.id
        yield from check_that(f"{pointer}/assisted_by", is_another, "must be another character")


def _check_clocks(legion: CampaignState) -> Iterator[Fault]:
    for index, clock in enumerate(legion.clocks):
        yield from check_that(f"/clocks/{index}/filled", 0 <= clock.filled <= clock.segments, "must fit its segments")


def _check_setups(legion: CampaignState) -> Iterator[Fault]:
    character_ids = {soldier.id for soldier in legion.characters}
    for index, setup in enumerate(legion.setups):
        yield from check_that(f"/setups/{index}/character", setup.character in character_ids, "must be a character")


def _check_consequences(legion: CampaignState) -> Iterator[Fault]:
    active_ids = {soldier.id for soldier in legion.list_active()}
    for index, consequence in enumerate(legion.consequences):
        yield from check_that(f"/consequences/{index}/character", consequence.character in active_ids, "must be active")
    origin_ids = [origin.id for origin in legion.engine.origins]
    ids_with_origins = [consequence.id for consequence in legion.consequences if consequence.id in origin_ids]
    yield from check_that("/engine/origins", origin_ids == ids_with_origins, "must follow the open consequences")


def _check_spare_ticks(legion: CampaignState) -> Iterator[Fault]:
    full_clock_ids = {clock.id for clock in legion.clocks if clock.is_full}
    clock_ids = [spare.clock for spare in legion.engine.spare]
    yield from check_that("/engine/spare", _are_among(clock_ids, full_clock_ids), "must name full clocks, once each")


def _check_attempts(legion: CampaignState) -> Iterator[Fault]:
    leader_ids = [attempt.character for attempt in legion.attempts]
    yield from check_that("/attempts", _are_distinct(leader_ids), "must be one at most for each character")
    last_bargain = legion.engine.last_ids.bargain
    yield from check_ids("/engine/last_ids/bargain", [], last_bargain)
    yield from check_ids("/engine/unjudged", legion.engine.unjudged, last_bargain)
    for index, attempt in enumerate(legion.attempts):
        yield from _check_attempt(f"/attempts/{index}", legion, attempt)


def _check_attempt(pointer: str, legion: CampaignState, attempt: OpenAttempt) -> Iterator[Fault]:
    active_ids = {soldier.id for soldier in legion.list_active()}
    team_ids = [attempt.character] + [member.character for member in attempt.members]
    is_team_sound = _are_among(team_ids, active_ids)
    yield from check_that(pointer, is_team_sound, "must be led and joined by active characters, once each")
    if attempt.benefit:
        yield from check_that(f"{pointer}/members", not attempt.members, MEMBERS_FAULT)
    clock_ids = {clock.id for clock in legion.clocks}
    if attempt.terms and attempt.terms.clock is not None:
        yield from check_that(f"{pointer}/terms/clock", attempt.terms.clock in clock_ids, "must be a clock")
    bargain_ids = [bargain.id for bargain in attempt.bargains]
    yield from check_ids(f"{pointer}/bargains", bargain_ids, legion.engine.last_ids.bargain)
    for index, bargain in enumerate(attempt.bargains):
        if bargain.clock is not None or bargain.price == "troublesome-clock":
            yield from check_that(f"{pointer}/bargains/{index}/clock", bargain.clock in clock_ids, "must be a clock")


def _check_engine(legion: CampaignState) -> Iterator[Fault]:
    engine = legion.engine
    for index, origin in enumerate(engine.origins):
        if origin.roll and (origin.roll.bargains or origin.roll.members):
            yield Fault(f"/engine/origins/{index}/roll", "must have no offers and no members")
    attempt_ids = {attempt.id for attempt in legion.attempts}
    yield from check_that("/engine/retaken", set(engine.retaken) <= attempt_ids, "must be open")
    consequence_ids = {consequence.id for consequence in legion.consequences}
    yield from check_that("/engine/armored", set(engine.armored) <= consequence_ids, "must be open")


def _check_mission(legion: CampaignState) -> Iterator[Fault]:
    squad: tuple[int, ...] = ()
    if legion.mission:
        squad = legion.mission.squad
    character_ids = {soldier.id for soldier in legion.characters}
    yield from check_that("/mission/squad", _are_among(squad, character_ids), "must be characters, once each")
    kit_owners = tuple(kit.character for kit in legion.engine.kits)
    yield from check_that("/engine/kits", kit_owners == squad, KITS_FAULT)


def _are_distinct(values: Collection[object]) -> bool:
    return len(set(values)) == len(values)


def _are_among(ids: Collection[int], known_ids: set[int]) -> bool:
    """Says whether every id is a known one, and none is there twice."""
    return _are_distinct(ids) and known_ids.issuperset(ids)

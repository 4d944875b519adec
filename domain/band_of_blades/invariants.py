"""What is true of every campaign that the rules can reach. An import must pass the same test."""

from collections.abc import Iterator, Sequence

from domain.band_of_blades.legion.declarations import MOST_OFFERS, Against, OpenAttempt, Terms
from domain.band_of_blades.legion.numbered import Numbered
from domain.band_of_blades.legion.soldier import (
    ACTIONS,
    HARM_SLOTS,
    LISTS,
    MOST_LINES,
    RATING_SPAN,
    SPANS,
    XP_SPAN,
    Soldier,
    metadata_fits,
    overfull,
)
from domain.band_of_blades.legion.state import (
    CAMPAIGN_ACTION_SPAN,
    MOST_CONSEQUENCES,
    MOST_SPARE_TICKS,
    MOST_STORES,
    SEGMENT_SPAN,
    STORE_SPAN,
    TIME_SEGMENTS,
    TRACK_SPANS,
    WEIGHT_SPAN,
    CampaignState,
    Consequence,
    seasons_filled,
)
from domain.band_of_blades.rolls.before_the_dice import AMOUNT_SPAN, BONUS_SPAN
from domain.core import limits
from domain.core.errors import Fault
from domain.core.invariants import holds, is_written, no_longer, numbered, within


def faults_in(legion: CampaignState) -> Iterator[Fault]:
    for track, span in TRACK_SPANS.items():
        yield from within(f"/tracks/{track}", getattr(legion.tracks, track), span)
    yield from _time(legion)
    yield from _check_lists(legion)
    tied = [each.external_id for each in legion.characters if each.external_id]
    yield from holds("/characters", len(set(tied)) == len(tied), "must have no external_id twice")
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
    yield from _check_spare_ticks(legion)
    yield from _attempts(legion)
    yield from _mission(legion)


def _check_lists(legion: CampaignState) -> Iterator[Fault]:
    last_ids = legion.engine.last_ids
    lists: list[tuple[str, Sequence[Numbered], int, int]] = [
        ("/characters", legion.characters, last_ids.character, limits.ROSTER),
        ("/clocks", legion.clocks, last_ids.clock, limits.OF_EACH),
        ("/setups", legion.setups, last_ids.setup, limits.OF_EACH),
        ("/consequences", legion.consequences, last_ids.consequence, MOST_CONSEQUENCES),
        ("/attempts", legion.attempts, last_ids.attempt, limits.OF_EACH),
    ]
    for pointer, items, last_id, most in lists:
        yield from numbered(pointer, [each.id for each in items], last_id, most)
    has_room = len(legion.list_active()) <= limits.OF_EACH
    yield from holds("/characters", has_room, f"must hold at most {limits.OF_EACH} who are active")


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
    for name in LISTS:
        lines = getattr(soldier, name)
        short = len(lines) <= MOST_LINES and all(len(each) <= limits.NAME for each in lines)
        yield from holds(f"{pointer}/{name}", short, f"must be at most {MOST_LINES} short lines")
    yield from no_longer(f"{pointer}/external_id", soldier.external_id, limits.NAME)
    yield from holds(f"{pointer}/metadata", metadata_fits(soldier.metadata), "must be at most 2 KB")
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
        yield from within(f"/engine/origins/{place}/spare_ticks", origin.spare_ticks, range(MOST_SPARE_TICKS + 1))


def _check_spare_ticks(legion: CampaignState) -> Iterator[Fault]:
    full = {each.id for each in legion.clocks if not each.room}
    clocks = [each.clock for each in legion.engine.spare]
    yield from holds("/engine/spare", len(full.intersection(clocks)) == len(clocks), "must name full clocks, once each")
    for place, each in enumerate(legion.engine.spare):
        yield from within(f"/engine/spare/{place}/ticks", each.ticks, range(1, MOST_SPARE_TICKS + 1))


def _attempts(legion: CampaignState) -> Iterator[Fault]:
    engine, leaders = legion.engine, [each.character for each in legion.attempts]
    yield from holds("/attempts", len(set(leaders)) == len(leaders), "must be one at most for each character")
    yield from numbered("/engine/last_ids/bargain", [], engine.last_ids.bargain, 0)
    yield from numbered("/engine/unjudged", engine.unjudged, engine.last_ids.bargain, limits.OF_EACH * MOST_OFFERS)
    for place, attempt in enumerate(legion.attempts):
        yield from _attempt(f"/attempts/{place}", legion, attempt)
    for place, origin in enumerate(engine.origins):
        if roll := origin.roll:
            pointer = f"/engine/origins/{place}/roll"
            yield from holds(pointer, not roll.bargains and not roll.members, "must have no offers and no members")
            yield from _as_judged(pointer, roll)
    yield from holds("/engine/retaken", set(engine.retaken) <= {each.id for each in legion.attempts}, "must be open")
    yield from holds(
        "/engine/armored", set(engine.armored) <= {each.id for each in legion.consequences}, "must be open"
    )
    for name in ("retaken", "armored", "done"):
        yield from holds(f"/engine/{name}", len(set(each := getattr(engine, name))) == len(each), "repeats one")


def _mission(legion: CampaignState) -> Iterator[Fault]:
    yield from within("/campaign_actions", legion.campaign_actions, CAMPAIGN_ACTION_SPAN)
    stocked = all(
        name.strip() and len(name) <= limits.NAME and count in STORE_SPAN for name, count in legion.stores.items()
    )
    yield from holds(
        "/stores", stocked and len(legion.stores) <= MOST_STORES, "must be up to 20 named counts below 1,000"
    )
    squad, kits = legion.mission.squad if legion.mission else (), legion.engine.kits
    known = {each.id for each in legion.characters} & set(squad)
    yield from holds("/mission/squad", len(known) == len(squad), "must be characters, once each")
    yield from no_longer("/mission/goal", legion.mission.goal if legion.mission else None, limits.SENTENCE)
    kitted = tuple(kit.character for kit in kits) == squad and all(kit.armor in SPANS["armor"] for kit in kits)
    yield from holds("/engine/kits", kitted, "must follow the mission's squad")


def _attempt(pointer: str, legion: CampaignState, attempt: OpenAttempt) -> Iterator[Fault]:
    active = {each.id for each in legion.characters if each.status == "active"}
    team, clocks = (
        [attempt.character, *(each.character for each in attempt.members)],
        {None, *(each.id for each in legion.clocks)},
    )
    yield from holds(
        pointer, len(active & set(team)) == len(team), "must be led and joined by active characters, once each"
    )
    pushes = all(len(set(each.push)) == len(each.push) for each in attempt.members)
    yield from holds(
        f"{pointer}/members", pushes and not (attempt.benefit and attempt.members), "could not have joined"
    )
    yield from holds(f"{pointer}/terms/clock", not attempt.terms or attempt.terms.clock in clocks, "must be a clock")
    yield from _as_judged(pointer, attempt)
    yield from numbered(
        f"{pointer}/bargains", [each.id for each in attempt.bargains], legion.engine.last_ids.bargain, MOST_OFFERS
    )
    for place, offer in enumerate(attempt.bargains):
        sound = offer.clock in clocks and (offer.clock is not None or offer.price != "troublesome-clock")
        yield from holds(f"{pointer}/bargains/{place}/clock", sound, "must be a clock")
        yield from within(f"{pointer}/bargains/{place}/amount", offer.amount, AMOUNT_SPAN)
        yield from no_longer(f"{pointer}/bargains/{place}/text", offer.text, limits.SENTENCE)


def _as_judged(pointer: str, attempt: OpenAttempt) -> Iterator[Fault]:
    yield from no_longer(f"{pointer}/goal", attempt.goal, limits.SENTENCE)
    yield from holds(
        f"{pointer}/terms", attempt.terms is None or _could_be(attempt.terms), "could not have been judged"
    )


def _could_be(terms: Terms) -> bool:
    against = terms.against or Against()
    return (
        all(each is None or each in SPANS["scale"] for each in (against.scale, terms.scale))
        and (against.threat or 0) in SPANS["threat"]
        and terms.bonus_dice in BONUS_SPAN
        and terms.bonus_effect in BONUS_SPAN
        and len(set(terms.ignore_harm) & HARM_SLOTS.keys()) == len(terms.ignore_harm)
        and 0 <= terms.seq <= limits.LARGEST_ID
    )

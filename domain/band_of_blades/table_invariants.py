"""What is true of every open attempt, and of the mission and the stores."""

from collections.abc import Iterator

from domain.band_of_blades.attempt import AMOUNT_SPAN, BONUS_SPAN
from domain.band_of_blades.declared import MOST_OFFERS, Against, OpenAttempt, Terms
from domain.band_of_blades.soldier import HARM_SLOTS, SPANS
from domain.band_of_blades.state import CAMPAIGN_ACTION_SPAN, MOST_STORES, STORE_SPAN, CampaignState
from domain.core import limits
from domain.core.errors import Fault
from domain.core.invariants import holds, no_longer, numbered, within


def attempt_faults(legion: CampaignState) -> Iterator[Fault]:
    engine, leaders = legion.engine, [each.character for each in legion.attempts]
    yield from holds("/attempts", len(set(leaders)) == len(leaders), "must be one at most for each character")
    yield from numbered("/engine/last_ids/bargain", [], engine.last_ids.bargain, 0)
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


def mission_faults(legion: CampaignState) -> Iterator[Fault]:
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

"""Says where a campaign stands, in lines of plain text for the recap and for the short way."""

from collections.abc import Iterator

from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.specialists import count_uses_left
from domain.band_of_blades.legion.state import MOST_TIME, CampaignState, Consequence
from domain.band_of_blades.rolls.open_attempts import say_whose_turn
from domain.band_of_blades.rolls.summaries import describe_consequence
from domain.band_of_blades.waiting import find_wait_of_consequence
from domain.core.game import Standing
from domain.core.text.wording import add_full_stop, clip, format_count

_MOST_FALLEN_SHOWN = 10


def build_standing(legion: CampaignState) -> Standing:
    """Returns where a campaign stands. It shows every active soldier, and the last few of the fallen."""
    fallen = [soldier for soldier in legion.characters if not soldier.is_active]
    shown_soldiers = legion.list_active() + fallen[-_MOST_FALLEN_SHOWN:]

    sheet = [f"{', '.join(describe_tracks(legion))}."]
    sheet.extend(_describe_campaign(legion))
    sheet.extend(_describe_soldier(soldier) for soldier in shown_soldiers)
    if len(fallen) > _MOST_FALLEN_SHOWN:
        sheet.append(f"The annals name {len(fallen) - _MOST_FALLEN_SHOWN} more of the fallen.")

    pending = [_describe_open_consequence(legion, consequence) for consequence in legion.consequences]
    pending.extend(_describe_attempt(legion, attempt) for attempt in legion.attempts)

    portrait: list[str] = []
    for soldier in shown_soldiers:
        portrait.extend(_describe_lists(soldier))
    return Standing(sheet=sheet, at_stake=list(_describe_stakes(legion)), pending=pending, portrait=portrait)


def describe_tracks(legion: CampaignState) -> list[str]:
    """Returns the time and each track, such as `Morale 7`."""
    parts = [f"Time {legion.time} of {MOST_TIME}"]
    for track, value in legion.tracks.by_name.items():
        parts.append(f"{track.title()} {value}")
    return parts


def describe_condition(soldier: Soldier) -> str:
    """Returns everything that is marked on an active soldier's sheet, or only the status of a fallen one."""
    if not soldier.is_active:
        return soldier.status
    parts = [f"stress {soldier.stress} of {soldier.stress_boxes}"]
    marks = {
        "armor": soldier.armor,
        "trauma": soldier.trauma,
        "corruption": soldier.corruption,
        "blight": soldier.blight,
    }
    parts.extend(f"{name} {value}" for name, value in marks.items() if value)
    for harm in soldier.harm:
        if harm.text:
            parts.append(f"level {harm.level} harm ({harm.text})")
        else:
            parts.append(f"level {harm.level} harm")
    if soldier.footing:
        parts.append(f"on {soldier.footing} footing")
    if soldier.specialist:
        parts.append(f"{soldier.specialist.action} {count_uses_left(soldier)} of {soldier.specialist.rating} left")
    if soldier.xp.total:
        parts.append(f"xp {soldier.xp.total}")
    return ", ".join(parts)


def _describe_campaign(legion: CampaignState) -> Iterator[str]:
    if legion.time == MOST_TIME:
        yield "The last time clock is full: it is too late."
    if legion.mission:
        yield f"Mission, begun {legion.mission.position}: {add_full_stop(clip(legion.mission.goal, 120))}"
    elif legion.campaign_actions:
        yield f"{format_count(legion.campaign_actions, 'campaign action')} to spend."
    if legion.stores:
        stores = ", ".join(f"{clip(name, 30)} {count}" for name, count in legion.stores.items())
        yield f"Stores: {stores}."


def _describe_soldier(soldier: Soldier) -> str:
    identity = f"character {soldier.id}"
    if soldier.playbook:
        identity += f", {soldier.playbook}"
    parts = [describe_condition(soldier)]
    if soldier.is_active:
        parts.append(_describe_ratings(soldier))
        parts.append(f"threat {soldier.threat}")
    return f"{soldier.short_name} ({identity}): {'; '.join(parts)}."


def _describe_ratings(soldier: Soldier) -> str:
    ratings = [f"{action} {rating}" for action, rating in soldier.actions.items() if rating]
    if not ratings:
        return "no actions rated"
    return ", ".join(ratings)


def _describe_lists(soldier: Soldier) -> Iterator[str]:
    lists = {"abilities": soldier.abilities, "items": soldier.items, "traumas": soldier.traumas}
    for name, lines in lists.items():
        if lines:
            yield f"{soldier.short_name}'s {name}: {clip('; '.join(lines), 600)}"


def _describe_stakes(legion: CampaignState) -> Iterator[str]:
    for clock in legion.clocks:
        if not clock.is_full:
            yield f"Clock {clock.id}, {clip(clock.name, 80)}: {clock.filled} of {clock.segments}."
    for setup in legion.setups:
        yield f"Setup {setup.id} is ready, for {setup.benefit}."


def _describe_open_consequence(legion: CampaignState, consequence: Consequence) -> str:
    """Describes a consequence. It names the soldier, whose turn it is unless it says otherwise."""
    description = describe_consequence(legion, consequence)
    if find_wait_of_consequence(legion, consequence).on == "owner":
        return f"{description} It is the game master's to settle."
    return description


def _describe_attempt(legion: CampaignState, attempt: OpenAttempt) -> str:
    leader = legion.get_active_soldier(attempt.character)
    description = f"Attempt {attempt.id}, {leader.short_name}'s {attempt.action}"
    if attempt.goal:
        description += f" “{clip(attempt.goal, 50)}”"
    if attempt.terms:
        description += f", {attempt.terms.position} and {attempt.terms.effect}"
    return f"{description}. {say_whose_turn(legion, attempt)}"

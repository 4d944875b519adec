"""How a campaign's journal opens and closes, and what its recap says of where it stands."""

from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.soldier import LISTS, Soldier
from domain.band_of_blades.legion.specialists import uses_left
from domain.band_of_blades.legion.state import TIME_SPAN, TRACK_SPANS, CampaignState
from domain.band_of_blades.rolls.open_attempts import whose_turn
from domain.band_of_blades.rolls.summaries import consequence_told
from domain.core.game import JournalFrame, Standing
from domain.core.markdown import inline
from domain.core.wording import clip, counted, listed, stopped

_SCENE = "*From the annals of the Legion, kept on the long retreat.*"
_CREDIT = "*Played with* Band of Blades, *by Stras Acimovic and John LeBoeuf-Little.*"
_FALLEN_SHOWN = 10


def frame_of(legion: CampaignState) -> JournalFrame:
    clocks = [f"- **{inline(clock.name)}:** {clock.filled} of {clock.segments}" for clock in legion.clocks]
    roster = ["## The roster", "\n".join(map(_soldier, legion.characters))] if legion.characters else []
    standing = " · ".join(_tracks(legion))
    return JournalFrame(
        [_SCENE, "## The march"], [*roster, "## Where things stand", standing, "\n".join(clocks)], ["---", _CREDIT]
    )


def story_frame_of(legion: CampaignState) -> JournalFrame:
    names = [inline(each.name) + ("" if each.status == "active" else f" ({each.status})") for each in legion.characters]
    return JournalFrame([_SCENE], ["## Those who marched", f"{listed(names)}."] if names else [], ["---", _CREDIT])


def standing_of(legion: CampaignState) -> Standing:
    fallen = [each for each in legion.characters if each.status != "active"]
    ranks = [*legion.list_active(), *fallen[-_FALLEN_SHOWN:]]
    unnamed = len(legion.characters) - len(ranks)
    open_clocks = [each for each in legion.clocks if each.room]
    return Standing(
        [
            f"{', '.join(_tracks(legion))}.",
            *_mission(legion),
            *map(_on_the_sheet, ranks),
            *([f"The annals name {unnamed} more of the fallen."] if unnamed else []),
        ],
        [
            *(f"Clock {each.id}, {clip(each.name, 80)}: {each.filled} of {each.segments}." for each in open_clocks),
            *(f"Setup {each.id} is ready, for {each.benefit}." for each in legion.setups),
        ],
        [
            *(consequence_told(legion, each) for each in legion.consequences),
            *(_attempt(legion, each) for each in legion.attempts),
        ],
        portrait=[
            f"{soldier.called}'s {name}: {clip('; '.join(lines), 600)}"
            for soldier in ranks
            for name in LISTS
            if (lines := getattr(soldier, name))
        ],
    )


def _on_the_sheet(soldier: Soldier) -> str:
    ratings = ", ".join(f"{action} {dots}" for action, dots in soldier.actions.items() if dots)
    able = f"; {ratings or 'no actions rated'}; threat {soldier.threat}" if soldier.status == "active" else ""
    playbook = f", {soldier.playbook}" if soldier.playbook else ""
    return f"{soldier.called} (character {soldier.id}{playbook}): {_state(soldier)}{able}."


def _mission(legion: CampaignState) -> list[str]:
    mission, actions = legion.mission, legion.campaign_actions
    stores = ", ".join(f"{clip(name, 30)} {count}" for name, count in legion.stores.items())
    lines = [
        "The last time clock is full: it is too late." if legion.time == TIME_SPAN[-1] else None,
        f"Mission, begun {mission.position}: {stopped(clip(mission.goal, 120))}" if mission else None,
        f"{counted(actions, 'campaign action')} to spend." if actions and not mission else None,
        f"Stores: {stores}." if stores else None,
    ]
    return [line for line in lines if line]


def _attempt(legion: CampaignState, attempt: OpenAttempt) -> str:
    terms = f", {attempt.terms.position} and {attempt.terms.effect}" if attempt.terms else ""
    goal = f" “{clip(attempt.goal, 50)}”" if attempt.goal else ""
    name = legion.active(attempt.character).called
    return f"Attempt {attempt.id}, {name}'s {attempt.action}{goal}{terms}. {whose_turn(legion, attempt)}"


def _tracks(legion: CampaignState) -> list[str]:
    tracks = [f"{track.title()} {getattr(legion.tracks, track)}" for track in TRACK_SPANS]
    return [f"Time {legion.time} of {TIME_SPAN[-1]}", *tracks]


def _soldier(soldier: Soldier) -> str:
    return f"- **{inline(soldier.name)}:** {inline(_state(soldier))}"


def _state(soldier: Soldier) -> str:
    wounds = [f"level {harm.level} harm" + (f" ({harm.text})" if harm.text else "") for harm in soldier.harm]
    marks = [
        f"{field} {getattr(soldier, field)}"
        for field in ("armor", "trauma", "corruption", "blight")
        if getattr(soldier, field)
    ]
    state = [f"stress {soldier.stress} of {soldier.stress_boxes}", *marks, *wounds]
    state += [f"on {soldier.footing} footing"] if soldier.footing else []
    state += (
        [f"{soldier.specialist.action} {uses_left(soldier)} of {soldier.specialist.rating} left"]
        if soldier.specialist
        else []
    )
    state += [f"xp {xp}"] if (xp := sum(vars(soldier.xp).values())) else []
    return ", ".join(state) if soldier.status == "active" else soldier.status

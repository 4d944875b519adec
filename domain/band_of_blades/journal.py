"""How a campaign's journal opens and closes."""

from domain.band_of_blades.legion import TIME_SPAN, TRACK_SPANS, Legion
from domain.band_of_blades.soldier import Soldier
from domain.game import Frame
from domain.markdown import inline

_SCENE = "*From the annals of the Legion, kept on the long retreat.*"
_CREDIT = "*Played with* Band of Blades, *by Stras Acimovic and John LeBoeuf-Little.*"


def frame_of(legion: Legion) -> Frame:
    tracks = [f"{track.title()} {getattr(legion.tracks, track)}" for track in TRACK_SPANS]
    clocks = [f"- **{inline(clock.name)}:** {clock.filled} of {clock.segments}" for clock in legion.clocks]
    roster = ["## The roster", "\n".join(map(_soldier, legion.characters))] if legion.characters else []
    standing = " · ".join([f"Time {legion.time} of {TIME_SPAN[-1]}", *tracks])
    return Frame(
        [_SCENE, "## The march"], [*roster, "## Where things stand", standing, "\n".join(clocks), "---", _CREDIT]
    )


def _soldier(soldier: Soldier) -> str:
    wounds = [f"level {harm.level} harm" + (f" ({inline(harm.text)})" if harm.text else "") for harm in soldier.harm]
    marks = [
        f"{field} {getattr(soldier, field)}" for field in ("trauma", "corruption", "blight") if getattr(soldier, field)
    ]
    state = [f"stress {soldier.stress} of {soldier.stress_boxes}", *marks, *wounds]
    return f"- **{inline(soldier.name)}:** {', '.join(state) if soldier.status == 'active' else soldier.status}"

"""A campaign as an embed."""

from collections.abc import Sequence
from typing import Any

from api.discord.replies import DINER_RED, line
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.summaries import weights_told
from domain.core.game import Game


def table_of(game: Game[CampaignState]) -> dict[str, Any]:
    legion = game.state
    names = {each.id: each.called for each in legion.characters}
    sections = {
        "Clocks": [f"{each.name}: {each.filled} of {each.segments}" for each in legion.clocks],
        "Attempts": [_attempt(names[each.character], each) for each in legion.attempts],
        "Consequences": [f"{names[one.character]}, no. {one.id}: {weights_told(one)}" for one in legion.consequences],
    }
    soldiers = [_soldier(each) for each in sorted(legion.characters, key=lambda each: each.status != "active")]
    tracks = [f"{name.title()} {value}" for name, value in (vars(legion.tracks) | {"time": legion.time}).items()]
    mission = [{"name": "Mission", "value": line(legion.mission.goal, 200)}] if legion.mission else []
    return {
        "color": DINER_RED,
        "title": line(game.title or game.rules.name, 200),
        "description": _fitted(soldiers, 2300) or "Nobody has joined yet. `/blades join` adds a character.",
        "fields": [
            *mission,
            *({"name": name, "value": _fitted(rows, 1000)} for name, rows in sections.items() if rows),
        ],
        "footer": {"text": " · ".join(tracks)},
    }


def _soldier(soldier: Soldier) -> str:
    if soldier.status != "active":
        return f"{soldier.called}: {soldier.status}"
    marks = [
        f"{name} {value}" for name in ("trauma", "corruption", "blight", "armor") if (value := getattr(soldier, name))
    ]
    parts = [
        f"stress {soldier.stress}/{soldier.stress_boxes}",
        *marks,
        *(f"level {n.level} harm" for n in soldier.harm),
    ]
    return f"{soldier.called}{f' ({soldier.playbook})' if soldier.playbook else ''}: {', '.join(parts)}"


def _attempt(name: str, attempt: OpenAttempt) -> str:
    terms = f"{attempt.terms.position}, {attempt.terms.effect}" if attempt.terms else "not yet judged"
    return f"{name}, {attempt.action.title()} ({terms})" + (f": {attempt.goal}" if attempt.goal else "")


def _fitted(rows: Sequence[str], room: int) -> str:
    shown: list[str] = []
    for each in (line(row, 240) for row in rows):
        if (room := room - len(each.encode("utf-16-le")) // 2 - 1) < len("…and 1000 more"):
            return "\n".join([*shown, f"…and {len(rows) - len(shown)} more"])
        shown.append(each)
    return "\n".join(shown)

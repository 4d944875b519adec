"""Shows a campaign as a Discord embed. Its parts are cut so that the whole stays within Discord's 6,000 characters."""

from collections.abc import Sequence
from dataclasses import asdict

from api.discord.wire.replies import JsonObject
from api.discord.wire.text import escape_line, measure
from domain.band_of_blades.legion.declarations import OpenAttempt
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.summaries import describe_weights
from domain.band_of_blades.waiting import list_waits
from domain.core.access import Token
from domain.core.game import Game
from domain.core.text.wording import format_list

EMBED_COLOUR = 0xB3202C

_MAX_TITLE_LENGTH = 200
_MAX_GOAL_LENGTH = 200
_MAX_ROSTER_LENGTH = 2300
_MAX_SECTION_LENGTH = 1000
_MAX_LINE_LENGTH = 240
_MAX_MENTIONS = 50
_ROOM_FOR_THE_COUNT = len("…and 1000 more")


def build_table_embed(game: Game[CampaignState]) -> JsonObject:
    """Builds the embed with the roster, the mission, whatever is in play, and the Legion's tracks."""
    legion = game.state
    title = game.rules.name
    if game.title:
        title = game.title
    return {
        "color": EMBED_COLOUR,
        "title": escape_line(title, _MAX_TITLE_LENGTH),
        "description": _describe_roster(legion),
        "fields": _build_sections(legion),
        "footer": {"text": _describe_tracks(legion)},
    }


def describe_waiting(legion: CampaignState, seats: Sequence[Token]) -> str | None:
    """Mentions the users whom play is waiting for. A soldier whom nobody plays is the game master's to play."""
    owners = [seat for seat in seats if seat.role == "owner"]
    user_ids = []
    for wait in list_waits(legion):
        players = [seat for seat in seats if seat.role == "player" and wait.character in seat.characters]
        due_seats = owners
        if wait.on == "player" and players:
            due_seats = players
        user_ids += [seat.external_id for seat in due_seats if seat.external_id]
    if not user_ids:
        return None
    mentions = [f"<@{user_id}>" for user_id in dict.fromkeys(user_ids)]
    return f"It is waiting for {format_list(mentions[:_MAX_MENTIONS])}."


def _describe_roster(legion: CampaignState) -> str:
    if not legion.characters:
        return "Nobody has joined yet. `/blades join` adds a character."
    active_first = sorted(legion.characters, key=lambda soldier: soldier.status != "active")
    lines = [_describe_soldier(soldier) for soldier in active_first]
    return _fit_lines(lines, _MAX_ROSTER_LENGTH)


def _describe_soldier(soldier: Soldier) -> str:
    if soldier.status != "active":
        return f"{soldier.short_name}: {soldier.status}"

    facts = [f"stress {soldier.stress}/{soldier.stress_boxes}"]
    counts = {
        "trauma": soldier.trauma,
        "corruption": soldier.corruption,
        "blight": soldier.blight,
        "armor": soldier.armor,
    }
    for label, count in counts.items():
        if count:
            facts.append(f"{label} {count}")
    for harm in soldier.harm:
        facts.append(f"level {harm.level} harm")

    name = soldier.short_name
    if soldier.playbook:
        name += f" ({soldier.playbook})"
    return f"{name}: {', '.join(facts)}"


def _build_sections(legion: CampaignState) -> list[JsonObject]:
    """Builds the embed's fields, leaving out any that would be empty."""
    sections = []
    if legion.mission:
        sections.append({"name": "Mission", "value": escape_line(legion.mission.goal, _MAX_GOAL_LENGTH)})

    names = {soldier.id: soldier.short_name for soldier in legion.characters}
    clocks = [f"{clock.name}: {clock.filled} of {clock.segments}" for clock in legion.clocks]
    attempts = [_describe_attempt(names[attempt.character], attempt) for attempt in legion.attempts]
    consequences = []
    for consequence in legion.consequences:
        consequences.append(f"{names[consequence.character]}, no. {consequence.id}: {describe_weights(consequence)}")

    lines_by_heading = {"Clocks": clocks, "Attempts": attempts, "Consequences": consequences}
    for heading, lines in lines_by_heading.items():
        if lines:
            sections.append({"name": heading, "value": _fit_lines(lines, _MAX_SECTION_LENGTH)})
    return sections


def _describe_attempt(soldier_name: str, attempt: OpenAttempt) -> str:
    terms = "not yet judged"
    if attempt.terms:
        terms = f"{attempt.terms.position}, {attempt.terms.effect}"
    description = f"{soldier_name}, {attempt.action.title()} ({terms})"
    if attempt.goal:
        description += f": {attempt.goal}"
    return description


def _describe_tracks(legion: CampaignState) -> str:
    tracks = asdict(legion.tracks)
    tracks["time"] = legion.time
    return " · ".join(f"{name.title()} {value}" for name, value in tracks.items())


def _fit_lines(lines: Sequence[str], max_length: int) -> str:
    """Escapes and joins as many lines as fit in `max_length`, and says how many more there are."""
    kept_lines: list[str] = []
    room = max_length
    for line in lines:
        escaped_line = escape_line(line, _MAX_LINE_LENGTH)
        room -= measure(escaped_line + "\n")
        if room < _ROOM_FOR_THE_COUNT:
            kept_lines.append(f"…and {len(lines) - len(kept_lines)} more")
            break
        kept_lines.append(escaped_line)
    return "\n".join(kept_lines)

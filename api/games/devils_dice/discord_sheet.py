"""Shows a session as a Discord embed. Its parts are cut so that it stays well under Discord's 6,000 characters."""

from api.discord.wire.replies import JsonObject
from api.discord.wire.text import escape_line
from domain.core.text.wording import unslugify
from domain.devils_dice.character import CONDITIONS, CONTACT_ROLES, MAX_RESONANCE, MAX_STAT, Attribute, Character
from schemas.devils_dice.session import SavedSession

EMBED_COLOUR = 0xB3202C
"""The red of the diner."""

_MAX_CONTRACTS = 4
_MAX_TITLE_LENGTH = 256
_MAX_NAME_LENGTH = 100
_MAX_TASK_LENGTH = 200
_MAX_PROMPT_LENGTH = 300


def build_sheet_embed(session: SavedSession, advice: str | None) -> JsonObject:
    """Builds the embed with Kassandra's sheet, or with the prologue's open question while she has no sheet yet."""
    embed: JsonObject = {"color": EMBED_COLOUR}
    if advice:
        embed["footer"] = {"text": advice}

    kassandra = session.character
    if kassandra is None:
        embed["title"] = "The prologue"
        embed["description"] = ""
        if session.prologue:
            embed["description"] = session.prologue.prompt
        return embed

    fields = [_build_attribute_field(kassandra, attribute) for attribute in CONDITIONS]
    lines_by_heading = {
        "Contacts": _describe_contacts(kassandra),
        "Open contracts": _describe_open_contracts(session),
        "Now": _describe_situation(session),
    }
    for heading, lines in lines_by_heading.items():
        if lines:
            fields.append({"name": heading, "value": "\n".join(lines)})
    embed["title"] = escape_line(kassandra.name, _MAX_TITLE_LENGTH)
    embed["fields"] = fields
    return embed


def _build_attribute_field(kassandra: Character, attribute: Attribute) -> JsonObject:
    """Shows a rating as filled and empty dots, then as a number, and then by its condition if it has one."""
    rating = kassandra[attribute]
    max_rating = MAX_STAT
    if attribute == "resonance":
        max_rating = MAX_RESONANCE
    dots = "●" * rating + "○" * (max_rating - rating)

    text = f"{dots} {rating}"
    condition = kassandra.get_condition(attribute)
    if condition:
        text += f" {unslugify(condition)}"
    return {"name": attribute.title(), "value": text, "inline": True}


def _describe_contacts(kassandra: Character) -> list[str]:
    lines = []
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        line = f"{role.title()}: {escape_line(contact.name, _MAX_NAME_LENGTH)}"
        if contact.lost:
            line += " (lost)"
        lines.append(line)
    return lines


def _describe_open_contracts(session: SavedSession) -> list[str]:
    """Returns a line for each of the latest open contracts, after one that counts any older ones."""
    open_contracts = [contract for contract in session.contracts if contract.status == "open"]
    lines = []
    if len(open_contracts) > _MAX_CONTRACTS:
        lines.append(f"…and {len(open_contracts) - _MAX_CONTRACTS} older")
    for contract in open_contracts[-_MAX_CONTRACTS:]:
        lines.append(f"• {escape_line(contract.task, _MAX_TASK_LENGTH)}")
    return lines


def _describe_situation(session: SavedSession) -> list[str]:
    """Returns a line for each of the fight, the bonus die, the open choice and the ending, where there is one."""
    lines = []
    if session.foe:
        foe_name = "a foe"
        if session.foe.name:
            foe_name = escape_line(session.foe.name, _MAX_NAME_LENGTH)
        lines.append(f"Fighting {foe_name}: {session.foe.rank}, {session.foe.harm} harm")
    if session.bonus:
        roll = "the next roll"
        if session.bonus.only_for:
            roll = unslugify(session.bonus.only_for)
        lines.append(f"+1 die on {roll}")
    if session.pending:
        lines.append(escape_line(session.pending.prompt, _MAX_PROMPT_LENGTH))
    if session.ending:
        outcome = "one move left"
        if session.ending.outcome:
            outcome = unslugify(session.ending.outcome)
        lines.append(f"The ending: {outcome}")
    return lines

"""A session as an embed. Its parts are cut so that the longest stays well under Discord's 6,000."""

from typing import Any

from api.discord.replies import DINER_RED, line
from domain.core.wording import spoken
from domain.devils_dice.character import CONDITIONS, CONTACT_ROLES, RESONANCE_SPAN, STAT_SPAN
from schemas.devils_dice.session import SavedSession, Sheet

_MOST_CONTRACTS = 4


def sheet_of(session: SavedSession, advice: str | None) -> dict[str, Any]:
    embed: dict[str, Any] = {"color": DINER_RED, **({"footer": {"text": advice}} if advice else {})}
    if session.character is None:
        return embed | {"title": "The prologue", "description": session.prologue.prompt if session.prologue else ""}
    sections = {"Contacts": _contacts(session.character), "Open contracts": _contracts(session), "Now": _now(session)}
    fields = [{"name": name, "value": "\n".join(lines)} for name, lines in sections.items() if lines]
    return embed | {"title": line(session.character.name, 256), "fields": [*_ratings(session.character), *fields]}


def _ratings(kassandra: Sheet) -> list[dict[str, Any]]:
    fields = []
    for attribute in CONDITIONS:
        rating, top = kassandra[attribute], (RESONANCE_SPAN if attribute == "resonance" else STAT_SPAN)[-1]
        value = f"{'●' * rating}{'○' * (top - rating)} {rating} {spoken(kassandra.condition(attribute) or '')}"
        fields.append({"name": attribute.title(), "value": value.strip(), "inline": True})
    return fields


def _contacts(kassandra: Sheet) -> list[str]:
    contacts = {role: kassandra.contacts[role] for role in CONTACT_ROLES}
    return [f"{role.title()}: {line(each.name, 100)}{' (lost)' * each.lost}" for role, each in contacts.items()]


def _contracts(session: SavedSession) -> list[str]:
    tasks = [f"• {line(each.task, 200)}" for each in session.contracts if each.status == "open"]
    older = len(tasks) - _MOST_CONTRACTS
    return [f"…and {older} older", *tasks[older:]] if older > 0 else tasks


def _now(session: SavedSession) -> list[str]:
    foe, bonus, pending, ending = session.foe, session.bonus, session.pending, session.ending
    lines = [
        foe and f"Fighting {line(foe.name or 'a foe', 100)}: {foe.rank}, {foe.harm} harm",
        bonus and f"+1 die on {spoken(bonus.only_for or 'the next roll')}",
        pending and line(pending.prompt, 300),
        ending and f"The ending: {spoken(ending.outcome or 'one move left')}",
    ]
    return [each for each in lines if isinstance(each, str)]

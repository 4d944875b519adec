"""Writes the parts of a session's journal and recap that come from its state, and not from its log."""

from domain.core.game import CastMember, JournalFrame, Standing
from domain.core.text.markdown import format_inline
from domain.core.text.wording import add_full_stop, clip
from domain.devils_dice.catalogue import TITLES
from domain.devils_dice.character import ATTRIBUTES, CONTACT_ROLES, Character, Contact, ContactRole
from domain.devils_dice.pending import SEQUEL_ADVICE, find_pending
from domain.devils_dice.prologue import find_open_question
from domain.devils_dice.state import Fate, SessionState

_SCENE = "*The Crossroads 24/7 Cafe, some time after midnight. The Devil is buying, and the dice are on the table.*"
_CREDIT = ("---", "*Played with* Kassandra King: Devil's Dice, *by Michael Elliott.*")
_FIRST_STEP = "It begins with a job: Sign a Contract."
_LAST_WORDS: dict[Fate | None, str] = {
    None: "She has one move left.",
    "soul-regained": "She won back her soul.",
    "regained-at-a-cost": "She won back her soul, at a cost.",
    "soul-lost": "The Devil kept her soul.",
}
_LAST_CASES: dict[Fate | None, str] = {
    None: "Her last case was left unfinished, with her soul still on the table.",
    "soul-regained": "Her last case ended when she won back her soul.",
    "regained-at-a-cost": "Her last case ended when she won back her soul, at a cost.",
    "soul-lost": "Her last case ended when the Devil kept her soul.",
}


def build_full_frame(session: SessionState) -> JournalFrame:
    """Builds the Markdown that the full journal opens and closes with."""
    kassandra = session.character
    if kassandra is None:
        return _build_prologue_frame(session)
    opening = [*_set_the_scene(session), *_write_portrait(kassandra), _write_contact_list(kassandra)]
    opening.append("## What she remembers")
    ending = []
    if session.ending:
        ending = ["## The ending", _LAST_WORDS[session.ending.outcome]]
    closing = ["## Where things stand", " · ".join(_describe_ratings(kassandra)), _write_contract_list(session)]
    return JournalFrame(opening=opening, ending=ending, closing=closing, credit=_CREDIT)


def build_story_frame(session: SessionState) -> JournalFrame:
    """Builds the Markdown that the story journal opens and closes with. It has no numbers, and gives nothing away."""
    if session.character is None:
        return _build_prologue_frame(session)
    opening = [*_set_the_scene(session), *_write_portrait(session.character), "---"]
    ending = []
    if session.phase == "ended":
        ending.append("*The end.*")
    contacts = _list_contacts(session.character)
    return JournalFrame(opening=opening, ending=ending, cast_heading="Contacts", cast=contacts, credit=_CREDIT)


def build_standing(session: SessionState) -> Standing:
    """Describes where the session stands, in lines of plain text for the recap and the short way."""
    question = find_open_question(session)
    if question:
        answers = [answer.text for answer in session.engine.answers]
        return Standing(sheet=answers, pending=[f"The Devil asks: “{question.prompt}”"])
    return Standing(
        sheet=_describe_sheet(session),
        at_stake=_describe_open_contracts(session),
        pending=_describe_next_step(session),
        background=_describe_background(session.kassandra),
        portrait=_describe_in_full(session.kassandra),
        previously=describe_last_case(session),
    )


def describe_last_case(session: SessionState) -> str | None:
    """Says how the case before this one ended, if this is a sequel."""
    if session.engine.last_case is None:
        return None
    return _LAST_CASES[session.engine.last_case.fate]


def _set_the_scene(session: SessionState) -> list[str]:
    last_case = describe_last_case(session)
    if last_case:
        return [f"*{last_case}*", _SCENE]
    return [_SCENE]


def _list_contacts(kassandra: Character) -> list[CastMember]:
    members = []
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        remark = f"my {_describe_role(role, contact)}"
        members.append(CastMember(name=contact.name, remark=remark, description=contact.description))
    return members


def _build_prologue_frame(session: SessionState) -> JournalFrame:
    answers = [format_inline(answer.text) for answer in session.engine.answers]
    return JournalFrame(opening=[_SCENE, *answers], credit=_CREDIT)


def _write_portrait(kassandra: Character) -> list[str]:
    return [
        f"## {format_inline(kassandra.name)}",
        f"**Who I am.** {format_inline(kassandra.identity)}",
        f"**What went wrong.** {format_inline(kassandra.incident)}",
        f"**Where I sleep.** {format_inline(kassandra.home)}",
    ]


def _write_contact_list(kassandra: Character) -> str:
    items = []
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        name = format_inline(contact.name)
        description = format_inline(contact.description)
        items.append(f"- **My {_describe_role(role, contact)}:** {name}. {description}")
    return "\n".join(items)


def _write_contract_list(session: SessionState) -> str:
    return "\n".join(
        f"- **Contract, {contract.status}:** {format_inline(contract.task)}" for contract in session.contracts
    )


def _describe_role(role: ContactRole, contact: Contact, if_lost: str = "lost") -> str:
    if contact.lost:
        return f"{role}, {if_lost}"
    return role


def _describe_ratings(kassandra: Character) -> list[str]:
    return [kassandra.describe_rating(attribute) for attribute in ATTRIBUTES]


def _describe_sheet(session: SessionState) -> list[str]:
    """Describes her ratings, and any foe or bonus."""
    lines = [", ".join(_describe_ratings(session.kassandra)) + "."]
    if session.foe:
        name = session.foe.name or "a foe"
        lines.append(f"Fighting {clip(name, 100)} ({session.foe.rank}).")
    if session.bonus and session.bonus.only_for:
        lines.append(f"+1 die on {TITLES[session.bonus.only_for]}.")
    elif session.bonus:
        lines.append("+1 die on the next roll.")
    return lines


def _describe_open_contracts(session: SessionState) -> list[str]:
    """Describes the contracts that are still at stake, with the newest first."""
    if session.phase == "ended":
        return []
    open_contracts = [contract for contract in session.contracts if contract.status == "open"]
    return [f"Contract {contract.id}: {add_full_stop(contract.task)}" for contract in reversed(open_contracts)]


def _describe_next_step(session: SessionState) -> list[str]:
    """Describes what the story is waiting for, or how it ended."""
    if session.ending:
        lines = [f"Why she made the deal: {add_full_stop(session.ending.reason)}", _LAST_WORDS[session.ending.outcome]]
        if session.phase == "ended":
            lines.append(SEQUEL_ADVICE)
        return lines
    if session.phase == "reckoning":
        return ["The memories have run out. Say why she made the deal."]
    pending = find_pending(session)
    if pending and pending.kind == "choice":
        return [f"{TITLES[pending.move]}. {pending.prompt}"]
    if pending:
        return [pending.prompt]
    if session.has_signed_a_contract():
        return []
    if session.opening:
        return [f"The place: {session.opening.place}. The job: {session.opening.job}. {_FIRST_STEP}"]
    if session.contracts:
        return []
    return [_FIRST_STEP]


def _describe_background(kassandra: Character) -> list[str]:
    """Says briefly who she is and whom she knows."""
    contacts = []
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        contacts.append(f"{clip(contact.name, 40)} ({_describe_role(role, contact)})")
    return [f"{clip(kassandra.name, 60)}: “{kassandra.identity}”", f"Contacts: {', '.join(contacts)}."]


def _describe_in_full(kassandra: Character) -> list[str]:
    """Says in full who she is and whom she knows, for whoever narrates the story."""
    lines = [
        f"Who {kassandra.name} is: {kassandra.identity}",
        f"Why she went to the Devil: {kassandra.incident}",
        f"Her home: {kassandra.home}",
    ]
    for role in CONTACT_ROLES:
        contact = kassandra.contacts[role]
        lines.append(f"Her {_describe_role(role, contact, if_lost='now lost')}, {contact.name}: {contact.description}")
    return lines

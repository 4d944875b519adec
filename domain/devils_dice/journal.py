"""How a session's journal opens and closes, and what its recap says of where it stands."""

from domain.core.game import JournalFrame, Standing
from domain.core.markdown import inline
from domain.core.wording import clip, sentences, spoken, stopped
from domain.devils_dice.character import CONDITIONS, CONTACT_ROLES, Character
from domain.devils_dice.menu import name_of
from domain.devils_dice.pending import pending_in
from domain.devils_dice.prologue import open_question
from domain.devils_dice.state import Fate, SessionState

_SCENE = "*The Crossroads 24/7 Cafe, some time after midnight. The Devil is buying, and the dice are on the table.*"
_CREDIT = "*Played with* Kassandra King: Devil's Dice, *by Michael Elliott.*"
_LAST_WORDS: dict[Fate | None, str] = {
    None: "She has one move left.",
    "soul-regained": "She won back her soul.",
    "regained-at-a-cost": "She won back her soul, at a cost.",
    "soul-lost": "The Devil kept her soul.",
}


def frame_of(session: SessionState) -> JournalFrame:
    if session.character is None:
        answers = [inline(answer.text) for answer in session.engine.answers]
        return JournalFrame([_SCENE, *answers], [], ["---", _CREDIT])
    closing = [*_ending(session), "## Where things stand", _ratings(session.character), _contracts(session)]
    return JournalFrame([_SCENE, *_portrait(session.character), "## What she remembers"], closing, ["---", _CREDIT])


def story_frame_of(session: SessionState) -> JournalFrame:
    if session.character is None:
        return frame_of(session)
    *portrait, _ = _portrait(session.character)
    return JournalFrame(
        [_SCENE, *portrait, "---"], ["*The end.*"] if session.phase == "ended" else [], ["---", _CREDIT]
    )


def standing_of(session: SessionState) -> Standing:
    if question := open_question(session):
        return Standing(
            [answer.text for answer in session.engine.answers], (), [f"The Devil asks: “{question.prompt}”"]
        )
    kassandra, foe, bonus = session.kassandra, session.foe, session.bonus
    contacts = {role: kassandra.contacts[role] for role in CONTACT_ROLES}
    known = [f"{clip(each.name, 40)} ({role}{', lost' * each.lost})" for role, each in contacts.items()]
    sheet = [
        f"{_ratings(kassandra, ', ')}.",
        foe and f"Fighting {clip(foe.name or 'a foe', 100)} ({foe.rank}).",
        bonus and f"+1 die on {name_of(bonus.only_for) if bonus.only_for else 'the next roll'}.",
    ]
    background = [f"{clip(kassandra.name, 60)}: “{kassandra.identity}”", f"Contacts: {', '.join(known)}."]
    jobs = [
        f"Contract {each.id}: {stopped(each.task)}" for each in reversed(session.contracts) if each.status == "open"
    ]
    return Standing(
        [line for line in sheet if isinstance(line, str)],
        [] if session.phase == "ended" else jobs,
        _waiting_for(session),
        background,
        _who_she_is(kassandra),
    )


def _who_she_is(kassandra: Character) -> list[str]:
    contacts = {role: kassandra.contacts[role] for role in CONTACT_ROLES}
    return [
        f"Who {kassandra.name} is: {kassandra.identity}",
        f"Why she went to the Devil: {kassandra.incident}",
        f"Her home: {kassandra.home}",
        *(f"Her {role}{', now lost' * each.lost}, {each.name}: {each.description}" for role, each in contacts.items()),
    ]


def _waiting_for(session: SessionState) -> list[str]:
    if session.ending:
        return [f"Why she made the deal: {stopped(session.ending.reason)}", _LAST_WORDS[session.ending.outcome]]
    if session.phase == "reckoning":
        return ["The memories have run out. Say why she made the deal."]
    if pending := pending_in(session):
        return [f"{name_of(pending.move)}. {pending.prompt}" if pending.kind == "choice" else pending.prompt]
    if session.contracts:
        return []
    scene = f"The place: {session.opening.place}. The job: {session.opening.job}." if session.opening else None
    return [sentences(scene, "It begins with a job: Sign a Contract.")]


def _portrait(kassandra: Character) -> list[str]:
    contacts = [(role, kassandra.contacts[role]) for role in CONTACT_ROLES]
    return [
        f"## {inline(kassandra.name)}",
        f"**Who I am.** {inline(kassandra.identity)}",
        f"**What went wrong.** {inline(kassandra.incident)}",
        f"**Where I sleep.** {inline(kassandra.home)}",
        "\n".join(
            f"- **My {role}{', lost' if each.lost else ''}:** {inline(each.name)}. {inline(each.description)}"
            for role, each in contacts
        ),
    ]


def _ending(session: SessionState) -> list[str]:
    return ["## The ending", _LAST_WORDS[session.ending.outcome]] if session.ending else []


def _ratings(kassandra: Character, between: str = " · ") -> str:
    conditions = {attribute: kassandra.condition(attribute) for attribute in CONDITIONS}
    return between.join(
        f"{attribute.title()} {kassandra[attribute]}" + (f" ({spoken(condition)})" if condition else "")
        for attribute, condition in conditions.items()
    )


def _contracts(session: SessionState) -> str:
    return "\n".join(f"- **Contract, {contract.status}:** {inline(contract.task)}" for contract in session.contracts)

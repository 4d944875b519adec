"""What the player may simply declare. The referee logs it and does not police it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.devils_dice.character import CONTACT_ROLES, Character, ContactRole, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import may_end_fight, may_waive, out_of_phase, pending_in, prompt_after, refusal
from domain.devils_dice.story import ContractStatus, Story
from domain.errors import NotFound, Refused
from domain.game import Result
from domain.log import Telling
from domain.wording import clip, sentences, stopped


def end_fight(story: Story) -> Result[Story]:
    if story.phase == "play" and story.foe is None:
        raise Refused("no-fight", "No fight is on. One starts with Get Bloody.")
    if not may_end_fight(story):
        raise refusal(story)
    told = "The fight is over: you got away, or talked them down."
    return _declared(story, replace(story, foe=None), told, Telling(beats=("end-fight",)))


def waive(story: Story) -> Result[Story]:
    pending = pending_in(story)
    if pending is None:
        raise Refused("nothing-to-waive", "Nothing is pending, so there is nothing to waive.")
    if not may_waive(pending):
        raise Refused("nothing-to-waive", "A crisis cannot be waived. Play it, or edit the sheet.")
    name = MOVES[pending.move].name
    told = f"Waived: {f'the choice from {name}' if pending.kind == 'choice' else name}. The Devil makes a note."
    return _declared(story, story.noting(choice=None, debt=None), told)


def edit_character(
    story: Story, fields: Mapping[str, Any], contacts: Mapping[ContactRole, Mapping[str, Any]]
) -> Result[Story]:
    _require_unfinished(story)
    before = story.kassandra
    after = replace(before, **fields)
    for role, changed in contacts.items():
        after = after.with_contact(role, **changed)
    overflow = story.engine.overflow and after.resonance >= before.resonance
    changes = sentences(ratings_told(before, after), *_names_told(before, after))
    told = f"The sheet is edited: {changes}" if changes else None
    return _declared(story, replace(story, character=after).noting(overflow=overflow), told)


def edit_contract(story: Story, number: int, status: ContractStatus | None, task: str | None) -> Result[Story]:
    old = next((contract for contract in story.contracts if contract.id == number), None)
    if old is None:
        raise NotFound("not-found", f"There is no contract {number}. The session's `contracts` lists them.")
    _require_unfinished(story)
    new = replace(old, status=status or old.status, task=task or old.task)
    contracts = tuple(new if contract is old else contract for contract in story.contracts)
    what: str = "rewritten" if new.status == old.status else "reopened" if new.status == "open" else new.status
    what += " and rewritten" if new.status != old.status and new.task != old.task else ""
    told = None if new == old else f"Contract {what}: {stopped(new.task)}"
    telling = Telling(heading=f"Contract {what}", said=stopped(new.task), beats=(f"contract:{new.status}",))
    return _declared(story, replace(story, contracts=contracts), told, None if new.status == old.status else telling)


def _require_unfinished(story: Story) -> None:
    if story.phase == "ended":
        raise out_of_phase(story)


def _names_told(before: Character, after: Character) -> list[str]:
    told = [f"She now goes by {stopped(after.name)}"] if after.name != before.name else []
    told += [
        f"Her {field} is now: {stopped(clip(getattr(after, field), 120))}"
        for field in ("identity", "incident", "home")
        if getattr(after, field) != getattr(before, field)
    ]
    for role in CONTACT_ROLES:
        old, new = before.contacts[role], after.contacts[role]
        if old.lost != new.lost:
            told.append(f"Her {role} is {'lost' if new.lost else 'back'}.")
        if old.name != new.name:
            told.append(f"Her {role} is now {stopped(clip(new.name, 60))}")
        if old.description != new.description:
            told.append(f"Her {role} has a new description.")
    return told


def _declared(before: Story, after: Story, told: str | None, telling: Telling | None = None) -> Result[Story]:
    after = before if after == before else after.noting(bargain=None)
    summary = sentences(told or "Nothing changes.", prompt_after(after))
    return Result(
        after, SessionReport(summary=summary, brief=told, telling=telling or (Telling(toll=told) if told else None))
    )

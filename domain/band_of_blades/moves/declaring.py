"""Holds the steps of the order of action that say who rolls: declaring an attempt, joining it, and dropping it.

After a player declares, the game master judges (`judging.py`), and the player rolls (`attempt_roll.py`). Only the roll
is part of the story, so these steps have no `brief` and no phrases.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.choices import (
    build_push_choice,
    has_anyone_but,
    label_attempts,
    label_soldiers,
    put_last,
)
from domain.band_of_blades.forms.roll_inputs import (
    BENEFIT_LABELS,
    MEMBER_PUSHES,
    ActionInput,
    AttemptInput,
    CharacterInput,
    ask_for_member_push,
)
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.declarations import (
    Benefit,
    MemberPush,
    OpenAttempt,
    TeamMember,
)
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.results import make_sentence
from domain.band_of_blades.rolls.before_the_dice import Effort
from domain.band_of_blades.rolls.open_attempts import (
    build_step_result,
    name_attempt,
    require_leader,
    say_whose_turn,
)
from domain.band_of_blades.rolls.pools import require_fit_to_roll, require_free_to_roll
from domain.core.errors import RuleConflict
from domain.core.play.forms import Only
from domain.core.play.inputs import IDS, Ask
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import format_list


class Declare(CampaignMove, id="declare", title="Declare an action"):
    """Starts an attempt: says what a character wants, and which action they use. The game master then judges it."""

    conflicts = ["already-declared", "consequences-open", "unknown-character", "not-active"]
    fills = ("created_id",)
    example = {"character": 2, "action": "skirmish", "goal": "Hold the gate"}
    limits_from = OpenAttempt
    phrases = {}

    character: CharacterInput
    action: ActionInput
    goal: Annotated[str, Ask("Goal", typed=True, blank=False)]
    benefit: Annotated[
        Benefit | None,
        Ask(
            "As a setup, for",
            labels=BENEFIT_LABELS,
            about="This makes the attempt a setup. Unless it fails, it gives a later roll a safer `position` or 1 "
            "more `effect`.",
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        soldiers = [soldier for soldier in situation.rollers if situation.legion.find_attempt_of(soldier.id) is None]
        if soldiers:
            yield cls.offer(character=label_soldiers(soldiers))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        earlier = legion.find_attempt_of(soldier.id)
        if earlier is not None:
            raise RuleConflict(
                "already-declared",
                f"{soldier.short_name} has already declared an attempt. "
                f"{say_whose_turn(legion, earlier)} To declare another, drop that attempt first.",
            )
        require_free_to_roll(legion, soldier)
        after, attempt_id = legion.take_id("attempt")
        attempt = OpenAttempt(
            id=attempt_id, character=soldier.id, action=self.action, goal=self.goal, benefit=self.benefit
        )
        after = replace(after, attempts=(*after.attempts, attempt))

        summary = f"{soldier.short_name} will {self.action.title()}"
        if self.benefit:
            summary += f", as a setup for {self.benefit}"
        summary += f": {make_sentence(self.goal, 600)}"
        if soldier.footing:
            summary += f" They are on {soldier.footing} footing."
        return build_step_result(after, attempt, summary, created_id=attempt_id)


class Join(CampaignMove, id="join", title="Join an attempt"):
    """Joins an attempt, which makes it teamwork. Each member chooses their own push, and can join again to change
    it."""

    conflicts = [
        "unknown-attempt",
        "not-teamwork",
        "same-character",
        "incapacitated",
        "unknown-character",
        "not-active",
    ]
    example = {"attempt": 1, "character": 2}
    phrases = {}

    attempt: AttemptInput
    character: CharacterInput
    """The character with this id joins the team, and will roll beside its leader. A player may name only their own."""
    push: Annotated[
        tuple[MemberPush, ...],
        ask_for_member_push(
            "Each push costs the member 2 stress, which is paid at the roll. `die` adds a die to their pool, "
            "and `act` lets them roll despite level 3 harm."
        ),
    ] = ()

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        attempts = [
            attempt
            for attempt in legion.attempts
            if attempt.benefit is None and has_anyone_but(situation.own_soldiers, attempt.character)
        ]
        if not attempts:
            return
        leader_ids = {attempt.character for attempt in attempts}
        joiners = [soldier for soldier in situation.own_soldiers if leader_ids != {soldier.id}]
        joiners = put_last(joiners, attempts[0].character)
        yield cls.offer(
            "Join as a team",
            attempt=label_attempts(legion, attempts),
            character=label_soldiers(joiners),
            push=build_push_choice(legion, joiners, MEMBER_PUSHES),
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        attempt = legion.get_attempt(self.attempt)
        if attempt.benefit:
            raise RuleConflict(
                "not-teamwork", f"{name_attempt(legion, attempt)} is a setup, which is rolled alone. Assist instead."
            )
        if attempt.character == soldier.id:
            raise RuleConflict(
                "same-character", f"{soldier.short_name} leads that attempt, and does not need to join it."
            )
        require_fit_to_roll(soldier, Effort(character=soldier.id, push=self.push))

        members = {member.character: member for member in attempt.members}
        members[soldier.id] = TeamMember(character=soldier.id, push=self.push)
        attempt = replace(attempt, members=tuple(members.values()))
        if attempt.terms is not None:
            # A new seq makes a roll stale if its leader has not seen who joined.
            attempt = replace(attempt, terms=replace(attempt.terms, seq=turn.seq))

        summary = f"{soldier.short_name} joins {name_attempt(legion, attempt)}"
        if self.push:
            summary += f", pushing for {format_list(self.push)}"
        return build_step_result(legion.update_attempt(attempt), attempt, f"{summary}.")


class Drop(CampaignMove, id="drop", title="Drop an attempt"):
    """Calls an attempt off, or takes one member out of it. Nothing is paid."""

    conflicts = ["unknown-attempt", "not-a-member", "unknown-character", "not-active"]
    example = {"attempt": 1}
    phrases = {}

    attempt: AttemptInput
    character: Annotated[
        int | None,
        Ask(
            "Only this member",
            IDS,
            about="Only the member with this id leaves the team. Leave it out, or name the leader, to call off the "
            "whole attempt.",
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        led_attempts = []
        joined_attempts = []
        members = []
        for attempt in legion.attempts:
            is_leader = situation.caller.acts_for(attempt.character)
            if is_leader:
                led_attempts.append(attempt)
            for member in attempt.members:
                if is_leader or situation.caller.acts_for(member.character):
                    joined_attempts.append(attempt)
                    members.append(legion.get_active_soldier(member.character))
        if led_attempts or joined_attempts:
            yield cls.offer(
                "Drop an attempt, or drop out",
                attempt=label_attempts(legion, led_attempts + joined_attempts),
                character=Only(label_soldiers(members), required=not led_attempts),
            )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        attempt = legion.get_attempt(self.attempt)
        if self.character is None or self.character == attempt.character:
            require_leader(legion, turn.caller, attempt)
            summary = f"{name_attempt(legion, attempt)} is called off. Nothing is paid."
            return Result(legion.end_attempt_of(attempt.character), CampaignReport(summary=summary))

        if not turn.caller.acts_for(self.character):
            require_leader(legion, turn.caller, attempt)
        soldier = legion.get_soldier(self.character)
        members = tuple(member for member in attempt.members if member.character != soldier.id)
        if members == attempt.members:
            raise RuleConflict("not-a-member", f"{soldier.short_name} has not joined that attempt.")
        attempt = replace(attempt, members=members)
        summary = f"{soldier.short_name} drops out of {name_attempt(legion, attempt)}."
        return build_step_result(legion.update_attempt(attempt), attempt, summary)

"""The crisis Heart to Heart, in which a contact mends an attribute that has hit 0."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Annotated

from domain.core.chance.rolls import Outcome
from domain.core.errors import RuleConflict
from domain.core.play.forms import Narrowing, Only
from domain.core.play.inputs import Ask
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import format_list, join_sentences
from domain.devils_dice.character import MAX_STAT, MENDED_BY, STATS, Character, Mendable, Stat, describe_rating_changes
from domain.devils_dice.choices import Choice, ChoiceOption
from domain.devils_dice.moves.crises.base import RolledCrisis
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_crisis_pool
from domain.devils_dice.state import OpenChoice, SessionState

_MENDED_RATINGS: dict[Outcome, int] = {"failure": 3, "mixed": 2, "success": 3, "critical": 3}

_ACCEPT = ChoiceOption(
    id="accept", label="Take what they offer", summary="You take what you're given, and owe nothing."
)


def _build_promise(attribute: Mendable) -> ChoiceOption:
    return ChoiceOption(
        id="sign-contract",
        label=f"Promise them a job ({attribute.title()} to 3)",
        summary="You promise them a favour, and they do the thing properly.",
        shifts={attribute: MAX_STAT},
        promises_contract=True,
    )


def _build_raise(first: Stat, second: Stat) -> ChoiceOption:
    return ChoiceOption(
        id=f"raise-{first}-and-{second}",
        label=f"+1 {first.title()} and +1 {second.title()}",
        summary="You wake up almost human.",
        shifts={first: 1, second: 1},
        shared_beat="night-out",
    )


_PROMISES = {attribute: _build_promise(attribute) for attribute in MENDED_BY}


class _FavourChoice(Choice):
    """The choice between taking the help that is offered and promising a contract to be mended in full."""

    def list_options(self, session: SessionState, open_choice: OpenChoice, amount: int) -> list[ChoiceOption]:
        if open_choice.attribute is None or not session.has_room_for_contract():
            return [_ACCEPT]
        return [_ACCEPT, _PROMISES[open_choice.attribute]]


class _NightOutChoice(Choice):
    """The choice of two attributes to raise, besides the one that was mended."""

    def list_options(self, session: SessionState, open_choice: OpenChoice, amount: int) -> list[ChoiceOption]:
        return [option for option in self.options if open_choice.attribute not in option.shifts]


_CHOICES_BY_OUTCOME: dict[Outcome, Choice] = {
    "mixed": _FavourChoice(
        kind="favour",
        prompt="Take what they offer, or sign a contract with them to get back to 3.",
        options=(_ACCEPT, *_PROMISES.values()),
    ),
    "critical": _NightOutChoice(
        kind="night-out",
        prompt="Choose two more attributes to raise by 1.",
        options=tuple(_build_raise(first, second) for first, second in combinations(STATS, 2)),
    ),
}


class HeartToHeart(RolledCrisis, id="heart-to-heart", title="Heart to Heart"):
    """Health, soul or gear has hit 0. Turn up at your contact's door, whatever the hour."""

    meanings = {
        "failure": "they help you one last time, and then the door closes for good.",
        "mixed": "they help, through gritted teeth.",
        "success": "they take one look at you and help, no questions asked.",
        "critical": "they help, and it turns into the best night you've had in years.",
    }
    pool = build_crisis_pool(health=(0, 1), soul=(0, 2), gear=(3, 3), vices=(3, 3))
    choices = tuple(_CHOICES_BY_OUTCOME.values())
    waits_for_fight = True
    phrases = {
        "heart-to-heart:failure": [
            "I turn to {who} once too often. I get my help, and then the door closes for good.",
            "There is help from {who}, and a goodbye that means it.",
        ],
        "heart-to-heart:mixed": [
            "I turn to {who}, and get help through gritted teeth.",
            "I get some of what I need from {who}, and no warmth with it.",
            "It is a bad time to call on {who}, and I hear about it.",
        ],
        "heart-to-heart:success": [
            "I turn to {who}, and get help with no questions asked.",
            "I can count on {who}, and this time I do.",
            "A while with {who}, and I can stand up straight again.",
        ],
        "heart-to-heart:critical": [
            "I turn to {who} for help, and it does me more good than anything has in years.",
            "I only meant to stop by for a minute. I am in no hurry to leave {who}.",
        ],
        "accept": [
            "I take what I'm given, and owe nothing.",
            "It will have to do.",
        ],
        "sign-contract": [
            "I promise a favour, and they do the thing properly.",
            "I offer to make it up to them, and they have just the thing in mind.",
        ],
        "night-out": [
            "I feel almost human.",
        ],
    }

    attribute: Annotated[
        Mendable | None,
        Ask(
            "What needs mending",
            about="Her contact restores this attribute, which must be at 0. By default it is the first of health, "
            "soul and gear that is.",
        ),
    ] = None

    @classmethod
    def explain_why_due(cls, session: SessionState) -> str | None:
        kassandra = session.kassandra
        for attribute in kassandra.list_empty_attributes():
            if session.has_help_with(attribute):
                contact = kassandra.contacts[MENDED_BY[attribute]]
                when = "once you are out of this fight" if session.foe else "now"
                return f"Your {attribute} is at 0: you need a Heart to Heart ({contact.name}), {when}."
        return None

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        empty_attributes = session.kassandra.list_empty_attributes()
        labels = {}
        for attribute in empty_attributes:
            contact = session.kassandra.contacts[MENDED_BY[attribute]]
            labels[attribute] = f"{attribute.title()}: {contact.name}"
        return {"attribute": Only(labels, default=empty_attributes[0])}

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        before = session.kassandra
        attribute = self._choose_attribute(before)
        role = MENDED_BY[attribute]
        session, roll = self.roll(session, turn.dice)

        contact = replace(before.contacts[role], lost=roll.outcome == "failure")
        after = before.with_rating(attribute, _MENDED_RATINGS[roll.outcome]).with_contact(role, contact)
        session = replace(session, character=after)
        choice = _CHOICES_BY_OUTCOME.get(roll.outcome)
        if choice:
            session = session.with_engine(choice=OpenChoice(kind=choice.kind, seq=turn.seq, attribute=attribute))

        toll = describe_rating_changes(before, after)
        meaning = join_sentences(self.meanings[roll.outcome], toll)
        report = self.build_report(session, roll, meaning, who=contact.name, thread=turn.seq, toll=toll)
        return Result(session, report, understood={"attribute": attribute})

    def _choose_attribute(self, kassandra: Character) -> Mendable:
        """Returns the attribute to mend, which must be at 0."""
        empty_attributes = kassandra.list_empty_attributes()
        if self.attribute is None:
            return empty_attributes[0]
        if self.attribute not in empty_attributes:
            raise RuleConflict(
                "not-due", f"Her {self.attribute} is not at 0. Name {format_list(empty_attributes, 'or')}."
            )
        return self.attribute

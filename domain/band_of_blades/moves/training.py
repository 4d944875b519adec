"""Holds the moves that use a soldier's specialist action, and that spend their xp."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.forms.choices import label_soldiers
from domain.band_of_blades.forms.roll_inputs import ActionInput, CharacterInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.marks import add_xp
from domain.band_of_blades.legion.soldier import ATTRIBUTES, ActionName, Soldier, SpecialistAction, get_attribute_of
from domain.band_of_blades.legion.specialists import count_uses_left, mark_a_use, require_a_use
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.results import build_result, make_sentence
from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.play.moves import ask_for_words
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import join_sentences

_XP_FOR_A_DOT = 6
_MOST_DOTS = 3
"""The highest rating that xp can buy."""
_EFFECTS_OF_A_USE: dict[SpecialistAction, str] = {
    "channels": "a favour called in earlier supplies one thing for this mission",
    "scrounge": "they find shelter, or one load of supplies for the squad",
    "weave": "the table says what the magic does",
}


class UseSpecialist(CampaignMove, id="use-specialist", title="Use a specialist action"):
    """Marks one use of a specialist action, and changes no roll. To boost a roll, send `specialist` with the roll."""

    conflicts = ["no-specialist", "no-uses", "unknown-character", "not-active"]
    example = {"character": 1}
    phrases = {}

    character: CharacterInput
    text: Annotated[
        str | None,
        ask_for_words(
            "How", blank=True, about="Tell how the character uses the action. The summary and the journal include it."
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        specialists = [soldier for soldier in situation.own_soldiers if count_uses_left(soldier)]
        if specialists:
            yield cls.offer(character=label_soldiers(specialists))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        specialist = require_a_use(soldier)
        after = legion.update_soldier(mark_a_use(soldier))

        use = f"{specialist.action.title()} ({specialist.used + 1} of {specialist.rating})"
        effect = _EFFECTS_OF_A_USE.get(specialist.action, "it is marked, and changes no roll")
        description = f"{soldier.short_name} uses {use}: {effect}."
        own_words = make_sentence(self.text)
        if own_words is None:
            telling = Telling(toll=description, upshot=f"{soldier.short_name}'s training told.")
        else:
            telling = Telling(toll=description, said=own_words)
        return build_result(legion, after, join_sentences(description, own_words), telling)


class Improve(CampaignMove, id="improve", title="Improve an action"):
    """Spends 6 xp to add a dot to an action, up to 3 dots. The attribute's own xp is spent before free xp."""

    conflicts = ["no-xp", "rating-full", "unknown-character", "not-active"]
    example = {"character": 1, "action": "shoot"}
    phrases = {}

    character: CharacterInput
    action: ActionInput
    """The character's rating in this action goes up by 1. It must be below 3."""

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        learners = []
        actions = []
        for soldier in situation.own_soldiers:
            improvable_actions = _list_improvable_actions(soldier)
            if improvable_actions:
                learners.append(soldier)
                actions.extend(improvable_actions)
        if learners:
            yield cls.offer("Improve an action, for 6 xp", character=label_soldiers(learners), action=actions)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        rating = soldier.get_rating(self.action)
        if rating >= _MOST_DOTS:
            raise RuleConflict(
                "rating-full",
                f"{soldier.short_name}'s {self.action.title()} is at {rating}, and xp cannot raise an action above "
                f"{_MOST_DOTS}.",
            )
        attribute = get_attribute_of(self.action)
        attribute_xp = min(soldier.xp.by_track[attribute], _XP_FOR_A_DOT)
        if self.action not in _list_improvable_actions(soldier):
            usable_xp = attribute_xp + soldier.xp.free
            raise RuleConflict(
                "no-xp",
                f"A new dot costs {_XP_FOR_A_DOT} xp. "
                f"{soldier.short_name} has {usable_xp}, counting both {attribute} xp and free xp.",
            )
        free_xp = _XP_FOR_A_DOT - attribute_xp
        soldier = add_xp(soldier, attribute, -attribute_xp)
        soldier = add_xp(soldier, "free", -free_xp)
        soldier = replace(soldier, actions={**soldier.actions, self.action: rating + 1})
        summary = f"{soldier.short_name} improves {self.action.title()} to {rating + 1}."
        return build_result(legion, legion.update_soldier(soldier), summary)


def _list_improvable_actions(soldier: Soldier) -> list[ActionName]:
    """Returns the actions that a soldier has the xp to raise, and that xp can raise further."""
    if soldier.xp.total < _XP_FOR_A_DOT:
        return []
    improvable_actions: list[ActionName] = []
    for attribute, actions in ATTRIBUTES.items():
        if soldier.xp.by_track[attribute] + soldier.xp.free >= _XP_FOR_A_DOT:
            improvable_actions.extend(action for action in actions if soldier.get_rating(action) < _MOST_DOTS)
    return improvable_actions

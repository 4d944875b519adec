"""Holds the moves that come before a consequence lands: resisting it, marking armor, and taking it for someone else."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.choices import (
    build_specialist_choice,
    has_anyone_but,
    label_consequences,
    label_soldiers,
    put_last,
)
from domain.band_of_blades.forms.roll_inputs import BonusDiceInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.helping import list_fit_to_help, require_fit_to_help
from domain.band_of_blades.legion.marks import add_stress
from domain.band_of_blades.legion.numbered import find_by_id, get_named_in_body
from domain.band_of_blades.legion.soldier import AttributeName
from domain.band_of_blades.legion.specialists import GRIT_DICE, get_ready_action, mark_a_use
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import build_result, complete_telling
from domain.band_of_blades.rolls.consequences import (
    can_be_reduced,
    get_own_consequence,
    may_resist,
    may_use_armor,
    reduce_consequence,
)
from domain.band_of_blades.rolls.resisting import (
    build_resistance_pool,
    compute_resistance_stress,
    describe_resistance_cost,
)
from domain.band_of_blades.rolls.summaries import describe_consequence, describe_pool_and_dice
from domain.core.chance.rolls import describe_faces, roll_pool
from domain.core.errors import Forbidden, RuleConflict
from domain.core.history.log import Telling
from domain.core.play.inputs import IDS, Ask
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import join_sentences

_ConsequenceInput = Annotated[
    int, Ask("Consequence", IDS, about="Send the id of one of the campaign's open `consequences`.")
]


class Resist(Rolling, CampaignMove, id="resist", title="Resist a consequence"):
    """Reduces a consequence, and rolls for the stress that it costs. That is 6 minus the kept die. A critical is free,
    and clears 1 stress."""

    conflicts = [
        "unknown-consequence",
        "already-resisted",
        "already-armored",
        "nothing-to-reduce",
        "no-specialist",
        "no-uses",
        "no-help",
        "not-active",
    ]
    fills = ("roll",)
    example = {"consequence": 1, "attribute": "prowess"}
    form_order = ("consequence", "attribute", "specialist")
    advanced = ("bonus_dice", "by")
    phrases = {
        "resist": [
            "{Who} fought back against it.",
            "{Who} resisted the worst of it.",
            "{Who} fought it off, in part.",
        ],
    }

    consequence: _ConsequenceInput
    attribute: Annotated[
        AttributeName,
        Ask(
            "Attribute",
            about="The character rolls as many dice as their rating in this attribute. The dice decide only the "
            "stress, since resisting always works.",
        ),
    ]
    bonus_dice: BonusDiceInput = 0
    specialist: Annotated[
        bool,
        Ask(
            "Use Grit", about="If true, the character spends a use of the specialist action `grit`, which adds 2 dice."
        ),
    ] = False
    by: Annotated[
        int,
        Ask(
            "Reduce it by",
            range(1, 21),
            about="The consequence's harm, severity and corruption each go down by this much. Only the game master "
            "may go above 1.",
        ),
    ] = 1

    def list_house_rules_needed(self) -> tuple[str, ...]:
        needed = super().list_house_rules_needed()
        if self.bonus_dice:
            return (*needed, "terms")
        return needed

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        consequences = [consequence for consequence in situation.own_consequences if may_resist(legion, consequence)]
        if not consequences:
            return
        soldiers = [legion.get_active_soldier(consequence.character) for consequence in consequences]
        ready_actions = [get_ready_action(soldier) for soldier in soldiers]
        yield cls.offer(
            "Resist",
            consequence=label_consequences(legion, consequences),
            specialist=build_specialist_choice(ready_actions, {"grit": f"+{GRIT_DICE} dice"}),
            bonus_dice=situation.may_set_terms,
            by=situation.is_game_master,
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        if self.by > 1 and turn.caller.role != "owner":
            raise Forbidden("forbidden", "Only the game master may reduce a consequence by more than 1.")
        consequence, soldier = get_own_consequence(legion, turn.caller, self.consequence)
        _require_unresisted(consequence)
        _require_reducible(consequence)
        if not may_resist(legion, consequence):
            raise RuleConflict(
                "already-armored",
                f"Armor was already used on consequence {consequence.id}. "
                "This game's house rule does not let you resist it too.",
            )
        sources = build_resistance_pool(soldier, self.attribute, bonus=self.bonus_dice, grit=self.specialist)
        roll = roll_pool(sources, turn.dice)

        consequence = reduce_consequence(replace(consequence, resisted=True), self.by)
        if self.specialist:
            soldier = mark_a_use(soldier)
        soldier = add_stress(soldier, compute_resistance_stress(roll.kept, roll.outcome), legion.trauma_on)
        after = legion.update_consequence(consequence).update_soldier(soldier)

        changes = describe_changes(legion, after)
        heading = f"{soldier.short_name} resists with {self.attribute}"
        telling = Telling(
            heading=heading, beats=("resist",), who=soldier.short_name, thread=consequence.id, is_judged=False
        )
        report = CampaignReport(
            summary=join_sentences(
                f"{soldier.short_name} resists {describe_pool_and_dice(roll)}", describe_resistance_cost(roll), changes
            ),
            brief=join_sentences(f"{heading} ({describe_faces(roll)}).", changes),
            roll=roll,
            telling=complete_telling(legion, after, telling),
        )
        return _add_what_is_left(Result(after, report), consequence.id)


class UseArmor(CampaignMove, id="use-armor", title="Use armor"):
    """Spends 1 armor to reduce a consequence by 1. You can use more armor, and resist too."""

    conflicts = ["unknown-consequence", "no-armor", "already-resisted", "nothing-to-reduce", "not-active"]
    example = {"consequence": 1}
    phrases = {
        "armor": [
            "Armor took a part of it.",
            "Armor took some of what was meant for {who}.",
        ],
    }

    consequence: _ConsequenceInput

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        consequences = [consequence for consequence in situation.own_consequences if may_use_armor(legion, consequence)]
        if consequences:
            yield cls.offer(consequence=label_consequences(legion, consequences))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        consequence, soldier = get_own_consequence(legion, turn.caller, self.consequence)
        if not soldier.armor:
            raise RuleConflict(
                "no-armor", f"{soldier.short_name} has no armor left. Resist the consequence, or suffer it."
            )
        _require_reducible(consequence)
        if not may_use_armor(legion, consequence):
            raise RuleConflict(
                "already-resisted",
                f"Consequence {consequence.id} has already been resisted. "
                "This game's house rule does not let you use armor too.",
            )
        after = legion.update_consequence(reduce_consequence(consequence, 1))
        after = after.update_soldier(replace(soldier, armor=soldier.armor - 1))
        armored = {*legion.engine.armored, consequence.id}
        after = after.update_engine(armored=tuple(sorted(armored)))
        telling = Telling(beats=("armor",), who=soldier.short_name, thread=consequence.id)
        result = build_result(legion, after, f"{soldier.short_name}'s armor takes some of it.", telling)
        return _add_what_is_left(result, consequence.id)


class Protect(CampaignMove, id="protect", title="Protect someone"):
    """Takes over someone's consequence, before it has been resisted."""

    conflicts = [
        "unknown-consequence",
        "already-resisted",
        "same-character",
        "incapacitated",
        "unknown-character",
        "not-active",
    ]
    example = {"consequence": 1, "character": 2}
    phrases = {}

    consequence: _ConsequenceInput
    character: Annotated[
        int,
        Ask(
            "Protector",
            IDS,
            about="The character with this id faces the consequence in place of the one that it threatened. A "
            "player may name only their own.",
        ),
    ]

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        fit_soldiers = list_fit_to_help(situation.own_soldiers)
        consequences = [
            consequence
            for consequence in situation.legion.consequences
            if not consequence.resisted and has_anyone_but(fit_soldiers, consequence.character)
        ]
        if not consequences:
            return
        threatened_ids = {consequence.character for consequence in consequences}
        protectors = [soldier for soldier in fit_soldiers if threatened_ids != {soldier.id}]
        protectors = put_last(protectors, consequences[0].character)
        yield cls.offer(
            consequence=label_consequences(situation.legion, consequences), character=label_soldiers(protectors)
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        protector = legion.get_own_soldier(turn.caller, self.character)
        consequence = get_named_in_body(legion.consequences, self.consequence, "consequence")
        _require_unresisted(consequence)
        if consequence.character == protector.id:
            raise RuleConflict(
                "same-character", f"That consequence is already {protector.short_name}'s. Name someone else."
            )
        require_fit_to_help(protector, "protect")
        protected = legion.get_active_soldier(consequence.character)
        after = legion.update_consequence(replace(consequence, character=protector.id))
        telling = Telling(
            said=f"{protector.short_name} stepped in front of {protected.short_name}.", thread=consequence.id
        )
        result = build_result(
            legion, after, f"{protector.short_name} steps in front of {protected.short_name}.", telling
        )
        return _add_what_is_left(result, consequence.id)


def _require_unresisted(consequence: Consequence) -> None:
    if consequence.resisted:
        raise RuleConflict(
            "already-resisted", f"Consequence {consequence.id} has already been resisted. Use armor, or suffer it."
        )


def _require_reducible(consequence: Consequence) -> None:
    if not can_be_reduced(consequence):
        raise RuleConflict(
            "nothing-to-reduce", f"Consequence {consequence.id} has nothing that can be reduced. Suffer it."
        )


def _add_what_is_left(result: Result[CampaignState], consequence_id: int) -> Result[CampaignState]:
    """Ends a result's summary with what is left of the consequence, unless it has closed."""
    consequence = find_by_id(result.state.consequences, consequence_id)
    if consequence is None:
        return result
    summary = join_sentences(result.report.summary, describe_consequence(result.state, consequence))
    return replace(result, report=replace(result.report, summary=summary))

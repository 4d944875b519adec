"""Before a consequence lands: resisting it, marking armor, or taking it for someone else."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.legion.numbered import find, named_in_body, swapped
from domain.band_of_blades.legion.soldier import AttributeName, stressed
from domain.band_of_blades.legion.specialists import GRIT_DICE, ready_action, with_a_use_marked
from domain.band_of_blades.legion.state import CampaignState, Consequence
from domain.band_of_blades.moves.base import (
    CampaignMove,
    Now,
    anyone_but,
    last,
    list_able,
    require_able,
    specialist_use,
    who,
)
from domain.band_of_blades.moves.terms import BonusDice
from domain.band_of_blades.rolls.consequences import can_be_reduced, faced_by, may_resist, may_use_armor, reduced
from domain.band_of_blades.rolls.resisting import resistance_cost, sources_to_resist
from domain.band_of_blades.rolls.summaries import aftermath, consequence_named, consequence_told, roll_told, telling_of
from domain.core.errors import Forbidden, Refused
from domain.core.inputs import IDS, Ask
from domain.core.moves import Rolling
from domain.core.offers import Offer
from domain.core.rolls import faces_told, roll_pool
from domain.core.turns import Result, Turn
from domain.core.wording import sentences

_Consequence = Annotated[int, Ask("Consequence", IDS)]


class Resist(Rolling, CampaignMove, id="resist", title="Resist a consequence"):
    """Reduces a consequence, for stress of 6 less the kept die. A critical costs none, and clears 1."""

    example = {"consequence": 1, "attribute": "prowess"}
    form_order = ("consequence", "attribute", "specialist")
    advanced = ("bonus_dice", "by")

    consequence: _Consequence
    attribute: Annotated[AttributeName, Ask("Attribute")]
    bonus_dice: BonusDice = 0
    specialist: Annotated[bool, Ask("Use Grit", about="Marks a use of Grit, for +2 dice.")] = False
    by: Annotated[
        int, Ask("Reduce it by", range(1, 21), about="How much to reduce it by. Only the game master may go above 1.")
    ] = 1

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*super().house_rules_needed(), *(["terms"] if self.bonus_dice else []))

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if unresisted := [each for each in now.faced if may_resist(now.legion, each)]:
            ready = (ready_action(now.legion.active(each.character)) for each in unresisted)
            yield cls.offer(
                "Resist",
                consequence=_which(now, unresisted),
                specialist=specialist_use(ready, {"grit": f"+{GRIT_DICE} dice"}),
                bonus_dice=now.sets_terms,
                by=now.is_master,
            )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        number = self.consequence
        if self.by > 1 and turn.caller.role != "owner":
            raise Forbidden("forbidden", "Only the game master may reduce a consequence by more than 1.")
        consequence, soldier = faced_by(legion, turn.caller, number)
        _require_unresisted(consequence)
        _require_reducible(consequence)
        if not may_resist(legion, consequence):
            raise Refused(
                "already-armored",
                f"Armor was marked for consequence {number}, and by this game's house rule it cannot be resisted too.",
            )
        roll = roll_pool(sources_to_resist(soldier, self.attribute, self.bonus_dice, grit=self.specialist), turn.dice)
        stress, cost = resistance_cost(roll)
        after = reduced(legion, replace(consequence, resisted=True), self.by)
        after = after.with_soldier(
            stressed(with_a_use_marked(soldier) if self.specialist else soldier, stress, legion.trauma_on)
        )
        toll = aftermath(legion, after)
        text = sentences(f"{soldier.called} resists {roll_told(roll, judged=False)}", cost, toll)
        brief = sentences(f"{soldier.called} resists with {self.attribute} ({faces_told(roll)}).", toll)
        heading = f"{soldier.called} resists with {self.attribute}"
        telling = telling_of(
            legion, after, heading=heading, beats=("resist",), who=soldier.called, thread=number, is_judged=False
        )
        summary = sentences(text, _left_told(after, number))
        return Result(after, CampaignReport(summary=summary, brief=brief, roll=roll, telling=telling))


class UseArmor(CampaignMove, id="use-armor", title="Use armor"):
    """Spends 1 armor to reduce a consequence by 1. It stacks, also with resisting."""

    example = {"consequence": 1}

    consequence: _Consequence

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if armored := [each for each in now.faced if may_use_armor(now.legion, each)]:
            yield cls.offer(consequence=_which(now, armored))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        number = self.consequence
        consequence, soldier = faced_by(legion, turn.caller, number)
        if not soldier.armor:
            raise Refused("no-armor", f"{soldier.called} has no armor left. Resist it, or suffer it.")
        _require_reducible(consequence)
        if not may_use_armor(legion, consequence):
            raise Refused(
                "already-resisted",
                f"Consequence {number} has been resisted, and by this game's house rule armor cannot be used too.",
            )
        after = reduced(legion, consequence, 1).with_soldier(replace(soldier, armor=soldier.armor - 1))
        after = after.noting(armored=tuple(sorted({*legion.engine.armored, number})))
        return _softened(
            legion, after, number, f"{soldier.called}'s armor takes some of it.", beats=("armor",), who=soldier.called
        )


class Protect(CampaignMove, id="protect", title="Protect someone"):
    """Takes over someone's consequence, before it has been resisted."""

    example = {"consequence": 1, "character": 2}

    consequence: _Consequence
    character: Annotated[int, Ask("Protector", IDS, about="The protector.")]

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        able = list_able(now.mine)
        exposed = [each for each in now.legion.consequences if not each.resisted and anyone_but(able, each.character)]
        if exposed:
            protectors = [one for one in able if any(each.character != one.id for each in exposed)]
            yield cls.offer(consequence=_which(now, exposed), character=who(last(protectors, exposed[0].character)))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        protector = legion.played_by(turn.caller, self.character)
        consequence = named_in_body(legion.consequences, self.consequence, "consequence")
        _require_unresisted(consequence)
        if consequence.character == self.character:
            raise Refused("same-character", f"That consequence is already {protector.called}'s. Name someone else.")
        require_able(protector, "protect")
        after = replace(
            legion, consequences=swapped(legion.consequences, replace(consequence, character=self.character))
        )
        shielded = legion.active(consequence.character).called
        return _softened(
            legion,
            after,
            self.consequence,
            f"{protector.called} steps in front of {shielded}.",
            said=f"{protector.called} stepped in front of {shielded}.",
        )


def _which(now: Now, consequences: Iterable[Consequence]) -> dict[int, str]:
    return {each.id: consequence_named(now.legion, each) for each in consequences}


def _require_unresisted(consequence: Consequence) -> None:
    if consequence.resisted:
        raise Refused("already-resisted", f"Consequence {consequence.id} has been resisted. Use armor, or suffer it.")


def _require_reducible(consequence: Consequence) -> None:
    if not can_be_reduced(consequence):
        raise Refused("nothing-to-reduce", f"Nothing in consequence {consequence.id} can be made lighter. Suffer it.")


def _softened(
    before: CampaignState, after: CampaignState, number: int, what: str, **story: Any
) -> Result[CampaignState]:
    text = sentences(what, aftermath(before, after))
    telling = telling_of(before, after, thread=number, **story)
    return Result(
        after, CampaignReport(summary=sentences(text, _left_told(after, number)), brief=text, telling=telling)
    )


def _left_told(legion: CampaignState, number: int) -> str | None:
    consequence = find(legion.consequences, number)
    return consequence_told(legion, consequence) if consequence else None

"""Holds the moves that spend stress and roll no dice: assisting someone, and flashing back."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from domain.band_of_blades.entry import CampaignReport
from domain.band_of_blades.forms.choices import has_anyone_but, label_soldiers, put_last
from domain.band_of_blades.forms.roll_inputs import CharacterInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.helping import list_fit_to_help, require_fit_to_help
from domain.band_of_blades.legion.marks import add_stress
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.changes import describe_changes
from domain.band_of_blades.reports.results import build_result, complete_telling, make_sentence
from domain.band_of_blades.rolls.warnings import warn_of_stress
from domain.core.errors import RuleConflict
from domain.core.history.log import Telling
from domain.core.limits import up_to
from domain.core.play.forms import Only
from domain.core.play.inputs import IDS, Ask
from domain.core.play.moves import ask_for_words
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, join_sentences

_ASSIST_STRESS = 1
_FLASHBACK_STRESSES = up_to(2)


class Assist(CampaignMove, id="assist", title="Assist"):
    """Takes 1 stress now to add a die to a comrade's next action, teamwork or setup roll."""

    conflicts = ["already-assisted", "same-character", "incapacitated", "unknown-character", "not-active"]
    example = {"character": 2, "target": 1}
    phrases = {}

    character: Annotated[
        int,
        Ask(
            "Helper",
            IDS,
            about="The character with this id helps, and takes 1 stress. A player may name only their own.",
        ),
    ]
    target: Annotated[
        int,
        Ask(
            "Who is helped",
            IDS,
            about="This character gains a die on their next action or setup roll. They can have one helper at a time.",
        ),
    ]

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        legion = situation.legion
        fit_soldiers = list_fit_to_help(situation.own_soldiers)
        targets = [
            soldier
            for soldier in situation.active_soldiers
            if soldier.assisted_by is None and has_anyone_but(fit_soldiers, soldier.id)
        ]
        if not targets:
            return
        helpers = [soldier for soldier in fit_soldiers if has_anyone_but(targets, soldier.id)]
        helper_warnings = {helper.id: warn_of_stress(legion, [helper], _ASSIST_STRESS) for helper in helpers}
        # The offer itself has a warning only if no choice of helper avoids one.
        warning = None
        if all(helper_warnings.values()):
            warning = warn_of_stress(legion, helpers, _ASSIST_STRESS)
        yield cls.offer(
            "Assist, for 1 stress",
            warning=warning,
            character=Only(label_soldiers(helpers), warning=helper_warnings.get),
            target=label_soldiers(put_last(targets, helpers[0].id)),
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        helper = legion.get_own_soldier(turn.caller, self.character)
        target = legion.get_active_soldier(self.target)
        if helper.id == target.id:
            raise RuleConflict(
                "same-character", f"{helper.short_name} cannot assist themselves. Name someone else as the target."
            )
        require_fit_to_help(helper, "assist")
        if target.assisted_by is not None:
            raise RuleConflict(
                "already-assisted",
                f"{target.short_name} already has a helper. A character can have only one at a time.",
            )
        after = legion.update_soldier(replace(target, assisted_by=helper.id))
        after = after.update_soldier(add_stress(helper, _ASSIST_STRESS, legion.trauma_on))
        summary = f"{helper.short_name} assists {target.short_name}, for +1 die on their next roll."
        return build_result(
            legion, after, summary, Telling(said=f"{helper.short_name} lent {target.short_name} a hand.")
        )


class Flashback(CampaignMove, id="flashback", title="Flash back"):
    """Pays stress to say that a character prepared for this earlier. If that needs a roll, make it separately."""

    conflicts = ["unknown-character", "not-active"]
    example = {"character": 1, "stress": 1, "text": "I cut the bridge ropes halfway through last night."}
    phrases = {
        "flashback": [
            "But {who} had seen this coming: {said}",
            "{Who} had planned for this: {said}",
        ],
    }

    character: CharacterInput
    stress: Annotated[
        int,
        Ask(
            "Stress",
            _FLASHBACK_STRESSES,
            about="The character takes this much stress. The table asks for more, the less likely it is that they "
            "planned for this.",
        ),
    ]
    text: Annotated[
        str, ask_for_words("What happened", about="Tell what the character did earlier to prepare for this moment.")
    ]

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        soldiers = situation.own_soldiers
        if soldiers:
            stress = Only(list(_FLASHBACK_STRESSES), warning=partial(warn_of_stress, situation.legion, soldiers))
            yield cls.offer("Flashback", character=label_soldiers(soldiers), stress=stress)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        after = legion.update_soldier(add_stress(soldier, self.stress, legion.trauma_on))
        heading = f"{soldier.short_name} flashes back"
        changes = describe_changes(legion, after)
        telling = Telling(heading=heading, said=add_full_stop(self.text), beats=("flashback",), who=soldier.short_name)
        report = CampaignReport(
            summary=join_sentences(f"{heading}:", make_sentence(self.text, 700), changes),
            brief=join_sentences(f"{heading}:", add_full_stop(self.text), changes),
            telling=complete_telling(legion, after, telling),
        )
        return Result(after, report)

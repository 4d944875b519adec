"""A whole new move. The tests copy this file into `moves/`, and change nothing else for it."""

from collections.abc import Iterator

from domain.band_of_blades.forms.choices import label_soldiers
from domain.band_of_blades.forms.roll_inputs import CharacterInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.marks import add_stress
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove
from domain.band_of_blades.reports.results import build_result
from domain.core.history.log import Telling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext


class Rally(CampaignMove, id="rally", title="Rally"):
    """Clears 1 stress."""

    conflicts = ["unknown-character", "not-active"]
    example = {"character": 1}
    phrases = {"rally": ["{Who} took heart."]}

    character: CharacterInput

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        weary = [soldier for soldier in situation.own_soldiers if soldier.stress]
        if weary:
            yield cls.offer(character=label_soldiers(weary))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_own_soldier(turn.caller, self.character)
        after = legion.update_soldier(add_stress(soldier, -1, legion.trauma_on))
        telling = Telling(beats=("rally",), who=soldier.short_name)
        return build_result(legion, after, f"{soldier.short_name} rallies.", telling)

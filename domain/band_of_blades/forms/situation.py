"""Gathers the facts that moves need in order to make their offers to one caller."""

from domain.band_of_blades.forms.roll_inputs import BENEFIT_LABELS
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.rolls.consequences import has_room_for_consequence
from domain.band_of_blades.rolls.pools import has_too_many_consequences
from domain.band_of_blades.rolls.warnings import warn_of_full_clock
from domain.core.access import Caller
from domain.core.play.forms import Only
from domain.core.text.wording import clip


class CampaignSituation:
    """A campaign as one caller finds it. It is worked out once for each `next`, and handed to every move."""

    def __init__(self, legion: CampaignState, caller: Caller) -> None:
        self.legion = legion
        self.caller = caller
        self.is_game_master = caller.role == "owner"
        self.may_set_terms = legion.house_rules.allows(caller, "terms")
        self.active_soldiers = legion.list_active()
        self.own_soldiers = [soldier for soldier in self.active_soldiers if caller.acts_for(soldier.id)]
        """The active soldiers whom the caller plays."""
        self.rollers = []
        """Those of the caller's soldiers who may make an action roll."""
        if has_room_for_consequence(legion):
            self.rollers = [soldier for soldier in self.own_soldiers if not has_too_many_consequences(legion, soldier)]
        self.own_consequences = [
            consequence for consequence in legion.consequences if caller.acts_for(consequence.character)
        ]
        """The open consequences that the caller's soldiers face."""
        self.clock_choice = _build_clock_choice(legion)
        """The choice of a clock to tick, with a warning on each one that is full."""
        self.setup_labels = {
            setup.id: f"Setup {setup.id}: {BENEFIT_LABELS[setup.benefit].lower()}" for setup in legion.setups
        }


def _build_clock_choice(legion: CampaignState) -> Only:
    labels = {clock.id: f"{clip(clock.name, 60)} ({clock.filled}/{clock.segments})" for clock in legion.clocks}
    warnings = {clock.id: warn_of_full_clock(legion, clock.id) for clock in legion.clocks if clock.is_full}
    if not warnings:
        return Only(labels)
    return Only(labels, warning=warnings.get)

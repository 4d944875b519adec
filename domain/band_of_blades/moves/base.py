"""What the moves of Band of Blades have in common, and the order that `next` lists them in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from domain.band_of_blades.legion.soldier import ActionName, Soldier, SpecialistAction
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.terms import BENEFITS
from domain.band_of_blades.rolls.before_the_dice import FORTUNE_SPAN
from domain.band_of_blades.rolls.consequences import has_room_for_consequence
from domain.band_of_blades.rolls.rolling import is_swamped
from domain.band_of_blades.rolls.warnings import warn_of_full_clock
from domain.core.access import Caller
from domain.core.errors import Refused
from domain.core.forms import Narrowing, Only
from domain.core.inputs import IDS, Ask
from domain.core.moves import Move, Narrated
from domain.core.wording import clip, listed

Character = Annotated[int, Ask("Character", IDS)]
Action = Annotated[ActionName, Ask("Action")]
Pool = Annotated[int, Ask("Dice", FORTUNE_SPAN)]

_MOST_PRESSING_FIRST = (
    *("suffer", "resist", "use-armor", "protect"),
    *("roll", "judge", "declare", "offer-bargain", "join", "drop"),
    *("action-roll", "teamwork", "setup", "assist", "flashback", "fortune-roll"),
    *("inflict", "pass-time", "advance"),
    *("use-specialist", "improve", "debrief", "engagement", "campaign-action"),
    *("add-character", "add-clock"),
)


class Now:
    """What each move asks, to know whether it is open to one caller. Each choice holds only what can work."""

    def __init__(self, legion: CampaignState, caller: Caller) -> None:
        self.legion, self.caller = legion, caller
        self.is_master, self.sets_terms = caller.role == "owner", legion.house_rules.allows(caller, "terms")
        self.active = legion.list_active()
        self.mine = [each for each in self.active if caller.acts_for(each.id)]
        self.free = [each for each in self.mine if not is_swamped(legion, each.id) and has_room_for_consequence(legion)]
        """Those of the caller's who may roll."""
        self.faced = [each for each in legion.consequences if caller.acts_for(each.character)]
        self.clocks = {each.id: f"{clip(each.name, 60)} ({each.filled}/{each.segments})" for each in legion.clocks}
        self.full_clocks = {each.id: warn_of_full_clock(legion, each.id) for each in legion.clocks if not each.room}
        """Each full clock's warning."""
        self.clocks_to_tick = Only(self.clocks, warning=self.full_clocks.get if self.full_clocks else None)
        self.setups = {each.id: f"Setup {each.id}: {BENEFITS[each.benefit].lower()}" for each in legion.setups}


class CampaignMove(Narrated, Move[CampaignState], needs="player"):
    pass


def most_pressing_first(now: Now) -> tuple[str, ...]:
    return _MOST_PRESSING_FIRST if now.active else ("add-character", *_MOST_PRESSING_FIRST)


def called(soldier: Soldier) -> str:
    return f"{soldier.called} (on {soldier.footing} footing)" if soldier.footing else soldier.name


def who(soldiers: Iterable[Soldier]) -> dict[int, str]:
    return {each.id: called(each) for each in soldiers}


def last(soldiers: Sequence[Soldier], clashing: int) -> list[Soldier]:
    """With the one that the form's other choice starts on at the end, so that its first values work together."""
    return sorted(soldiers, key=lambda soldier: soldier.id == clashing)


def anyone_but(soldiers: Sequence[Soldier], character: int) -> bool:
    return any(soldier.id != character for soldier in soldiers)


def list_able(soldiers: Iterable[Soldier]) -> list[Soldier]:
    """Returns those who are fit to assist or to protect."""
    return [each for each in soldiers if not each.is_incapacitated]


def require_able(soldier: Soldier, deed: str) -> None:
    if soldier.is_incapacitated:
        raise Refused(
            "incapacitated", f"{soldier.called} has level 3 harm, and cannot {deed} until someone assists them."
        )


def specialist_use(actions: Iterable[SpecialistAction | None], does: Mapping[SpecialistAction, str]) -> Narrowing:
    """`actions` are those that could be used on this roll."""
    ready = [action for action in dict.fromkeys(actions) if action and action in does]
    if not ready:
        return False
    if len(ready) == 1:
        return Only(label=f"Use {ready[0].title()}: {does[ready[0]]}")
    return Only(label=f"Use their specialist action: {listed((action.title() for action in ready), 'or')}")


class Edit(CampaignMove, needs="owner", method="PATCH", logged_as="edit", listed="also"):
    """The game master sets by hand what the rules would have decided."""


class Removal(Move[CampaignState], needs="owner", method="DELETE", listed="also", when_full="for-a-while"):
    pass

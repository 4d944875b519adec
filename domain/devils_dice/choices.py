"""The parts from which a move declares a choice that it leaves to the player."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from domain.core.play.moves import DeclarationError
from domain.devils_dice.character import Attribute, Character
from domain.devils_dice.state import OpenChoice, SessionState

USUAL_PRICE = 2
"""The points that a price costs, unless the player names another amount."""

_COST_LABELS: dict[Attribute, str] = {
    "health": "Take the hit",
    "soul": "Lose your nerve",
    "gear": "Spend or break something",
    "vices": "Lose your smokes and booze",
    "resonance": "Let the weird in",
}
_COST_SUMMARIES: dict[Attribute, str] = {
    "health": "You take the hit.",
    "soul": "It shakes you.",
    "gear": "Something gets used up, broken or left behind.",
    "vices": "There go the smokes and the flask.",
    "resonance": "Something from the other side gets into you.",
}


@dataclass(frozen=True, kw_only=True)
class ChoiceOption:
    """Describes one answer to a choice."""

    id: str
    label: str
    summary: str
    """The sentence that the table is told when this option is taken."""
    shifts: Mapping[Attribute, int] = field(default_factory=dict)
    """The points that it adds to each attribute. A loss is negative."""
    promises_contract: bool = False
    """Whether she then owes a contract to the contact who mends the open choice's attribute."""
    shared_beat: str | None = None
    """The beat under which the journal finds its phrases, if that is not its id."""
    has_phrases: bool = True
    """This is false for an option that the story passes over in silence."""
    cost_attribute: Attribute | None = None
    """The attribute that it costs, if `build_cost` made it. Only such an option is scaled by `scale_costs`."""

    @property
    def beat(self) -> str:
        if self.shared_beat is None:
            return self.id
        return self.shared_beat

    def list_losses(self) -> list[Attribute]:
        return [attribute for attribute, shift in self.shifts.items() if shift < 0]

    def is_affordable_for(self, kassandra: Character) -> bool:
        """Says whether she has anything left of each attribute that this option would lower."""
        return all(kassandra[attribute] > 0 for attribute in self.list_losses())


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A choice that a move can open. A subclass overrides `list_options` if the options depend on the state."""

    kind: str
    """The choice's id, which is stored while the choice is open."""
    prompt: str
    options: tuple[ChoiceOption, ...]
    """Every option that it can ever offer."""
    takes_amount: bool = False
    """Whether the player says how many points a cost takes."""

    def __post_init__(self) -> None:
        if all(option.list_losses() for option in self.options):
            raise DeclarationError(
                f'The choice "{self.kind}" could be left with nothing to offer. Add an option that lowers no attribute.'
            )

    def list_options(self, session: SessionState, open_choice: OpenChoice, amount: int) -> list[ChoiceOption]:
        """Returns the options that are on offer. A loss is not offered on an attribute that is already at 0."""
        options = [option for option in self.options if option.is_affordable_for(session.kassandra)]
        if self.takes_amount:
            return scale_costs(options, amount)
        return options


@cache
def build_cost(attribute: Attribute, points: int = 1) -> ChoiceOption:
    """Builds the usual option of paying with an attribute. She gains resonance, and loses anything else.

    The journal's phrases for these options are on `ChoiceRequest`, so a move that offers them needs none of its own.
    """
    if attribute == "resonance":
        option_id = "gain-resonance"
        shift = points
    else:
        option_id = f"lose-{attribute}"
        shift = -points
    return ChoiceOption(
        id=option_id,
        label=f"{_COST_LABELS[attribute]} ({shift:+} {attribute.title()})",
        summary=_COST_SUMMARIES[attribute],
        shifts={attribute: shift},
        cost_attribute=attribute,
    )


def scale_costs(options: Iterable[ChoiceOption], points: int) -> list[ChoiceOption]:
    """Returns the same options, with each cost among them set to this many points."""
    scaled = []
    for option in options:
        if option.cost_attribute is None:
            scaled.append(option)
        else:
            scaled.append(build_cost(option.cost_attribute, points))
    return scaled

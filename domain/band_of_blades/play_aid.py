"""Holds the play aid as data, in our own words. Its numbers come from the same tables that the rules use."""

from dataclasses import dataclass

from domain.band_of_blades.legion.declarations import EffectLevel, Position
from domain.band_of_blades.legion.soldier import ATTRIBUTES, HARM_SLOTS, ActionName, AttributeName
from domain.band_of_blades.legion.state import Suffering
from domain.band_of_blades.rolls.assessing import DANGER, EFFECTS
from domain.band_of_blades.rolls.consequences import CONSEQUENCE_OPTIONS
from domain.core.chance.rolls import Outcome
from domain.core.text.wording import unslugify


@dataclass(frozen=True)
class Card:
    """Something that a player can do about a roll."""

    id: str
    name: str
    cost: str
    benefit: str


@dataclass(frozen=True)
class MatrixCell:
    """The harm and the ticks of one position and one effect, before threat and scale."""

    position: Position
    effect: EffectLevel
    harm: int
    ticks: int


@dataclass(frozen=True)
class ConsequenceRow:
    """The consequences that one outcome can bring at one position."""

    position: Position
    outcome: Outcome
    options: tuple[Suffering, ...]


@dataclass(frozen=True)
class HarmLevel:
    """One level of harm, which says how bad a wound is."""

    level: int
    name: str
    slots: int
    text: str


@dataclass(frozen=True)
class ScaleRow:
    """One scale, and how many people it stands for."""

    scale: int
    size: str
    text: str


@dataclass(frozen=True)
class BargainKind:
    """One price of a devil's bargain."""

    id: str
    name: str
    text: str


@dataclass(frozen=True)
class AttributeActions:
    """An attribute is the number of its actions rated 1 or more."""

    attribute: AttributeName
    actions: tuple[ActionName, ...]


@dataclass(frozen=True)
class PlayAid:
    """The mechanics of Band of Blades that this service referees."""

    credit: str
    cards: tuple[Card, ...]
    matrix: tuple[MatrixCell, ...]
    consequences: tuple[ConsequenceRow, ...]
    harm_levels: tuple[HarmLevel, ...]
    scale: tuple[ScaleRow, ...]
    bargains: tuple[BargainKind, ...]
    order_of_action: tuple[str, ...]
    attributes: tuple[AttributeActions, ...]


_CARDS = (
    Card(
        id="devils-bargain",
        name="Devil's Bargain",
        cost="A price, however the dice fall.",
        benefit="+1 die, instead of pushing for one.",
    ),
    Card(
        id="setup",
        name="Setup",
        cost="An action or fortune roll.",
        benefit="On 4 or more, a later roll is safer or has +1 effect.",
    ),
    Card(
        id="push",
        name="Push",
        cost="2 stress for each.",
        benefit="+1 die, +1 effect, or acting despite level 3 harm.",
    ),
    Card(
        id="protect",
        name="Protect",
        cost="Their consequence becomes yours.",
        benefit="They are spared, and you may resist it.",
    ),
    Card(
        id="assist",
        name="Assist",
        cost="1 stress.",
        benefit="+1 die on a comrade's next roll.",
    ),
    Card(
        id="trade",
        name="Trade",
        cost="One step worse in position.",
        benefit="+1 effect.",
    ),
    Card(
        id="resist",
        name="Resist",
        cost="Stress of 6 less your best die, or 1 armor.",
        benefit="A lighter blow. A critical clears 1 stress.",
    ),
    Card(
        id="flashback",
        name="Flashback",
        cost="Up to 2 stress, and perhaps a roll.",
        benefit="It turns out that you planned for this.",
    ),
    Card(
        id="teamwork",
        name="Teamwork",
        cost="1 stress to the leader for each failure.",
        benefit="The best roll counts, with +1 effect.",
    ),
)
_HARM_LEVELS = (
    HarmLevel(
        level=1,
        name="lesser",
        slots=HARM_SLOTS[1],
        text="It will pass: a bruise, a fright, a turned ankle. -1 effect.",
    ),
    HarmLevel(
        level=2,
        name="moderate",
        slots=HARM_SLOTS[2],
        text="It gets in the way of everything: a deep cut, burns, panic. -1 die.",
    ),
    HarmLevel(
        level=3,
        name="severe",
        slots=HARM_SLOTS[3],
        text="You are down: run through, shot, a leg broken. You need help or a push to act.",
    ),
    HarmLevel(
        level=4,
        name="fatal",
        slots=0,
        text="There is no coming back from it.",
    ),
)
_SCALE = (
    ScaleRow(scale=1, size="1-2", text="A soldier or a pair; a single hex."),
    ScaleRow(scale=2, size="3-5", text="A squad, a hunting pack, one grenade."),
    ScaleRow(scale=3, size="6-10", text="A mob of the dead, a few knights, burning oil."),
    ScaleRow(scale=4, size="20", text="A platoon, or a rolling miasma."),
    ScaleRow(scale=5, size="40", text="A cavalry squadron."),
    ScaleRow(scale=6, size="80", text="A company, or a sorcerous storm."),
    ScaleRow(scale=7, size="160", text="A whole battalion."),
)
_BARGAINS = {
    "collateral-damage": "Something that you meant to spare gets wrecked.",
    "unintended-harm": "The wrong person gets hurt.",
    "sacrifice-an-item": "A piece of your kit is not coming back.",
    "betrayal": "You let down someone who trusted you.",
    "anger-your-chosen": "The Legion's Chosen will not like this.",
    "troublesome-clock": "A clock that you fear ticks by the amount.",
    "suffer-harm": "You take harm at the amount's level.",
    "gain-corruption": "You take the amount in corruption.",
}
_ORDER_OF_ACTION = (
    "The player says what they are after.",
    "The player picks the action that gets it.",
    "The game master says how dangerous that is: the position.",
    "The game master says how much it can do: the effect.",
    "The player gathers extra dice from pushes, help or a bargain.",
    "The dice land, and the table reads them.",
)
_MATRIX_EFFECTS: tuple[EffectLevel, ...] = ("limited", "standard", "great")


def _build_matrix() -> tuple[MatrixCell, ...]:
    cells = []
    for position, harm in DANGER.items():
        for effect in _MATRIX_EFFECTS:
            cells.append(MatrixCell(position=position, effect=effect, harm=harm, ticks=EFFECTS[effect]))
    return tuple(cells)


def _build_consequence_rows() -> tuple[ConsequenceRow, ...]:
    rows = []
    for position, options_by_outcome in CONSEQUENCE_OPTIONS.items():
        for outcome, options in options_by_outcome.items():
            rows.append(ConsequenceRow(position=position, outcome=outcome, options=options))
    return tuple(rows)


PLAY_AID = PlayAid(
    credit="Band of Blades is by Stras Acimovic and John LeBoeuf-Little (Off Guard Games). These words are ours.",
    cards=_CARDS,
    matrix=_build_matrix(),
    consequences=_build_consequence_rows(),
    harm_levels=_HARM_LEVELS,
    scale=_SCALE,
    bargains=tuple(
        BargainKind(id=price, name=unslugify(price).capitalize(), text=text) for price, text in _BARGAINS.items()
    ),
    order_of_action=_ORDER_OF_ACTION,
    attributes=tuple(AttributeActions(attribute=name, actions=actions) for name, actions in ATTRIBUTES.items()),
)

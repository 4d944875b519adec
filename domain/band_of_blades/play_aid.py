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
    """This describes one thing that a player can do about a roll. It has nothing to do with the dossier's cards."""

    id: str
    """This slug identifies the option, such as `push` or `assist`."""
    name: str
    """People see the option under this name."""
    cost: str
    """This says in words what the player pays for it."""
    benefit: str
    """This says in words what the player gets from it."""


@dataclass(frozen=True)
class MatrixCell:
    """This gives the harm and the ticks for one position and one effect, before threat and scale are counted."""

    position: Position
    """The cell is for a roll that is this dangerous."""
    effect: EffectLevel
    """The cell is for a roll that can achieve this much."""
    harm: int
    """Such a roll risks a wound of this level."""
    ticks: int
    """Such a roll earns this many ticks on a clock, unless it fails."""


@dataclass(frozen=True)
class ConsequenceRow:
    """This lists the consequences that one outcome can bring at one position."""

    position: Position
    """The row is for a roll that is made from this position."""
    outcome: Outcome
    """The row is for this outcome. Only a failure or a mixed success brings a consequence."""
    options: tuple[Suffering, ...]
    """The consequence that opens can be settled in these ways."""


@dataclass(frozen=True)
class HarmLevel:
    """A level of harm says how bad a wound is."""

    level: int
    """The levels run from 1, which is the lightest, to 4, which kills."""
    name: str
    """The game has this word for the level, such as `moderate`."""
    slots: int
    """A sheet has room for this many wounds of the level. One more moves up to the next level."""
    text: str
    """This gives examples of such wounds, and says how they hinder a roll."""


@dataclass(frozen=True)
class ScaleRow:
    """A scale says how large a group or a force is."""

    scale: int
    """Send this number as `scale` for a group of this size."""
    size: str
    """The scale stands for about this many people. It is a number or a range, such as `3-5`."""
    text: str
    """This gives examples of groups and forces of the scale."""


@dataclass(frozen=True)
class BargainKind:
    """This describes one price that a devil's bargain can ask for its extra die."""

    id: str
    """Send this as a bargain's `price`."""
    name: str
    """People see the price under this name."""
    text: str
    """This tells the player what paying it means."""


@dataclass(frozen=True)
class AttributeActions:
    """An attribute is rated by how many of its actions are rated 1 or more."""

    attribute: AttributeName
    """A character can roll this attribute to resist a consequence."""
    actions: tuple[ActionName, ...]
    """These actions count towards the attribute."""


@dataclass(frozen=True)
class PlayAid:
    """The play aid sums up the mechanics of Band of Blades that this server referees, for a client's help text."""

    credit: str
    """This names the game's authors. Show it wherever you show the rest."""
    cards: tuple[Card, ...]
    """These are the things that a player can do about a roll, each with its cost and its benefit."""
    matrix: tuple[MatrixCell, ...]
    """This gives the harm and the ticks for each position at limited, standard and great effect."""
    consequences: tuple[ConsequenceRow, ...]
    """These say what a failure or a mixed success can bring at each position."""
    harm_levels: tuple[HarmLevel, ...]
    """These describe the four levels of wound, from the lightest to the fatal."""
    scale: tuple[ScaleRow, ...]
    """These say how many people each scale from 1 to 7 stands for."""
    bargains: tuple[BargainKind, ...]
    """A devil's bargain can ask any of these prices."""
    order_of_action: tuple[str, ...]
    """These sentences give the steps of an action roll in order, from stating a goal to reading the dice."""
    attributes: tuple[AttributeActions, ...]
    """These say which actions belong to each of the three attributes."""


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

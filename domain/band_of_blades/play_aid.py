"""The play aid as data, retold. Its numbers come from the same tables that the rules use."""

from dataclasses import dataclass

from domain.band_of_blades.legion.declarations import EffectLevel, Position
from domain.band_of_blades.legion.soldier import ATTRIBUTES, HARM_SLOTS, ActionName, AttributeName
from domain.band_of_blades.legion.state import Suffering
from domain.band_of_blades.rolls.before_the_dice import EFFECTS, POSITIONS
from domain.band_of_blades.rolls.consequences import OPTIONS
from domain.core.rolls import Outcome
from domain.core.wording import spoken


@dataclass(frozen=True)
class Card:
    """Something that a player can do about a roll."""

    id: str
    name: str
    cost: str
    benefit: str


@dataclass(frozen=True)
class MatrixCell:
    """A position and an effect, before threat and scale."""

    position: Position
    effect: EffectLevel
    harm: int
    ticks: int


@dataclass(frozen=True)
class ConsequenceRow:
    """What a result can cost at one position."""

    position: Position
    outcome: Outcome
    options: tuple[Suffering, ...]


@dataclass(frozen=True)
class HarmLevel:
    """How bad a wound is."""

    level: int
    name: str
    slots: int
    text: str


@dataclass(frozen=True)
class ScaleRow:
    """How many count as one scale."""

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
    Card("devils-bargain", "Devil's Bargain", "A price, however the dice fall.", "+1 die, instead of pushing for one."),
    Card("setup", "Setup", "An action or fortune roll.", "On 4 or more, a later roll is safer or has +1 effect."),
    Card("push", "Push", "2 stress for each.", "+1 die, +1 effect, or acting despite level 3 harm."),
    Card("protect", "Protect", "Their consequence becomes yours.", "They are spared, and you may resist it."),
    Card("assist", "Assist", "1 stress.", "+1 die on a comrade's next roll."),
    Card("trade", "Trade", "One step worse in position.", "+1 effect."),
    Card(
        "resist", "Resist", "Stress of 6 less your best die, or 1 armor.", "A lighter blow. A critical clears 1 stress."
    ),
    Card("flashback", "Flashback", "Up to 2 stress, and perhaps a roll.", "It turns out that you planned for this."),
    Card("teamwork", "Teamwork", "1 stress to the leader for each failure.", "The best roll counts, with +1 effect."),
)
_HARM = (
    ("lesser", "It will pass: a bruise, a fright, a turned ankle. -1 effect."),
    ("moderate", "It gets in the way of everything: a deep cut, burns, panic. -1 die."),
    ("severe", "You are down: run through, shot, a leg broken. You need help or a push to act."),
    ("fatal", "There is no coming back from it."),
)
_SCALE = (
    ("1-2", "A soldier or a pair; a single hex."),
    ("3-5", "A squad, a hunting pack, one grenade."),
    ("6-10", "A mob of the dead, a few knights, burning oil."),
    ("20", "A platoon, or a rolling miasma."),
    ("40", "A cavalry squadron."),
    ("80", "A company, or a sorcerous storm."),
    ("160", "A whole battalion."),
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
_MATRIX_EFFECTS: tuple[EffectLevel, ...] = ("limited", "standard", "great")

PLAY_AID = PlayAid(
    credit="Band of Blades is by Stras Acimovic and John LeBoeuf-Little (Off Guard Games). These words are ours.",
    cards=_CARDS,
    matrix=tuple(
        MatrixCell(position, effect, harm, EFFECTS[effect])
        for position, harm in POSITIONS.items()
        for effect in _MATRIX_EFFECTS
    ),
    consequences=tuple(
        ConsequenceRow(position, outcome, options)
        for position, by_outcome in OPTIONS.items()
        for outcome, options in by_outcome.items()
    ),
    harm_levels=tuple(HarmLevel(n, name, HARM_SLOTS.get(n, 0), text) for n, (name, text) in enumerate(_HARM, 1)),
    scale=tuple(ScaleRow(scale, size, text) for scale, (size, text) in enumerate(_SCALE, 1)),
    bargains=tuple(BargainKind(slug, spoken(slug).capitalize(), text) for slug, text in _BARGAINS.items()),
    order_of_action=(
        "The player says what they are after.",
        "The player picks the action that gets it.",
        "The game master says how dangerous that is: the position.",
        "The game master says how much it can do: the effect.",
        "The player gathers extra dice from pushes, help or a bargain.",
        "The dice land, and the table reads them.",
    ),
    attributes=tuple(AttributeActions(attribute, actions) for attribute, actions in ATTRIBUTES.items()),
)

"""The slash commands, as Discord is told of them."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from domain.band_of_blades.attempt import EFFECTS, FORTUNE_SPAN, POSITIONS
from domain.band_of_blades.soldier import ACTIONS, PLAYBOOKS, RATING_SPAN, SPANS
from domain.core import limits
from domain.core.cards import CardKind
from domain.devils_dice.character import CONTACT_ROLES
from domain.devils_dice.state import HARM
from domain.oracles.catalogue import YES_FROM, likelihood_told
from schemas.devils_dice.session import SESSIONS

Definition = dict[str, Any]

_SUBCOMMAND, _STRING, _INTEGER, _BOOLEAN, _USER = 1, 3, 4, 5, 6
_EVERYWHERE = {"type": 1, "contexts": [0, 1, 2], "integration_types": [0, 1]}
_LONGEST_OPTION = 4000
"""What a modal holds, since an option may be carried into one."""


def _option(kind: int, name: str, description: str, **more: Any) -> Definition:
    return {"type": kind, "name": name, "description": description, **more}


def _subcommand(name: str, description: str, *options: Definition) -> Definition:
    return _option(_SUBCOMMAND, name, description, options=list(options))


def _text(name: str, description: str, length: int = limits.SENTENCE, **more: Any) -> Definition:
    return _option(_STRING, name, description, max_length=min(length, _LONGEST_OPTION), **more)


def _one_of(name: str, description: str, values: Iterable[str], **more: Any) -> Definition:
    return _labelled(name, description, {value: value.title() for value in values}, **more)


def _labelled(name: str, description: str, labels: Mapping[Any, str], **more: Any) -> Definition:
    choices = [{"name": label, "value": value} for value, label in labels.items()]
    return _option(_STRING, name, description, choices=choices, **more)


def _number(name: str, description: str, span: range, **more: Any) -> Definition:
    return _option(_INTEGER, name, description, min_value=span[0], max_value=span[-1], **more)


_MOVES = {play.kind: play.title for play in SESSIONS.plays if play.kind not in ("choice", "prologue")}
_NARRATION = _text("note", "Narration for the journal", limits.NARRATION)
_DICE = _number("dice", "How many dice; 0 keeps the lower of two", FORTUNE_SPAN, required=True)

_STORY = [
    _subcommand("note", "Write in the journal", _text("text", "What to write", limits.NARRATION, required=True)),
    _subcommand(
        "card",
        "Add a person, a place or a lead to the dossier",
        _text("name", "Its name", limits.NAME, required=True),
        _one_of("kind", "A person by default", get_args(CardKind)),
        _text("text", "What is known", limits.NARRATION),
        _option(_BOOLEAN, "secret", "Keep it from the channel; the game's owner only"),
    ),
    _subcommand("undo", "Take back your last play"),
    _subcommand("recap", "Where was I?"),
    _subcommand("journal", "Get the story so far, as a file"),
]
_DEVILS_DICE = [
    _subcommand(
        "start",
        "Sit down across from the Devil",
        _one_of("prologue", "All at once, or a question at a time", ("rolled", "guided")),
    ),
    _subcommand("sheet", "Show your sheet and what you can do now"),
    _subcommand(
        "move",
        "Make a move",
        _labelled("move", "Which move", _MOVES, required=True),
        _NARRATION,
        _text("task", "Sign a Contract: the job"),
        _one_of("contact", "Sign a Contract or Gather Information: with whom", CONTACT_ROLES),
        _one_of("rank", "Get Bloody: how tough a new foe is", HARM),
        _text("foe", "Get Bloody: who you are fighting", limits.NAME),
    ),
    _subcommand(
        "ask",
        "Ask the Devil for a yes or a no",
        _text("question", "Your question"),
        _labelled("odds", "The odds of a yes", {odds: likelihood_told(odds).capitalize() for odds in YES_FROM}),
    ),
    _subcommand(
        "oracle", "Roll on an oracle", _option(_STRING, "oracle", "Which one; a mystery by default", autocomplete=True)
    ),
    *_STORY,
    _subcommand("redo", "Put back what you undid, with the same dice"),
    _subcommand(
        "token", "Get a private token, to play this game in another client", _text("game", "An earlier game's id", 64)
    ),
]
_BLADES = [
    _subcommand(
        "roll",
        "An action roll, with its working",
        _DICE,
        _one_of("position", "Risky by default", POSITIONS),
        _one_of("effect", "Standard by default", EFFECTS),
        _number("threat", "Your threat; 1 by default", SPANS["threat"]),
        _number("their_threat", "The threat that you face", SPANS["threat"]),
        _number("scale", "Your scale; 1 by default", SPANS["scale"]),
        _number("their_scale", "The scale that you face", SPANS["scale"]),
        _option(_BOOLEAN, "potency", "+1 effect"),
    ),
    _subcommand("resist", "A resistance roll, and its cost in stress", _DICE),
    _subcommand("fortune", "A fortune roll", _DICE, _text("question", "What is at stake")),
    _subcommand("start", "Begin a campaign in this channel, as its game master"),
    _subcommand(
        "join",
        "Add your character to this channel's campaign",
        _text("name", "Their name", limits.NAME, required=True),
        _one_of("playbook", "Their playbook", PLAYBOOKS),
        *(_number(action, f"Their rating in {action.title()}", RATING_SPAN) for action in ACTIONS),
    ),
    _subcommand(
        "seat", "Give someone their seat back; the game master only", _option(_USER, "user", "Who", required=True)
    ),
    _subcommand("table", "Show the soldiers, clocks, attempts and consequences"),
    _subcommand("act", "See what you can do now"),
    *_STORY,
    _subcommand(
        "token",
        "Get a private token for your seat, to play in another client",
        _text("game", "An earlier campaign's id", 64),
    ),
]

COMMANDS: list[Definition] = [
    {"name": "devils-dice", "description": "Kassandra King: Devil's Dice", "options": _DEVILS_DICE, **_EVERYWHERE},
    {
        "name": "blades",
        "description": "Band of Blades: quick rolls, and a campaign in this channel",
        "options": _BLADES,
        **_EVERYWHERE,
    },
]

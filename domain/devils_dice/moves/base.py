"""The base class of every move in Devil's Dice."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal

from domain.core.chance.rolls import Outcome
from domain.core.play.moves import DeclarationError, Move, Narrated
from domain.devils_dice.catalogue import CHOICE_OPENERS, CHOICES, DEBTS, TITLES, WhenOwed
from domain.devils_dice.choices import Choice
from domain.devils_dice.ids import CHOICE_KINDS, OWED_MOVES
from domain.devils_dice.state import Rank, SessionState

MenuKind = Literal["action", "crisis", "devil"]


class SessionMove(Narrated, Move[SessionState], needs="player"):
    """A move in a session. One that rolls a pool of dice is derived from `RolledAction` or from `RolledCrisis`.

    Kassandra speaks its `phrases`. Each states only what the dice settled, because where she is and what she carries
    are the player's to tell. `{who}` is a name or "somebody".
    """

    conflicts = ["wrong-phase"]

    menu_kind: ClassVar[MenuKind | None] = None
    """The move's section of the moves menu. With None, it is not on the menu."""
    guidance: ClassVar[str | None] = None
    """The menu's advice on how to tell this move from those that are like it."""
    meanings: ClassVar[Mapping[Outcome, str]] = {}
    """The meaning of each outcome, for the menu and the summary. It follows a colon, so it starts in lower case."""
    foe_descriptions: ClassVar[Mapping[Rank, str]] = {}
    """The menu's description of each rank of foe, if the move ranks one."""
    choices: ClassVar[tuple[Choice, ...]] = ()
    """The choices that the move can open."""
    when_owed: ClassVar[WhenOwed | None] = None
    """How the move is asked for, if another move can leave her owing it. Playing it must then clear the debt."""

    # Drawing a card is a command that every game shares, but each game tells it in its own voice.
    phrases = {
        "draw": [
            "The past comes knocking: {said}",
            "Then something familiar turns up: {said}",
            "It is a small city, after all: {said}",
        ],
    }

    @classmethod
    def list_choices(cls) -> Iterable[Choice]:
        """Returns the choices that the move can open."""
        return cls.choices

    @classmethod
    def list_beats(cls) -> Iterator[str]:
        for choice in cls.list_choices():
            yield from [option.beat for option in choice.options if option.has_phrases]

    @classmethod
    def check_declaration(cls) -> None:
        """Raises `DeclarationError`, saying what to add, if the class lacks something that its kind of move needs."""
        if not cls.get_description():
            raise DeclarationError(f"{cls.__name__} needs a docstring. Add one that tells players when to use it.")
        cls.require_member(
            "list_offers", "a class method that yields `cls.offer()` whenever the move is open", below=SessionMove
        )
        cls.require_member("play", "a method that returns a `Result`", below=SessionMove)
        cls.require_member(
            "phrases", "the story's ways of saying each beat, or `{}` if the move has no beats", below=SessionMove
        )

    @classmethod
    def require_member(cls, name: str, hint: str, *, below: type) -> None:
        """Raises `DeclarationError` unless the move gets this member from somewhere other than `below` or its bases."""
        for ancestor in cls.__mro__:
            if ancestor not in below.__mro__ and name in ancestor.__dict__:
                return
        raise DeclarationError(f"{cls.__name__} needs `{name}`. Add {hint}.")

    @classmethod
    def register(cls) -> None:
        """Adds the move to the catalogue and to the lists of ids, where the rest of the rules look it up."""
        TITLES[cls.spec.id] = cls.spec.title
        for choice in cls.list_choices():
            _register_choice(choice, cls.spec.id)
        if cls.when_owed:
            OWED_MOVES.add(cls.spec.id)
            DEBTS[cls.spec.id] = cls.when_owed

    @classmethod
    def check_references(cls) -> None:
        """Raises `DeclarationError` if the class names another move wrongly. It is called once all are registered."""


def _register_choice(choice: Choice, move_id: str) -> None:
    first_choice = CHOICES.setdefault(choice.kind, choice)
    first_opener = CHOICE_OPENERS.setdefault(choice.kind, move_id)
    if first_choice is not choice or first_opener != move_id:
        raise DeclarationError(
            f'{TITLES[first_opener]} already has a choice of the kind "{choice.kind}". '
            f"Give the one in {TITLES[move_id]} another `kind`."
        )
    CHOICE_KINDS.add(choice.kind)

"""The base class of every move, and the inputs that many moves share.

One class declares a whole move: its inputs, its route, when it is offered, its rule and its phrases for the journal.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, get_args

from domain.core import limits
from domain.core.access import Role
from domain.core.play.forms import Narrowing, narrow_form
from domain.core.play.inputs import (
    IDS,
    SEQS,
    Ask,
    Faces,
    InputField,
    Inputs,
    WrongInput,
    get_input_fields,
    to_plain_data,
)
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, S, TurnContext

WhenFull = Literal["refused", "for-a-while", "always"]
"""Whether a full game still takes a move. `for-a-while` means until it reaches `limits.FULL_GAME_BYTES`."""

Listing = Literal["next", "also"]
"""The list in which an open move is shown: among the plays in `next`, or among the things that are also possible."""

Phrases = Mapping[str, Sequence[str]]
"""The journal's ways of saying each beat. A beat is a key for one thing that happened, such as `compel:mixed`."""

UNLOGGED = ("note", "about", "dice", "seed", "external_id")
"""The inputs that are left out of an entry's `request`."""

_UNINHERITED_KEYWORDS = ("id", "title", "path", "operation")
_SLOT = re.compile(r"\{[^{}]*\}")
_KNOWN_SLOTS = ("{who}", "{Who}", "{said}")

Cards = Annotated[
    tuple[int, ...] | None,
    Ask(
        span=IDS,
        count=range(limits.ABOUT + 1),
        about="The entry is filed under the dossier's cards with these ids, so that it can be found by them later.",
        offered=False,
    ),
]


class DeclarationError(TypeError):
    """Raised at import when a move's class lacks something, or clashes with another. The message says what to do."""


@dataclass(frozen=True, kw_only=True)
class CommandSpec:
    """The keywords in a move's `class` statement. A move inherits all but the first four from its base classes."""

    id: str
    title: str
    path: str | None
    """The route, below the game's own. It is `/moves/<id>` by default. With None, only the short way takes the move."""
    operation: str
    """The operation id in OpenAPI. It is the move's id in camel case by default."""
    needs: Role
    """The least role that may send the move."""
    method: str = "POST"
    logged_as: str | None = None
    """The kind of the move's log entry, if that is not the move's id."""
    listed: Listing | None = "next"
    governed_by: tuple[str, ...] = ()
    """The house rules that say who may send the move."""
    undoable: bool = True
    when_full: WhenFull = "refused"
    body_of: type[Inputs] | None = None
    """Another move, whose body schema this one shares."""


class Move(Inputs, Generic[S]):
    """A subclass declares one move, and an instance of it is one request to make that move.

    The subclass's docstring is sent to clients as the move's description. A subclass that is given no `id` is a base
    class for other moves.
    """

    conflicts = ["game-full"]

    spec: ClassVar[CommandSpec]
    has_own_id: ClassVar[bool] = False
    """Whether this class is a move, and not a base class for moves. It is set from the keywords."""
    example: ClassVar[Mapping[str, Any] | None] = {}
    """An example of the body, for OpenAPI."""
    fills: ClassVar[tuple[str, ...]] = ()
    """The fields of its entry that the move can fill, such as `roll`, besides those that any entry may have.

    OpenAPI lists them in the description of an entry's `kind`.
    """
    has_own_kind: ClassVar[bool] = True
    """This is false for a move whose `Result` always gives its entry the kind of another move."""
    repeats_only_in_place: ClassVar[bool] = False
    """Whether an undone play of this move means the same only while the game stands just where it was made."""
    phrases: ClassVar[Phrases] = {}
    """The journal's ways of saying each beat that this move puts in a `Telling`.

    The journal uses them in turn, so that a sentence is slow to come back. A phrase may hold `{who}`, `{Who}` and
    `{said}`, which are filled in from the `Telling`. A class's phrases add to those of its base classes.
    """
    _inheritable_keywords: ClassVar[Mapping[str, Any]] = {}

    sent: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The body as it came, with no defaults filled in."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        """Builds the move's `spec` from the keywords of its `class` statement and those of its base classes."""
        super().__init_subclass__()
        cls._inheritable_keywords = {
            name: value for name, value in keywords.items() if name not in _UNINHERITED_KEYWORDS
        }
        cls.has_own_id = "id" in keywords
        if not cls.has_own_id:
            return
        move_id = keywords["id"]
        settings: dict[str, Any] = {"path": f"/moves/{move_id}", "operation": _to_camel_case(move_id)}
        for ancestor in _list_ancestors(cls):
            settings.update(ancestor._inheritable_keywords)
        settings.update(keywords)
        if settings.get("needs") not in get_args(Role):
            raise DeclarationError(
                f'{cls.__name__} must say who may send it. Add `needs="player"` or `needs="owner"` to its `class` line.'
            )
        cls.spec = CommandSpec(**settings)

    @classmethod
    def list_offers(cls, situation: Any, /) -> Iterable[Offer]:
        """Returns the ways in which the move is open. By default it is always open to whoever may send it.

        The argument is whatever the game's `Rules` make of the state and the caller for this purpose.
        """
        return [cls.offer()]

    @classmethod
    def offer(
        cls,
        label: str | None = None,
        narrowings: Mapping[str, Narrowing] | None = None,
        /,
        *,
        way: object = None,
        dice: int | None = None,
        rolls: bool = True,
        warning: str | None = None,
        **more_narrowings: Narrowing,
    ) -> Offer:
        """Builds one offer of this move. Its label is the move's title by default.

        `way` tells several offers of one move apart, and `dice` is the size of the pool. Any other keyword names an
        input to narrow, as a key of `narrowings` does.
        """
        offer_id = cls.spec.id
        if way is not None:
            offer_id = f"{offer_id}:{way}"
        if not label:
            label = cls.spec.title
        if not narrowings and not more_narrowings:
            move_class: type = cls
            return _build_unnarrowed_offer(move_class, offer_id, label, dice, rolls, warning)
        if narrowings:
            more_narrowings = {**narrowings, **more_narrowings}
        body, inputs = narrow_form(cls, more_narrowings)
        return Offer(id=offer_id, label=label, body=body, inputs=inputs, pool=dice, rolls=rolls, warning=warning)

    @classmethod
    def compute_stakes(cls, offer: Offer, state: S, /) -> Mapping[str, float]:
        """Returns the chance of each thing that taking an offer may bring, by name, where that is known beforehand."""
        return {}

    @classmethod
    def adapt_for_replay(cls, request: Mapping[str, Any], state: S, /) -> Mapping[str, Any] | None:
        """Takes the logged request of an undone play, and returns the request that makes the same play in this state.

        It returns None if no request would.
        """
        return request

    @classmethod
    def list_beats(cls) -> Iterable[str]:
        """Returns the beats that must have phrases. `gather_phrases` refuses a move if one of them has none."""
        return ()

    @classmethod
    def get_description(cls) -> str:
        """Returns the move's docstring on one line."""
        if cls.__doc__ is None:
            return ""
        return " ".join(cls.__doc__.split())

    @classmethod
    def get_path_input(cls) -> InputField | None:
        """Returns the input that the route's path gives, if there is one."""
        for declared in get_input_fields(cls).values():
            if declared.ask.in_path:
                return declared
        return None

    def play(self, state: S, turn: TurnContext, /) -> Result[S]:
        """Applies the move's rule, or raises a `Refusal`. It must be pure, and roll only the turn's dice."""
        raise NotImplementedError

    def get_narration(self) -> str | None:
        """Returns the player's own words for the journal. `Narrated` overrides this."""
        return None

    def get_entered_dice(self) -> Faces | None:
        """Returns the dice that the player rolled by hand. `Rolling` overrides this."""
        return None

    def get_receiving_seat(self) -> str | None:
        """If the move adds a character, returns the id or the external id of any seat that is to be given it."""
        return None

    def list_house_rules_needed(self) -> tuple[str, ...]:
        """Returns the house rules that must allow the caller to send this request."""
        if self.get_entered_dice():
            return (*self.spec.governed_by, "entered_dice")
        return self.spec.governed_by

    def get_rule_when_full(self) -> WhenFull:
        """Says whether a full game still takes this request."""
        return self.spec.when_full

    def get_edits(self) -> dict[str, Any]:
        """Returns the fields that this request sets, if it is an edit. A field that it clears has the value None."""
        declared = get_input_fields(type(self))
        edits: dict[str, Any] = {}
        for name in self.sent:
            ask = declared[name].ask
            if ask.clears and not ask.read_only:
                edits[name] = None
        edits.update(self.get_given(without=("note", "about", *self._read_path_values())))
        return edits

    def to_logged_request(self) -> dict[str, Any]:
        """Returns this request as the log shows it."""
        return {name: to_plain_data(value) for name, value in self.get_given(without=UNLOGGED).items()}

    def make_fingerprint(self) -> str:
        """Returns the whole request as text, which tells a repeated request from a reused idempotency key.

        Databases keep the digest of this text, so its form must never change.
        """
        return json.dumps([self.sent, self._read_path_values()], sort_keys=True)

    def _read_path_values(self) -> dict[str, object]:
        """Returns the value that the route's path gave, under its input's name. Most moves have none."""
        declared = self.get_path_input()
        if declared is None:
            return {}
        return {declared.name: self.get_given().get(declared.name)}


class Narrated(Inputs):
    """Lets a move take narration, and name the cards that it is about. List it before `Move` among the bases."""

    conflicts = ["unknown-card"]

    note: Annotated[
        str | None,
        Ask(
            length=limits.NARRATION,
            typed=True,
            blank=True,
            about="Tell what happens in your own words. The entry keeps the text, and the journal includes it.",
            offered=False,
        ),
    ] = None
    about: Cards = None

    def get_narration(self) -> str | None:
        return self.note


class Rolling(Narrated):
    """Lets a move take dice that the player rolled by hand. List it before `Move` among the bases."""

    dice: Annotated[
        Faces | None,
        Ask(
            offered=False, about="Send the faces of dice that you rolled by hand, to use them in place of the server's."
        ),
    ] = None

    def get_entered_dice(self) -> Faces | None:
        return self.dice


class MaybeSecret(Inputs):
    """Lets a move be sent in secret."""

    conflicts = ["unknown-seat"]

    may_be_secret: ClassVar[bool] = True

    secret: Annotated[
        bool | None,
        Ask(
            about="Keeps it from everyone but you, the owner and the seats in `to`. Undo skips a secret entry.",
            offered=False,
        ),
    ] = None
    """If true, only you, the owner and the seats in `to` can read the entry. Undo skips a secret entry."""
    to: Annotated[
        tuple[str, ...] | None,
        Ask(
            length=limits.NAME, typed=False, about="With `secret`, the ids of the seats that see it too.", offered=False
        ),
    ] = None
    """With `secret`, the seats with these ids can read it too. A caller with an API key may also name seats by their
    external ids."""

    def check(self) -> None:
        if self.to and not self.secret:
            raise WrongInput("to", why='is only for a secret. Send `"secret": true` with it')

    def get_secret_seats(self) -> tuple[str, ...] | None:
        """Returns the seats that the secret is shared with, or None if the request is not a secret."""
        if not self.secret:
            return None
        if self.to is None:
            return ()
        return self.to


AnyMove = type[Move[Any]]
"""The class of a move in any game."""

M = TypeVar("M", bound=Move[Any])


def collect_moves(base: type[M]) -> dict[str, type[M]]:
    """Returns, by id, every move that is derived from this class and has been imported."""
    moves = {}
    if base.has_own_id:
        moves[base.spec.id] = base
    for subclass in base.__subclasses__():
        moves.update(collect_moves(subclass))
    return moves


def gather_phrases(moves: Iterable[AnyMove]) -> Phrases:
    """Returns the phrases of all these moves and of their base classes, for the journal of their game.

    It raises `DeclarationError` if a phrase is unusable, if two classes word one beat differently, or if no class has
    phrases for a beat in a move's `list_beats`.
    """
    moves = list(moves)
    phrases: dict[str, Sequence[str]] = {}
    for move in moves:
        for ancestor in _list_ancestors(move):
            _add_phrases(phrases, ancestor)
    for move in moves:
        missing = [f'"{beat}"' for beat in dict.fromkeys(move.list_beats()) if beat not in phrases]
        if missing:
            raise DeclarationError(f"{move.__name__} needs phrases. Add {', '.join(missing)} to its `phrases`.")
    return phrases


def ask_for_seq(about: str) -> Ask:
    """Declares an input that names the log entry which a request answers. `require_current_seq` checks it."""
    return Ask(span=SEQS, about=about, offered=False)


def ask_for_words(label: str | None = None, *, blank: bool = False, about: str | None = None) -> Ask:
    """Declares an input that holds a sentence or two of someone's own words."""
    return Ask(label, length=limits.SENTENCE, typed=True, blank=blank, about=about)


def _list_ancestors(move: AnyMove) -> list[AnyMove]:
    """Returns the classes from `Move` down to this one, so that each comes after those which it overrides."""
    return [ancestor for ancestor in reversed(move.__mro__) if issubclass(ancestor, Move)]


def _add_phrases(phrases: dict[str, Sequence[str]], move: AnyMove) -> None:
    """Checks one class's phrases, and adds them to those that have been gathered."""
    for beat, ways in move.phrases.items():
        where = f'"{beat}" in the `phrases` of {move.__name__}'
        if isinstance(ways, str) or not ways:
            raise DeclarationError(f"{where} must be a list of one or more sentences.")
        for slot in _SLOT.findall(" ".join(ways)):
            if slot not in _KNOWN_SLOTS:
                raise DeclarationError(f"{where} holds {slot}. Use only {', '.join(_KNOWN_SLOTS)}.")
        if beat in phrases and phrases[beat] != ways:
            raise DeclarationError(f"{where} is already worded by another class. Rename the beat, or remove it here.")
        phrases[beat] = ways


def _to_camel_case(slug: str) -> str:
    first_word, *other_words = slug.split("-")
    return first_word + "".join(word.title() for word in other_words)


@lru_cache(maxsize=1024)
def _build_unnarrowed_offer(
    move: type, offer_id: str, label: str, pool: int | None, rolls: bool, warning: str | None
) -> Offer:
    """Builds an offer with the move's whole form. It is cached, since most offers in `next` are of this sort."""
    body, inputs = narrow_form(move, {})
    return Offer(id=offer_id, label=label, body=body, inputs=inputs, pool=pool, rolls=rolls, warning=warning)

"""A move: its inputs, its route, when it is offered and its rule, in one class."""

import json
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, cast

from domain.core import limits
from domain.core.access import Role
from domain.core.forms import Narrowing, narrowed
from domain.core.inputs import IDS, SEQS, Ask, Faces, InputField, Inputs, WrongInput, fields_of, plain
from domain.core.offers import Offer
from domain.core.turns import Result, S, Turn

WhenFull = Literal["refused", "for-a-while", "always"]
Listing = Literal["next", "also"]
UNLOGGED = ("note", "about", "dice", "seed", "external_id")
"""The inputs that are left out of an entry's `request`."""
_NOT_INHERITED = ("id", "title", "path", "operation")

Cards = Annotated[
    tuple[int, ...] | None,
    Ask(
        span=IDS, count=range(limits.ABOUT + 1), about="The ids of the dossier's cards that it is about.", offered=False
    ),
]


@dataclass(frozen=True, kw_only=True)
class CommandSpec:
    """The keywords of a move's class. All but the first four may be left to a base class."""

    id: str
    title: str
    path: str | None
    """Under the game's own. By default `/moves/<id>`. With None, only the short way takes it."""
    operation: str
    """By default the id in camel case."""
    needs: Role
    """The least role that may send it."""
    method: str = "POST"
    logged_as: str | None = None
    """The entry's kind, if that is not the id."""
    listed: Listing | None = "next"
    governed_by: tuple[str, ...] = ()
    """The house rules that say who may send it."""
    undoable: bool = True
    when_full: WhenFull = "refused"
    body_of: type[Inputs] | None = None
    """Another move, whose body it shares."""


class Move(Inputs, Generic[S]):
    """The class describes the move, and its docstring is what clients are told. An instance is one request."""

    spec: ClassVar[CommandSpec]
    example: ClassVar[Mapping[str, Any] | None] = {}
    repeats_only_in_place: ClassVar[bool] = False
    """Whether an undone play means the same only while the game stands just where it was made."""
    _keywords: ClassVar[Mapping[str, Any]] = {}

    sent: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The body as it came, with no defaults filled in."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__()
        inherited = ChainMap(*(vars(each).get("_keywords", {}) for each in cls.__mro__))
        cls._keywords = {name: value for name, value in keywords.items() if name not in _NOT_INHERITED}
        if slug := keywords.get("id"):
            first, *rest = slug.split("-")
            usual = {"path": f"/moves/{slug}", "operation": first + "".join(map(str.title, rest))}
            cls.spec = CommandSpec(**{**usual, **inherited, **keywords})

    @classmethod
    def offers(cls, now: Any) -> Iterable[Offer]:
        """By default it is always open, to whoever may send it. `now` is what `Rules.now` makes of the state."""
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
        **more: Narrowing,
    ) -> Offer:
        """`way` tells several offers of one move apart, and `dice` is the pool. Any other keyword names an input."""
        slug = cls.spec.id if way is None else f"{cls.spec.id}:{way}"
        if not (narrowings or more):
            return _plain_offer(cast(Any, cls), slug, label or cls.spec.title, dice, rolls, warning)
        body, inputs = narrowed(cls, {**narrowings, **more} if narrowings else more)
        return Offer(slug, label or cls.spec.title, body, inputs, dice, rolls, warning)

    @classmethod
    def recall(cls, request: Mapping[str, Any], state: S, /) -> Mapping[str, Any] | None:
        """Takes the request that an undone play logged, and returns what makes the same play now, if anything does."""
        return request

    @classmethod
    def description(cls) -> str:
        return " ".join((cls.__doc__ or "").split())

    @classmethod
    def path_input(cls) -> InputField | None:
        return next((each for each in fields_of(cls).values() if each.ask.in_path), None)

    def play(self, state: S, turn: Turn, /) -> Result[S]:
        raise NotImplementedError

    def narration(self) -> str | None:
        return getattr(self, "note", None)

    def entered(self) -> Faces | None:
        return getattr(self, "dice", None)

    def house_rules_needed(self) -> tuple[str, ...]:
        return (*self.spec.governed_by, *(["entered_dice"] if self.entered() else []))

    def when_full(self) -> WhenFull:
        return self.spec.when_full

    def edits(self) -> dict[str, Any]:
        """The fields that an edit sets, or clears."""
        declared = fields_of(type(self))
        cleared = [name for name in self.sent if declared[name].ask.clears and not declared[name].ask.read_only]
        return dict.fromkeys(cleared) | self.given(but=("note", "about", *self._target()))

    def request(self) -> dict[str, Any]:
        """What the log shows of it."""
        return {name: plain(value) for name, value in self.given(but=UNLOGGED).items()}

    def fingerprint(self) -> str:
        """All of it, to tell a repeat from a reused key. Databases keep its digest, so its form is fixed."""
        return json.dumps([self.sent, self._target()], sort_keys=True)

    def _target(self) -> dict[str, Any]:
        named = self.path_input()
        return {named.name: getattr(self, named.name)} if named else {}


class Narrated(Inputs):
    note: Annotated[
        str | None,
        Ask(length=limits.NARRATION, typed=True, blank=True, about="Narration for the journal.", offered=False),
    ] = None
    about: Cards = None


class Rolling(Narrated):
    dice: Annotated[Faces | None, Ask(offered=False)] = None


class MaybeSecret(Inputs):
    may_be_secret: ClassVar[bool] = True

    secret: Annotated[
        bool | None,
        Ask(
            about="Keeps it from everyone but you, the owner and the seats in `to`. Undo passes over it.", offered=False
        ),
    ] = None
    to: Annotated[
        tuple[str, ...] | None,
        Ask(
            length=limits.NAME, typed=False, about="With `secret`, the ids of the seats that see it too.", offered=False
        ),
    ] = None

    def check(self) -> None:
        if self.to and not self.secret:
            raise WrongInput("to", why='is only for a secret. Send `"secret": true` with it')

    def seats(self) -> tuple[str, ...] | None:
        return (self.to or ()) if self.secret else None


M = TypeVar("M", bound=Move[Any])


def moves_under(base: type[M]) -> dict[str, type[M]]:
    """By id, those that have been imported. Declaring a move is all that it takes to register it."""
    own = {base.spec.id: base} if "spec" in vars(base) else {}
    return own | {slug: move for each in base.__subclasses__() for slug, move in moves_under(each).items()}


def meant_seq(about: str) -> Ask:
    return Ask(span=SEQS, about=about, offered=False)


def words(label: str | None = None, *, blank: bool = False, about: str | None = None) -> Ask:
    return Ask(label, length=limits.SENTENCE, typed=True, blank=blank, about=about)


@lru_cache(maxsize=1024)
def _plain_offer(move: Any, slug: str, label: str, dice: int | None, rolls: bool, warning: str | None) -> Offer:
    return Offer(slug, label, *narrowed(move, {}), dice, rolls, warning)

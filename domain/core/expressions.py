"""Reading a dice expression, such as `4d6kh3+2`, and rolling it. Tables and `rolls` both read theirs here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from domain.core import limits
from domain.core.wording import clip

MOST_DICE = 100
LONGEST = 200
_TERM = re.compile(
    r"""
    (?P<signs>[-+\s]*)
    (?:
        (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|f|%)
        (?:
            \s* (?P<way>k\s*[hl]|d\s*[hl]|k) (?![a-z]) \s* (?P<number>[0-9]*)
            | d (?P<dropped>[0-9]+)  # With a space before it, this would be another die that lacks its sign.
            | \s* (?P<explodes>!)
        )?
        | (?P<constant>[0-9]+)
    )
    \s*
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DIGIT_DICE = re.compile(r"([468])\1{1,2}")
_ONCE_DIGIT_DICE = re.compile(r"([2-9])\1{1,2}")
_MORE_MODIFIERS = re.compile(r"(!|k[hl]?\s*[0-9]*|d[hl]\s*[0-9]*|d1)\s*([-+].*)?", re.IGNORECASE)
"""What follows dice and can only be meant to modify them. Nobody adds a d1."""
_FATE_SIDES = 3
_NOT_DICE = "it is not dice such as 2d6+1, 4d6kh3, 3d6!, 4dF or d66"


class Reading(Enum):
    """The ways to read dice such as d66. Only stored tables and logs need any but the first."""

    USUAL = auto()
    """The dice d44, d66, d88, d444, d666 and d888 take a die for each digit."""
    NO_DIGITS = auto()
    """A d66 is one die of 66 sides."""
    STORED = auto()
    """As release 1.2 rolled: d22 to d999 take a die for each digit if there is just one, and d1 may explode."""


@dataclass(frozen=True)
class RolledTerm:
    """One part of an expression."""

    text: str
    faces: tuple[int, ...]
    """In the order that they were rolled. A Fate die is a d3, and counts 2 less."""
    kept: tuple[int, ...]
    value: int


@dataclass(frozen=True)
class RolledExpression:
    """Any dice, such as `4d6kh3+2`."""

    text: str
    total: int
    terms: tuple[RolledTerm, ...]


@dataclass(frozen=True, kw_only=True)
class Term:
    text: str
    sign: int
    count: int = 0
    """How many dice are thrown, which is four for 2d66."""
    sides: int = 0
    shift: int = 0
    kept: int = 0
    keeps_lowest: bool = False
    digits: int = 1
    """How many dice are read together as one number."""
    explodes: bool = False

    @property
    def as_digits(self) -> bool:
        return self.digits > 1

    @property
    def lowest(self) -> int:
        return min(self._value_of_all(1), self._value_of_all(self.sides))

    @property
    def highest(self) -> int:
        return max(self._value_of_all(1), self._value_of_all(self.sides))

    def kept_of(self, faces: Sequence[int]) -> tuple[int, ...]:
        if self.kept == self.count:
            return tuple(faces)
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return tuple(faces[place] for place in sorted(best_first[: self.kept]))

    def value_of(self, faces: Sequence[int]) -> int:
        if not self.as_digits:
            return self.sign * (sum(self.kept_of(faces)) + self.shift)
        numbers = [faces[first : first + self.digits] for first in range(0, len(faces), self.digits)]
        return self.sign * sum(int("".join(map(str, number))) for number in numbers)

    def _value_of_all(self, face: int) -> int:
        return self.value_of([face] * self.count)


class NotDice(ValueError):
    """Its text completes a sentence that begins with the field's name."""


def split_comment(typed: str) -> tuple[str, str]:
    """Returns the dice, and the words after any `#`."""
    dice, mark, comment = typed.partition("#")
    if not mark:
        return typed, ""
    return dice.rstrip(), comment.strip()


def terms_of(typed: str, reading: Reading = Reading.USUAL) -> tuple[Term, ...]:
    if len(typed) > LONGEST:
        raise NotDice(f"must have at most {LONGEST} characters")
    dice, _ = split_comment(typed)
    # Each character keeps its place, so that a refusal can point into what was typed.
    text = re.sub(r"\s", " ", dice).replace("−", "-").rstrip()
    terms: list[Term] = []
    at = len(text) - len(text.lstrip())
    while at < len(text):
        found = _TERM.match(text, at)
        try:
            if found is None or (terms and not found["signs"]):
                raise NotDice(_advice(dice[:at].strip(), dice[at:].strip(), is_term=found is not None))
            terms.append(_read_term(found, reading))
            if sum(each.count for each in terms) > MOST_DICE:
                raise NotDice(f"that makes more than {MOST_DICE} dice")
        except NotDice as why:
            raise NotDice(
                f"is “{typed}”, and goes wrong at character {at + 1}, “{clip(dice[at:], 20)}”: {why}"
            ) from None
        at = found.end()
    if not any(each.count for each in terms):
        raise NotDice(f"is “{typed}”, which has no dice in it. Write some, such as 2d6+1")
    return tuple(terms)


def rolled(terms: Sequence[Term], roll: Callable[[int], int]) -> RolledExpression:
    """`roll` gives a face of a die of so many sides."""
    spare = MOST_DICE - sum(each.count for each in terms)
    done = []
    for term in terms:
        faces: list[int] = []
        due = term.count
        while len(faces) < due:
            faces.append(roll(term.sides))
            if term.explodes and faces[-1] == term.sides and spare:
                due += 1
                spare -= 1
        done.append(RolledTerm(term.text, tuple(faces), term.kept_of(faces), term.value_of(faces)))
    return RolledExpression("".join(each.text for each in terms), sum(each.value for each in done), tuple(done))


def expression_told(expression: RolledExpression) -> str:
    """Such as `4d6kh3+2 (6, 1, 4, 3, keeping 6, 4, 3): 15.`"""
    throws = [
        _faces(term.faces) + ("" if term.kept == term.faces else f", keeping {_faces(term.kept)}")
        for term in expression.terms
        if term.faces
    ]
    told = f"{expression.text} ({clip('; '.join(throws), 600)}): {expression.total}."
    if any(map(_was_cut_short, expression.terms)):
        return f"{told} The limit of {MOST_DICE} dice cut it short, so not every top face exploded."
    return told


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


def _was_cut_short(thrown: RolledTerm) -> bool:
    try:
        term = terms_of(thrown.text, Reading.STORED)[0]
    except NotDice:
        return False
    return term.explodes and len(thrown.faces) < term.count + thrown.faces.count(term.sides)


def _advice(read: str, rest: str, *, is_term: bool) -> str:
    """Says what would work, where `rest` cannot follow what has been `read`."""
    if read and _MORE_MODIFIERS.fullmatch(rest):
        return "dice may either explode or be kept or dropped, just once and with no space, as in 3d6! or 4d6d1"
    if read and is_term:
        return f"a + or a - must come before it, as in “{read}+{rest}”"
    if read and rest[0].isalpha():
        return f"{_NOT_DICE}. A comment goes after #, as in “{read} # {rest}”"
    return _NOT_DICE


def _read_term(found: re.Match[str], reading: Reading) -> Term:
    """Its text is spelt without spaces, in lower case, with one sign, and with `k` and `d` as `kh` and `dl`."""
    if found["signs"].count("-") % 2:
        signed = Term(text="-", sign=-1)
    else:
        signed = Term(text="+" if found["signs"] else "", sign=1)
    if found["constant"]:
        shift = _within(found["constant"], 0, limits.TABLE_DIE, "a number is")
        return replace(signed, text=signed.text + found["constant"], shift=shift)
    count = _within(found["count"] or "1", 1, MOST_DICE, "the dice number")
    sides = found["sides"].lower()
    term = replace(signed, text=f"{signed.text}{found['count']}d{sides}", count=count, kept=count)
    is_plain = not (found["way"] or found["dropped"] or found["explodes"])
    if sides == "f":
        if not is_plain:
            raise NotDice("Fate dice are only added up, as in 4dF")
        return replace(term, sides=_FATE_SIDES, shift=-2 * count)
    if _takes_digits(sides, reading, is_one_plain_die=is_plain and count == 1):
        if not is_plain:
            raise NotDice(
                f"a d{sides} takes a die for each digit, and is only added up. For {sides} sides, write d0{sides}"
            )
        thrown = count * len(sides)
        return replace(term, count=thrown, kept=thrown, sides=int(sides[0]), digits=len(sides))
    term = replace(term, sides=_within(sides.replace("%", "100"), 1, limits.TABLE_DIE, "a die's sides number"))
    return _modify(term, found, reading)


def _takes_digits(sides: str, reading: Reading, *, is_one_plain_die: bool) -> bool:
    if reading is Reading.STORED:
        return is_one_plain_die and bool(_ONCE_DIGIT_DICE.fullmatch(sides))
    return reading is Reading.USUAL and bool(_DIGIT_DICE.fullmatch(sides))


def _modify(term: Term, found: re.Match[str], reading: Reading) -> Term:
    """Makes the dice explode, or keeps or drops some, if the text says so."""
    if found["explodes"]:
        if term.sides == 1 and reading is not Reading.STORED:
            raise NotDice("a d1 would explode for ever. Use a die of two sides or more, or leave out the !")
        return replace(term, text=f"{term.text}!", explodes=True)
    if found["dropped"]:
        return _keep(term, "dl", found["dropped"])
    if found["way"]:
        way = found["way"].lower().replace(" ", "")
        return _keep(term, "kh" if way == "k" else way, found["number"])
    return term


def _keep(term: Term, way: str, number: str) -> Term:
    kept = int(number or 1)
    if way in ("dl", "dh"):
        kept = term.count - kept
    if kept < 1 and way in ("dl", "dh"):
        raise NotDice(f"that drops all {term.count} of those dice. Drop fewer")
    if not 1 <= kept <= term.count:
        raise NotDice(f"it must keep from 1 to {term.count} of those dice")
    return replace(term, text=f"{term.text}{way}{number}", kept=kept, keeps_lowest=way in ("kl", "dh"))


def _within(digits: str, least: int, most: int, subject: str) -> int:
    if not least <= int(digits) <= most:
        raise NotDice(f"{subject} from {least} to {most:,}")
    return int(digits)

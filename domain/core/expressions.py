"""Reading a dice expression, such as `4d6kh3+2`, and rolling it. Tables and `rolls` both read theirs here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from domain.core import limits
from domain.core.wording import clip

MOST_DICE = 100
LONGEST = 200
_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|f|%)"
    r"(?:(?P<way>[kd][hl])(?P<number>[0-9]*)|(?P<explodes>!))?|(?P<constant>[0-9]+))"
)
_DIGITS = re.compile(r"([2-9])\1{1,2}")
_FATE_SIDES = 3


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
    sides: int = 0
    shift: int = 0
    kept: int = 0
    keeps_lowest: bool = False
    as_digits: bool = False
    explodes: bool = False

    def kept_of(self, faces: Sequence[int]) -> tuple[int, ...]:
        if self.kept == self.count:
            return tuple(faces)
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return tuple(faces[place] for place in sorted(best_first[: self.kept]))

    def value_of(self, faces: Sequence[int]) -> int:
        return self.sign * (int("".join(map(str, faces))) if self.as_digits else sum(self.kept_of(faces)) + self.shift)


class NotDice(ValueError):
    """Its text completes a sentence that begins with the field's name."""


def terms_of(typed: str, *, reads_digits: bool = True) -> tuple[Term, ...]:
    """Without `reads_digits`, d66 is one die of 66 sides."""
    if len(typed) > LONGEST:
        raise NotDice(f"must have at most {LONGEST} characters")
    places = [place for place, letter in enumerate(typed, 1) if not letter.isspace()]
    text = "".join(typed[place - 1].lower()[0] for place in places).replace("−", "-")
    terms: list[Term] = []
    at = 0
    while at < len(text):
        found = _TERM.match(text, at)
        try:
            if found is None or (terms and not found["sign"]):
                raise NotDice("it is not dice such as 2d6+1, 4d6kh3, 3d6!, 4dF or d66")
            terms.append(_term(found, reads_digits))
            if sum(each.count for each in terms) > MOST_DICE:
                raise NotDice(f"that makes more than {MOST_DICE} dice")
        except NotDice as why:
            raise NotDice(f"goes wrong at character {places[at]}, “{clip(text[at:], 12)}”: {why}") from None
        at = found.end()
    if not any(each.count for each in terms):
        raise NotDice("has no dice in it. Write some, such as 2d6+1")
    return tuple(terms)


def rolled(terms: Sequence[Term], roll: Callable[[int], int]) -> RolledExpression:
    """`roll` gives a face of a die of so many sides."""
    spare, done = MOST_DICE - sum(each.count for each in terms), []
    for term in terms:
        faces: list[int] = []
        due = term.count
        while len(faces) < due:
            faces.append(roll(term.sides))
            if term.explodes and faces[-1] == term.sides and spare:
                due, spare = due + 1, spare - 1
        done.append(RolledTerm(term.text, tuple(faces), term.kept_of(faces), term.value_of(faces)))
    return RolledExpression("".join(each.text for each in terms), sum(each.value for each in done), tuple(done))


def expression_told(expression: RolledExpression) -> str:
    """Such as `4d6kh3+2 (6, 1, 4, 3, keeping 6, 4, 3): 15.`"""
    throws = [
        _faces(term.faces) + ("" if term.kept == term.faces else f", keeping {_faces(term.kept)}")
        for term in expression.terms
        if term.faces
    ]
    return f"{expression.text} ({clip('; '.join(throws), 600)}): {expression.total}."


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


def _term(found: re.Match[str], reads_digits: bool) -> Term:
    term = Term(text=found[0], sign=-1 if found["sign"] == "-" else 1)
    if found["constant"]:
        return replace(term, shift=_within(found["constant"], 0, limits.TABLE_DIE, "a number is"))
    count, is_plain = (
        _within(found["count"] or "1", 1, MOST_DICE, "the dice number"),
        not (found["way"] or found["explodes"]),
    )
    if found["sides"] == "f":
        if not is_plain:
            raise NotDice("Fate dice are only added up")
        return replace(term, count=count, kept=count, sides=_FATE_SIDES, shift=-2 * count)
    if reads_digits and count == 1 and is_plain and _DIGITS.fullmatch(digits := found["sides"]):
        return replace(term, count=len(digits), kept=len(digits), sides=int(digits[0]), as_digits=True)
    sides = _within(found["sides"].replace("%", "100"), 1, limits.TABLE_DIE, "a die's sides number")
    term = replace(term, count=count, kept=count, sides=sides, explodes=bool(found["explodes"]))
    if not (way := found["way"]):
        return term
    number = int(found["number"] or 1)
    kept = number if way[0] == "k" else count - number
    if not 1 <= kept <= count:
        raise NotDice(f"it must keep from 1 to {count} of those dice")
    return replace(term, kept=kept, keeps_lowest=way in ("kl", "dh"))


def _within(digits: str, least: int, most: int, subject: str) -> int:
    if not least <= int(digits) <= most:
        raise NotDice(f"{subject} from {least} to {most:,}")
    return int(digits)

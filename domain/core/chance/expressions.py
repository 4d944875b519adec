"""Parses and rolls dice expressions, such as `4d6kh3+2`. Both tables and free rolls use this parser."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from domain.core import limits
from domain.core.text.wording import clip

MAX_DICE = 100
MAX_EXPRESSION_LENGTH = 200
"""An expression may have at most this many characters."""
_TERM = re.compile(
    r"""
    (?P<signs>[-+\s]*)
    (?:
        (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|f|%)
        (?:
            \s* (?P<selector>k\s*[hl]|d\s*[hl]|k) (?![a-z]) \s* (?P<number>[0-9]*)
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
_STORED_DIGIT_DICE = re.compile(r"([2-9])\1{1,2}")
_EXTRA_MODIFIER = re.compile(r"(!|k[hl]?\s*[0-9]*|d[hl]\s*[0-9]*|d1)\s*([-+].*)?", re.IGNORECASE)
"""Matches text after dice that can only be meant to modify them. That includes `d1`, since nobody adds a d1."""
_FATE_SIDES = 3
_NOT_DICE = "it is not dice such as 2d6+1, 4d6kh3, 3d6!, 4dF or d66"


class DiceDialect(Enum):
    """Says how to interpret dice such as d66. Only stored tables and logs need anything but `USUAL`."""

    USUAL = auto()
    """The dice d44, d66, d88, d444, d666 and d888 take a die for each digit."""
    NO_DIGITS = auto()
    """A d66 is one die of 66 sides."""
    STORED = auto()
    """This is how release 1.2 rolled: a single d22 to d999 takes a die for each digit, and a d1 may explode."""


@dataclass(frozen=True)
class RolledTerm:
    """A term is one part of a rolled expression, such as the `4d6kh3` or the `+2` of `4d6kh3+2`."""

    text: str
    """The term is written like this, with its sign if it has one."""
    faces: tuple[int, ...]
    """The dice showed these numbers, in the order in which they were rolled. A constant has none. A Fate die is a d3,
    and counts as 2 less than its face."""
    kept: tuple[int, ...]
    """These faces count towards the total. They are all of the faces, unless the term keeps or drops some."""
    value: int
    """The term adds this to the total, with its sign already applied."""


@dataclass(frozen=True)
class RolledExpression:
    """This is the result of rolling a dice expression, such as `4d6kh3+2`."""

    text: str
    """The server spells the expression like this, which may differ from how it was sent."""
    total: int
    """The values of all the terms add up to this result."""
    terms: tuple[RolledTerm, ...]
    """Each group of dice and each constant has one term, in the order in which they were written."""


@dataclass(frozen=True, kw_only=True)
class Term:
    """Describes one part of a parsed expression: either a group of like dice, or a constant, which has no dice."""

    text: str
    sign: int
    count: int = 0
    """The number of dice that are thrown, which is four for 2d66."""
    sides: int = 0
    shift: int = 0
    """A number that is added to the faces. It is a constant's value, or -2 for each Fate die."""
    kept: int = 0
    """The number of dice that count towards the total."""
    keeps_lowest: bool = False
    digits: int = 1
    """The number of dice that are read together as one number."""
    explodes: bool = False

    @property
    def as_digits(self) -> bool:
        return self.digits > 1

    @property
    def lowest(self) -> int:
        return min(self._evaluate_extremes())

    @property
    def highest(self) -> int:
        return max(self._evaluate_extremes())

    def select_kept(self, faces: Sequence[int]) -> tuple[int, ...]:
        """Returns the faces that count, in the order that they were rolled."""
        if self.kept == self.count:
            return tuple(faces)
        best_first = sorted(range(len(faces)), key=lambda index: faces[index], reverse=not self.keeps_lowest)
        kept_indexes = sorted(best_first[: self.kept])
        return tuple(faces[index] for index in kept_indexes)

    def evaluate(self, faces: Sequence[int]) -> int:
        """Returns what this term adds to the total when its dice show these faces."""
        if not self.as_digits:
            return self.sign * (sum(self.select_kept(faces)) + self.shift)
        total = 0
        for start in range(0, len(faces), self.digits):
            digits = faces[start : start + self.digits]
            total += int("".join(map(str, digits)))
        return self.sign * total

    def _evaluate_extremes(self) -> tuple[int, int]:
        """Returns the values when every die shows 1, and when every die shows its top face."""
        return self.evaluate([1] * self.count), self.evaluate([self.sides] * self.count)


class NotDice(ValueError):
    """The text is not a valid expression. The message completes a sentence that begins with the field's name."""


def split_comment(expression: str) -> tuple[str, str]:
    """Returns the dice, and the words after any `#`."""
    dice, mark, comment = expression.partition("#")
    if not mark:
        return expression, ""
    return dice.rstrip(), comment.strip()


def parse_expression(expression: str, reading: DiceDialect = DiceDialect.USUAL) -> tuple[Term, ...]:
    """Parses an expression into its terms, or raises `NotDice` to say where it goes wrong."""
    if len(expression) > MAX_EXPRESSION_LENGTH:
        raise NotDice(f"must have at most {MAX_EXPRESSION_LENGTH} characters")
    dice, _ = split_comment(expression)
    # Each character keeps its position, so that a refusal can point into what was typed.
    text = re.sub(r"\s", " ", dice).replace("−", "-").rstrip()
    terms: list[Term] = []
    position = len(text) - len(text.lstrip())
    while position < len(text):
        match = _TERM.match(text, position)
        try:
            if match is None or (terms and not match["signs"]):
                parsed = dice[:position].strip()
                rest = dice[position:].strip()
                raise NotDice(_suggest_fix(parsed, rest, rest_is_term=match is not None))
            terms.append(_parse_term(match, reading))
            if _count_dice(terms) > MAX_DICE:
                raise NotDice(f"that makes more than {MAX_DICE} dice")
        except NotDice as reason:
            excerpt = clip(dice[position:], 20)
            raise NotDice(
                f"is “{expression}”, and goes wrong at character {position + 1}, “{excerpt}”: {reason}"
            ) from None
        position = match.end()
    if _count_dice(terms) == 0:
        raise NotDice(f"is “{expression}”, which has no dice in it. Write some, such as 2d6+1")
    return tuple(terms)


def roll_expression(terms: Sequence[Term], roll_die: Callable[[int], int]) -> RolledExpression:
    """Rolls an expression. `roll_die` takes a number of sides and returns a face."""
    explosions_left = MAX_DICE - _count_dice(terms)
    rolled_terms = []
    for term in terms:
        faces: list[int] = []
        dice_to_roll = term.count
        while len(faces) < dice_to_roll:
            face = roll_die(term.sides)
            faces.append(face)
            if term.explodes and face == term.sides and explosions_left:
                dice_to_roll += 1
                explosions_left -= 1
        rolled_terms.append(
            RolledTerm(text=term.text, faces=tuple(faces), kept=term.select_kept(faces), value=term.evaluate(faces))
        )
    return RolledExpression(
        text="".join(term.text for term in terms),
        total=sum(term.value for term in rolled_terms),
        terms=tuple(rolled_terms),
    )


def describe_expression(expression: RolledExpression) -> str:
    """Describes a rolled expression, as in `4d6kh3+2 (6, 1, 4, 3, keeping 6, 4, 3): 15.`"""
    faces = "; ".join(_describe_term(term) for term in expression.terms if term.faces)
    description = f"{expression.text} ({clip(faces, 600)}): {expression.total}."
    if any(_was_cut_short(term) for term in expression.terms):
        return f"{description} The limit of {MAX_DICE} dice cut it short, so not every top face exploded."
    return description


def _count_dice(terms: Sequence[Term]) -> int:
    return sum(term.count for term in terms)


def _describe_term(term: RolledTerm) -> str:
    faces = ", ".join(map(str, term.faces))
    if term.kept == term.faces:
        return faces
    kept = ", ".join(map(str, term.kept))
    return f"{faces}, keeping {kept}"


def _was_cut_short(rolled_term: RolledTerm) -> bool:
    """Returns whether the limit on dice kept any of this term's top faces from exploding."""
    try:
        term = parse_expression(rolled_term.text, DiceDialect.STORED)[0]
    except NotDice:
        return False
    top_faces = rolled_term.faces.count(term.sides)
    return term.explodes and len(rolled_term.faces) < term.count + top_faces


def _suggest_fix(parsed: str, rest: str, *, rest_is_term: bool) -> str:
    """Says what would work, given that `rest` cannot follow what has been parsed."""
    if not parsed:
        return _NOT_DICE
    if _EXTRA_MODIFIER.fullmatch(rest):
        return "dice may either explode or be kept or dropped, just once and with no space, as in 3d6! or 4d6d1"
    if rest_is_term:
        return f"a + or a - must come before it, as in “{parsed}+{rest}”"
    if rest[0].isalpha():
        return f"{_NOT_DICE}. A comment goes after #, as in “{parsed} # {rest}”"
    return _NOT_DICE


def _parse_term(match: re.Match[str], reading: DiceDialect) -> Term:
    """Builds a term from a match of `_TERM`.

    The term's text is normalised: it has no spaces or capitals, at most one sign, and `kh` and `dl` for `k` and `d`.
    """
    sign, sign_text = _parse_signs(match["signs"])
    if match["constant"]:
        constant = _parse_number(match["constant"], least=0, most=limits.TABLE_DIE, subject="a number must be")
        return Term(text=sign_text + match["constant"], sign=sign, shift=constant)

    count = _parse_number(match["count"] or "1", least=1, most=MAX_DICE, subject="the number of dice must be")
    sides = match["sides"].lower()
    term = Term(text=f"{sign_text}{match['count']}d{sides}", sign=sign, count=count, kept=count)
    has_modifier = bool(match["selector"] or match["dropped"] or match["explodes"])

    if sides == "f":
        if has_modifier:
            raise NotDice("Fate dice cannot explode or be kept or dropped. Write them as in 4dF")
        return replace(term, sides=_FATE_SIDES, shift=-2 * count)

    if _is_digit_dice(sides, reading, is_one_plain_die=count == 1 and not has_modifier):
        if has_modifier:
            raise NotDice(
                f"a d{sides} rolls one die for each digit, so it cannot explode or be kept or dropped. "
                f"For one die with {sides} sides, write d0{sides}"
            )
        dice_count = count * len(sides)
        return replace(term, count=dice_count, kept=dice_count, sides=int(sides[0]), digits=len(sides))

    if sides == "%":
        sides = "100"
    side_count = _parse_number(sides, least=1, most=limits.TABLE_DIE, subject="a die's sides number")
    return _apply_modifier(replace(term, sides=side_count), match, reading)


def _parse_signs(signs: str) -> tuple[int, str]:
    """Reduces a run of signs, such as `+ -`, to a factor of 1 or -1 and the text that stands for it."""
    if signs.count("-") % 2:
        return -1, "-"
    if signs:
        return 1, "+"
    return 1, ""


def _is_digit_dice(sides: str, reading: DiceDialect, *, is_one_plain_die: bool) -> bool:
    """Returns whether dice with these sides take a die for each digit, as a d66 does."""
    if reading is DiceDialect.STORED:
        return is_one_plain_die and bool(_STORED_DIGIT_DICE.fullmatch(sides))
    return reading is DiceDialect.USUAL and bool(_DIGIT_DICE.fullmatch(sides))


def _apply_modifier(term: Term, match: re.Match[str], reading: DiceDialect) -> Term:
    """Makes the dice explode, or keeps or drops some, if the text says so."""
    if match["explodes"]:
        if term.sides == 1 and reading is not DiceDialect.STORED:
            raise NotDice("a d1 would explode for ever. Use a die of two sides or more, or leave out the !")
        return replace(term, text=f"{term.text}!", explodes=True)
    if match["dropped"]:
        return _apply_selector(term, "dl", match["dropped"])
    if match["selector"]:
        selector = match["selector"].lower().replace(" ", "")
        if selector == "k":
            selector = "kh"
        return _apply_selector(term, selector, match["number"])
    return term


def _apply_selector(term: Term, selector: str, number: str) -> Term:
    """Keeps (`kh`, `kl`) or drops (`dh`, `dl`) the highest or lowest dice. An empty `number` means one die."""
    selected = int(number or 1)
    if selector in ("dl", "dh"):
        kept = term.count - selected
        if kept < 1:
            raise NotDice(f"that drops all {term.count} of those dice. Drop fewer")
    else:
        kept = selected
    if not 1 <= kept <= term.count:
        raise NotDice(f"it must keep from 1 to {term.count} of those dice")
    return replace(term, text=f"{term.text}{selector}{number}", kept=kept, keeps_lowest=selector in ("kl", "dh"))


def _parse_number(digits: str, *, least: int, most: int, subject: str) -> int:
    """Parses a number that must lie in a range. `subject` begins the sentence that refuses it."""
    number = int(digits)
    if not least <= number <= most:
        raise NotDice(f"{subject} from {least} to {most:,}")
    return number

"""Dice as a header or a title spells them."""

import re

from domain.core.throws import Throw, throw_of

_TERM = r"\d{0,2}[dw](?:\d{1,7}|%|f)(?:[kd][hl]\d{0,2})?"
DICE = rf"{_TERM}(?: ?[+;] ?{_TERM}){{0,9}}(?: ?[-+] ?\d{{1,4}})?"
_ANYWHERE = re.compile(rf"(?<![^\W_]){DICE}(?![^\W_])", re.IGNORECASE)
_ASKED = rf"(?:(?:roll(?: an?)?|dice:?) )?({DICE})"
_IN_TITLE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (rf" ?[(\[]{_ASKED}[)\]]", rf"^{_ASKED}(?:$|[:.,]? (?:[-–—] )?)", rf"(?:[:,]| [-–—])? {_ASKED}$")
]
_ODD = re.compile(
    r"(?<![^\W_])\d{0,2}d\d{1,7}(?:(?!s\b)[a-z][a-z0-9<>=!]{0,12}\b|!+|[*/<>=]{1,2}\d+| ?[x×*] ?\d+| ?- ?\d{0,2}d\d+"
    r"|,? \(?(?:keep|drop|take|highest|lowest|best|worst|explod|reroll|(?:with )?(?:dis)?adv)[a-z0-9 ]{0,20})",
    re.IGNORECASE,
)
_LONGEST_TITLE = 300


def notation_in(text: str) -> str | None:
    found = _ANYWHERE.search(text[:_LONGEST_TITLE].replace("−", "-"))
    return found and _spelt(found[0])


def odd_dice_in(text: str) -> str | None:
    """Dice that say more than `notation_in` reads, such as “3d6r1” or “2d6, keep the best”."""
    found = _ODD.search(text[:_LONGEST_TITLE])
    return found[0].lower() if found and not re.fullmatch(DICE, found[0].lower()) else None


def die_in_title(title: str) -> tuple[str | None, str | None]:
    """The name without the dice at its edge or in brackets, and those dice."""
    bare = " ".join(title.split()).strip("#*_: ") if len(title) <= _LONGEST_TITLE else ""
    for pattern in _IN_TITLE:
        if found := pattern.search(bare):
            return (bare[: found.start()] + bare[found.end() :]).strip("*_: ") or None, _spelt(found[1])
    return title, None


def sides_of(dice: str | None) -> int | None:
    one = re.fullmatch(r"0?1?d(\d+)", dice or "")
    return int(one[1]) if one else None


def throw_for(dice: str, lowest: int) -> Throw | None:
    """As `throw_of`, which does not know “1d6;1d6” for d66."""
    sides = [sides_of(each) for each in dice.split(";")]
    if len(sides) == 1:
        return throw_of(dice, lowest)
    throw = throw_of("d" + str(sides[0]) * len(sides), int("1" * len(sides))) if len(set(sides)) == 1 else None
    return throw if throw and throw.as_digits else None


def fits_count(dice: str, count: int) -> Throw | None:
    """The dice, if they have a total for each of so many rows."""
    throws = (throw_for(dice, 1), throw_of(dice))
    return next((throw for throw in throws if throw and len(throw.totals) == count), None)


def _spelt(dice: str) -> str:
    return re.sub(r"d(%|00\b)", "d100", dice.lower().replace(" ", "").replace("w", "d"))

"""Finds dice in a header or a title, where people spell them in many ways, such as "D%" or the German "2W6"."""

import re

from domain.core.chance.throws import Throw, parse_throw

_TERM = r"\d{0,2}[dw](?:\d{1,7}|%|f)(?:[kd][hl]\d{0,2})?"
DICE = rf"{_TERM}(?: ?[+;] ?{_TERM}){{0,9}}(?: ?[-+] ?\d{{1,4}})?"
"""A pattern for dice such as `2d6+1`, `d8+d12`, or `1d6;1d6`, which is another way to write d66."""
_DICE_AS_A_WORD = re.compile(rf"(?<![^\W_]){DICE}(?![^\W_])", re.IGNORECASE)
_PROMPTED_DICE = rf"(?:(?:roll(?: an?)?|dice:?) )?(?P<dice>{DICE})"
_TITLE_DICE_PATTERNS = (
    # Weather (roll a d6)
    re.compile(rf" ?[(\[]{_PROMPTED_DICE}[)\]]", re.IGNORECASE),
    # d6 Weather
    re.compile(rf"^{_PROMPTED_DICE}(?:$|[:.,]? (?:[-–—] )?)", re.IGNORECASE),
    # Weather: d6
    re.compile(rf"(?:[:,]| [-–—])? {_PROMPTED_DICE}$", re.IGNORECASE),
)
_MODIFIED_DICE = re.compile(
    # 3d6r1, d6!, d6>4, d6 x 10 or d6 - d4
    r"(?<![^\W_])\d{0,2}d\d{1,7}(?:(?!s\b)[a-z][a-z0-9<>=!]{0,12}\b|!+|[*/<>=]{1,2}\d+| ?[x×*] ?\d+| ?- ?\d{0,2}d\d+"
    # 2d6, keep the best
    r"|,? \(?(?:keep|drop|take|highest|lowest|best|worst|explod|reroll|(?:with )?(?:dis)?adv)[a-z0-9 ]{0,20})",
    re.IGNORECASE,
)
_MAX_TITLE_LENGTH = 300


def find_dice(text: str) -> str | None:
    """Returns the first dice in a text, in our own spelling."""
    match = _DICE_AS_A_WORD.search(text[:_MAX_TITLE_LENGTH].replace("−", "-"))
    if match is None:
        return None
    return _normalise_dice(match[0])


def find_unsupported_dice(text: str) -> str | None:
    """Returns dice that say more than `find_dice` would read, such as "3d6r1" or "2d6, keep the best"."""
    match = _MODIFIED_DICE.search(text[:_MAX_TITLE_LENGTH])
    if match is None:
        return None
    dice = match[0].lower()
    if re.fullmatch(DICE, dice):
        return None
    return dice


def find_title_dice(title: str) -> str | None:
    """Returns the dice that stand in brackets in a title, or at either end of it."""
    match = _match_title_dice(title)
    if match is None:
        return None
    return _normalise_dice(match["dice"])


def strip_title_dice(title: str) -> str | None:
    """Returns a title without the dice that `find_title_dice` finds, or None if it has nothing else."""
    match = _match_title_dice(title)
    if match is None:
        return title
    rest = match.string[: match.start()] + match.string[match.end() :]
    return rest.strip("*_: ") or None


def count_sides(dice: str) -> int | None:
    """Returns the number of sides of a single plain die, or None for any other dice."""
    match = re.fullmatch(r"0?1?d(\d+)", dice)
    if match is None:
        return None
    return int(match[1])


def parse_table_dice(dice: str, lowest: int) -> Throw | None:
    """Parses the dice of a table whose rows start at `lowest`. Unlike the domain, it accepts "1d6;1d6" for d66."""
    if ";" not in dice:
        return parse_throw(dice, lowest)
    sides = [count_sides(die) for die in dice.split(";")]
    if len(set(sides)) > 1:
        return None
    digit_count = len(sides)
    throw = parse_throw("d" + str(sides[0]) * digit_count, int("1" * digit_count))
    if throw and throw.as_digits:
        return throw
    return None


def fit_dice_to_row_count(dice: str, row_count: int) -> Throw | None:
    """Returns the dice if they have exactly one total for each row. A d66 fits either 66 rows or 36."""
    for throw in (parse_table_dice(dice, lowest=1), parse_throw(dice)):
        if throw and len(throw.totals) == row_count:
            return throw
    return None


def _match_title_dice(title: str) -> re.Match[str] | None:
    """Searches a title for dice, after taking off its Markdown and its extra spaces."""
    if len(title) > _MAX_TITLE_LENGTH:
        return None
    bare_title = " ".join(title.split()).strip("#*_: ")
    for pattern in _TITLE_DICE_PATTERNS:
        match = pattern.search(bare_title)
        if match:
            return match
    return None


def _normalise_dice(dice: str) -> str:
    dice = dice.lower().replace(" ", "").replace("w", "d")
    return re.sub(r"d(%|00\b)", "d100", dice)

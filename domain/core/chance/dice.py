"""The source of every die's face: either the player's own dice or the game's seed."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.core.errors import WrongDiceCount
from domain.core.text.wording import format_list


@dataclass(frozen=True)
class Die:
    """This is one die that the server rolled, or that a player rolled by hand and entered."""

    sides: int
    """The die has this many sides."""
    face: int
    """The die showed this number, from 1 to `sides`."""
    draw: int | None
    """The server numbers the dice that it draws from each seed from 0, so that they can be checked once the seed is
    revealed. It is null if a player entered the die."""


def compute_commitment(seed: str) -> str:
    """Returns the hash that is published while the seed is secret, so that players can check the seed later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def draw_face(seed: str, draw: int, sides: int) -> int:
    """Returns the face that a seed gives for the draw with this number."""
    digest = hmac.digest(seed.encode(), str(draw).encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides


class Dice:
    """Supplies the dice for one command.

    `entered` holds the faces that the player rolled by hand, by number of sides. Any other die is drawn from the
    seed. Nothing counts as drawn until the caller stores `draws`.
    """

    def __init__(self, seed: str, draws: int = 0, entered: Mapping[int, Sequence[int]] | None = None) -> None:
        self.draws = draws
        self._seed = seed
        self._entered = dict(entered or {})
        self._never_draws = False
        self._used: list[Die] = []

    def require_all_or_none(self) -> None:
        """Requires a player who entered any dice to enter all of them.

        Use this when one die decides which others are needed. Otherwise a refusal that says how many dice to enter
        could give away what was drawn from the seed.
        """
        self._never_draws = bool(self._entered)

    def roll(self, sides: int) -> int:
        """Returns the face of the next die with this many sides."""
        if self._never_draws:
            self._entered.setdefault(sides, ())
        die = self._take_entered(sides) if sides in self._entered else self._draw(sides)
        self._used.append(die)
        return die.face

    def settle(self) -> tuple[Die, ...]:
        """Returns every die that was used, or raises `WrongDiceCount` if the player entered too many or too few."""
        for sides, faces in self._entered.items():
            if len(faces) != self._count_used(sides):
                raise self._explain_wrong_count()
        return tuple(self._used)

    def _draw(self, sides: int) -> Die:
        draw = self.draws
        self.draws += 1
        return Die(sides=sides, face=draw_face(self._seed, draw, sides), draw=draw)

    def _take_entered(self, sides: int) -> Die:
        faces = self._entered[sides]
        position = self._count_used(sides)
        if position < len(faces):
            return Die(sides=sides, face=faces[position], draw=None)
        # The player entered too few. Playing on with a middling face, which calls for no reroll, lets `settle` say
        # how many were needed in all.
        return Die(sides=sides, face=(sides + 1) // 2, draw=None)

    def _count_used(self, sides: int) -> int:
        return sum(die.sides == sides for die in self._used)

    def _explain_wrong_count(self) -> WrongDiceCount:
        mismatches = []
        for sides, faces in self._entered.items():
            needed = self._count_used(sides)
            if needed != len(faces):
                mismatches.append(f"{needed} d{sides} (you entered {len(faces)})")
        alternative = "leave out a kind of die to have the server roll that kind"
        if self._never_draws:
            alternative = "enter no dice at all to have the server roll them"
        return WrongDiceCount(
            f"This roll needs {format_list(mismatches)}. Enter that many, or {alternative}.",
            needed={f"d{sides}": self._count_used(sides) for sides in sorted(self._entered)},
        )

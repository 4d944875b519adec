"""Where faces come from: the player's own dice, or the game's seed."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.core.errors import WrongDiceCount
from domain.core.wording import listed


@dataclass(frozen=True)
class Die:
    """One die that was used."""

    sides: int
    face: int
    draw: int | None
    """Which draw under the current commitment gave it. Null where the player entered it."""


def commitment_to(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def drawn_face(seed: str, draw: int, sides: int) -> int:
    digest = hmac.digest(seed.encode(), str(draw).encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides


class Dice:
    """The dice of one command. Nothing counts as drawn until the caller stores `draws`."""

    def __init__(self, seed: str, draws: int = 0, entered: Mapping[int, Sequence[int]] | None = None) -> None:
        self.draws = draws
        self._seed = seed
        self._entered = dict(entered or {})
        self._never_draws = False
        self._used: list[Die] = []

    def all_or_none(self) -> None:
        """Where one die decides which others are needed, a count of the entered ones could give a draw away."""
        self._never_draws = bool(self._entered)

    def roll(self, sides: int) -> int:
        if self._never_draws:
            self._entered.setdefault(sides, ())
        die = self._take(sides) if sides in self._entered else self._draw(sides)
        self._used.append(die)
        return die.face

    def settle(self) -> tuple[Die, ...]:
        """Every die used, provided that the player entered just as many as were needed."""
        needed = {sides: sum(die.sides == sides for die in self._used) for sides in self._entered}
        wrong = [sides for sides, faces in self._entered.items() if len(faces) != needed[sides]]
        if wrong:
            wanted = listed(f"{needed[sides]} d{sides} (you entered {len(self._entered[sides])})" for sides in wrong)
            other = "no dice at all" if self._never_draws else "leave a kind out"
            raise WrongDiceCount(
                f"This roll needs {wanted}. Enter that many, or {other} and the server rolls it.",
                {f"d{sides}": needed[sides] for sides in sorted(self._entered)},
            )
        return tuple(self._used)

    def _draw(self, sides: int) -> Die:
        self.draws += 1
        return Die(sides, drawn_face(self._seed, self.draws - 1, sides), self.draws - 1)

    def _take(self, sides: int) -> Die:
        faces = self._entered[sides]
        taken = sum(die.sides == sides for die in self._used)
        # Short of dice, play on with a middling face, which calls for no reroll, to learn the whole count.
        return Die(sides, faces[taken] if taken < len(faces) else (sides + 1) // 2, None)

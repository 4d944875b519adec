"""Holds the Pay the Price table, and applies the rerolls that its first and last rows call for."""

from dataclasses import dataclass, replace

from domain.core.chance.dice import Dice
from domain.core.chance.tables import OracleResult, OracleRoll, Row, Table, roll_on

PRICE_TABLE = Table(
    id="pay-the-price",
    name="Pay the Price",
    rows=(
        Row(
            min=1,
            max=2,
            text="Roll once more, and whatever comes up is worse. Land here twice and the job takes a dreadful turn.",
        ),
        Row(min=3, max=5, text="People you counted on stop believing in you, or turn on you."),
        Row(min=6, max=9, text="Trouble comes knocking for people who matter to you."),
        Row(min=10, max=16, text="You get cut off from someone, or something, that you need."),
        Row(min=17, max=23, text="What you did sets off something you never meant."),
        Row(min=24, max=32, text="Something worth keeping is gone, or in pieces."),
        Row(min=33, max=41, text="A bad night gets worse."),
        Row(min=42, max=50, text="A fresh threat steps out of the shadows."),
        Row(min=51, max=59, text="You lose time, or you lose your edge."),
        Row(min=60, max=68, text="It hurts, and it will leave a mark."),
        Row(min=69, max=77, text="It gets under your skin and frays your nerves."),
        Row(min=78, max=85, text="A turn you never saw coming tangles the job."),
        Row(min=86, max=90, text="You burn through supplies with nothing to show for it."),
        Row(min=91, max=94, text="You are cornered into doing what you swore you wouldn't."),
        Row(min=95, max=98, text="Someone on your side ends up in the line of fire. If you came alone, that's you."),
        Row(
            min=99, max=100, text="Misery brings a friend: roll two results and take both. The same one twice is worse."
        ),
    ),
)
DREADFUL_TURN = "Something dreadful happens, and the job will never be the same."
_ROLL_AGAIN_ROW = PRICE_TABLE.rows[0]
_ROLL_TWICE_ROW = PRICE_TABLE.rows[-1]


@dataclass(frozen=True)
class Price:
    """A price is one thing that goes wrong for Kassandra."""

    row: str | None
    """It came from the row of the Pay the Price table with this range, such as `60-68`. It is null if the player named
    the price."""
    text: str
    """This says what goes wrong, in the table's words or the player's."""
    worse: bool
    """If true, the table's rerolls call for a harsher version of it. The player decides what that means."""


class _PriceRoller:
    """Makes one move's rolls on the table. The first row and the last row each cause a reroll only once."""

    def __init__(self, dice: Dice) -> None:
        self.results: list[OracleResult] = []
        self._dice = dice
        self._has_rolled_again = False
        self._has_rolled_twice = False

    def roll_prices(self, *, worse: bool) -> list[Price]:
        """Rolls once, follows any reroll, and returns the one or two prices that come of it."""
        row = self._roll_row()
        row_range = f"{row.min}-{row.max}"
        if row is _ROLL_AGAIN_ROW:
            if self._has_rolled_again:
                return [Price(row=row_range, text=DREADFUL_TURN, worse=True)]
            self._has_rolled_again = True
            return self.roll_prices(worse=True)
        if row is _ROLL_TWICE_ROW:
            self._has_rolled_twice = True
            # The last row cannot come up again, so each of these rolls gives exactly one price.
            (first,) = self.roll_prices(worse=worse)
            (second,) = self.roll_prices(worse=worse)
            if first.row == second.row:
                return [replace(first, worse=True)]
            return [first, second]
        return [Price(row=row_range, text=row.text, worse=worse)]

    def _roll_row(self) -> Row:
        """Rolls on the table, and rerolls the last row if it has already come up."""
        while True:
            result = roll_on(PRICE_TABLE, self._dice)
            self.results.append(result)
            row = PRICE_TABLE.find_row(result.roll)
            if row is not _ROLL_TWICE_ROW or not self._has_rolled_twice:
                return row


def roll_price(dice: Dice) -> tuple[tuple[Price, ...], OracleRoll]:
    """Rolls Pay the Price. Returns the prices, and the same result as an oracle's roll for the log."""
    roller = _PriceRoller(dice)
    prices = tuple(roller.roll_prices(worse=False))
    sentences = []
    for price in prices:
        sentences.append(price.text)
        if price.worse:
            sentences.append("Make it worse.")
    return prices, OracleRoll(oracle=PRICE_TABLE.id, text=" ".join(sentences), results=tuple(roller.results))

"""The Pay the Price table, and its rerolls."""

from dataclasses import dataclass, replace

from domain.core.dice import Dice
from domain.core.tables import OracleResult, OracleRoll, Row, Table, roll_on

PRICE_TABLE = Table(
    "pay-the-price",
    "Pay the Price",
    (
        Row(
            1,
            2,
            "Roll once more, and whatever comes up is worse. Land here twice and the job takes a dreadful turn.",
        ),
        Row(3, 5, "People you counted on stop believing in you, or turn on you."),
        Row(6, 9, "Trouble comes knocking for people who matter to you."),
        Row(10, 16, "You get cut off from someone, or something, that you need."),
        Row(17, 23, "What you did sets off something you never meant."),
        Row(24, 32, "Something worth keeping is gone, or in pieces."),
        Row(33, 41, "A bad night gets worse."),
        Row(42, 50, "A fresh threat steps out of the shadows."),
        Row(51, 59, "You lose time, or you lose your edge."),
        Row(60, 68, "It hurts, and it will leave a mark."),
        Row(69, 77, "It gets under your skin and frays your nerves."),
        Row(78, 85, "A turn you never saw coming tangles the job."),
        Row(86, 90, "You burn through supplies with nothing to show for it."),
        Row(91, 94, "You are cornered into doing what you swore you wouldn't."),
        Row(95, 98, "Someone on your side ends up in the line of fire. If you came alone, that's you."),
        Row(99, 100, "Misery brings a friend: roll two results and take both. The same one twice is worse."),
    ),
)
DREADFUL_TURN = "Something dreadful happens, and the job will never be the same."


@dataclass(frozen=True)
class Price:
    """One thing that goes wrong."""

    row: str | None
    """The table's row, such as `60-68`. Null where the player named the price."""
    text: str
    worse: bool


class _Reckoner:
    """One move's rolls on the table. Each end of the table works its trick only once."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.results: list[OracleResult] = []
        self.worsened = self.doubled = False

    def prices(self, worse: bool = False) -> list[Price]:
        row = self._row()
        if row.min == 1 and self.worsened:
            return [Price("1-2", DREADFUL_TURN, True)]
        if row.min == 1:
            self.worsened = True
            return self.prices(worse=True)
        if row.max == 100:
            self.doubled = True
            first, second = *self.prices(worse), *self.prices(worse)
            return [replace(first, worse=True)] if first.row == second.row else [first, second]
        return [Price(f"{row.min}-{row.max}", row.text, worse)]

    def _row(self) -> Row:
        while True:
            self.results.append(roll_on(PRICE_TABLE, self.dice))
            row = PRICE_TABLE.row_at(self.results[-1].roll)
            if not (row.max == 100 and self.doubled):
                return row


def roll_price(dice: Dice) -> tuple[tuple[Price, ...], OracleRoll]:
    reckoner = _Reckoner(dice)
    prices = tuple(reckoner.prices())
    text = " ".join(price.text + (" Make it worse." if price.worse else "") for price in prices)
    return prices, OracleRoll(PRICE_TABLE.id, text, tuple(reckoner.results))

"""The built-in oracles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from domain.core.dice import Dice
from domain.core.errors import NotFound
from domain.core.tables import OracleRoll, Row, Table, roll_on
from domain.core.wording import list_ids, spoken
from domain.oracles import words
from domain.oracles.price import PRICE_TABLE, roll_price

Likelihood = Literal["almost-certain", "likely", "50-50", "unlikely", "small-chance"]
YES_FROM: dict[Likelihood, int] = {
    "almost-certain": 11,
    "likely": 26,
    "50-50": 51,
    "unlikely": 76,
    "small-chance": 91,
}


def likelihood_told(odds: Likelihood) -> str:
    return "50/50" if odds == "50-50" else spoken(odds)


def _word_table(slug: str, labels: Sequence[str]) -> Table:
    return Table(slug, slug.title(), tuple(Row(face, face, text) for face, text in enumerate(labels, 1)))


ACTION = _word_table("action", words.ACTION)
TARGET = _word_table("target", words.TARGET)
LOCATION = _word_table("location", words.LOCATION)
HIDDEN = _word_table("hidden", words.HIDDEN)
TABLES = {table.id: table for table in (ACTION, TARGET, LOCATION, HIDDEN, PRICE_TABLE)}
YES_NO_TABLES = {
    odds: Table("yes-no", f"Yes or No: {likelihood_told(odds)}", (Row(1, yes - 1, "no"), Row(yes, 100, "yes")))
    for odds, yes in YES_FROM.items()
}


@dataclass(frozen=True)
class Oracle:
    id: str
    name: str
    description: str
    tables: tuple[Table, ...]
    phrase: Callable[..., str] = str
    """Joins one text from each table into the answer."""


def _secret_location(place: str, hidden: str) -> str:
    return f"{place}, hidden {hidden[0].lower()}{hidden[1:]}"


def _mystery(action: str, target: str) -> str:
    return f"{action} / {target}"


def _spark(action: str, target: str, place: str, hidden: str) -> str:
    return f"{_mystery(action, target)}. {_secret_location(place, hidden)}"


ORACLES = {
    oracle.id: oracle
    for oracle in (
        Oracle("action", "Action", "What someone does, or wants done.", (ACTION,)),
        Oracle("target", "Target", "A person, a creature or a thing at the heart of it.", (TARGET,)),
        Oracle("location", "Location", "A place that few people know.", (LOCATION,)),
        Oracle("hidden", "Hidden", "Where in the city it is tucked away.", (HIDDEN,)),
        Oracle(
            "pay-the-price",
            "Pay the Price",
            "What goes wrong. As an oracle it costs nothing.",
            (PRICE_TABLE,),
        ),
        Oracle(
            "secret-location",
            "Secret Location",
            "A place, and where it is hidden.",
            (LOCATION, HIDDEN),
            _secret_location,
        ),
        Oracle("mystery", "Mystery", "An action and its target: the bones of a job.", (ACTION, TARGET), _mystery),
        Oracle(
            "yes-no",
            "Yes or No",
            "A straight answer, at the odds you name.",
            tuple(Table(f"yes-no-{odds}", each.name, each.rows) for odds, each in YES_NO_TABLES.items()),
        ),
    )
}
SPARK = Oracle("spark", "Spark", "A deed, a target and a place.", (ACTION, TARGET, LOCATION, HIDDEN), _spark)


def built_in(slug: str) -> Oracle:
    if slug not in ORACLES:
        raise NotFound("not-found", f"There is no such oracle. The built-in ones are {list_ids(ORACLES)}.")
    return ORACLES[slug]


def consult(oracle: Oracle, dice: Dice, odds: Likelihood = "50-50") -> OracleRoll:
    if oracle is ORACLES["pay-the-price"]:
        return roll_price(dice)[1]
    tables = (YES_NO_TABLES[odds],) if oracle is ORACLES["yes-no"] else oracle.tables
    results = tuple(roll_on(table, dice) for table in tables)
    return OracleRoll(oracle.id, oracle.phrase(*(result.text for result in results)), results)


def rolls_told(roll: OracleRoll) -> str:
    return ", ".join(str(result.roll) for result in roll.results)

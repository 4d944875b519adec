"""Lists the built-in oracles, and rolls them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from domain.core.chance.dice import Dice
from domain.core.chance.tables import OracleRoll, Row, Table, roll_on
from domain.core.errors import NotFound
from domain.core.text.wording import list_ids, unslugify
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
"""The lowest roll of a d100 that means yes, at each likelihood."""


@dataclass(frozen=True)
class Oracle:
    """Describes one or more tables that are rolled together to give a single answer."""

    id: str
    name: str
    description: str
    tables: tuple[Table, ...]
    format_answer: Callable[..., str] = str
    """Takes one text from each table, and joins them into the answer."""


def describe_likelihood(odds: Likelihood) -> str:
    """Returns a likelihood in words, such as `almost certain`."""
    if odds == "50-50":
        return "50/50"
    return unslugify(odds)


def _build_word_table(slug: str, texts: Sequence[str]) -> Table:
    rows = tuple(Row(min=face, max=face, text=text) for face, text in enumerate(texts, 1))
    return Table(id=slug, name=slug.title(), rows=rows)


def _build_yes_no_table(odds: Likelihood) -> Table:
    lowest_yes = YES_FROM[odds]
    rows = (Row(min=1, max=lowest_yes - 1, text="no"), Row(min=lowest_yes, max=100, text="yes"))
    return Table(id="yes-no", name=f"Yes or No: {describe_likelihood(odds)}", rows=rows)


def _format_secret_location(location: str, hidden: str) -> str:
    return f"{location}, hidden {hidden[0].lower()}{hidden[1:]}"


def _format_mystery(action: str, target: str) -> str:
    return f"{action} / {target}"


def _format_spark(action: str, target: str, location: str, hidden: str) -> str:
    return f"{_format_mystery(action, target)}. {_format_secret_location(location, hidden)}"


ACTION = _build_word_table("action", words.ACTION)
TARGET = _build_word_table("target", words.TARGET)
LOCATION = _build_word_table("location", words.LOCATION)
HIDDEN = _build_word_table("hidden", words.HIDDEN)
TABLES = {table.id: table for table in (ACTION, TARGET, LOCATION, HIDDEN, PRICE_TABLE)}
YES_NO_TABLES = {odds: _build_yes_no_table(odds) for odds in YES_FROM}

_LISTED_ORACLES = (
    Oracle(id="action", name="Action", description="What someone does, or wants done.", tables=(ACTION,)),
    Oracle(
        id="target", name="Target", description="A person, a creature or a thing at the heart of it.", tables=(TARGET,)
    ),
    Oracle(id="location", name="Location", description="A place that few people know.", tables=(LOCATION,)),
    Oracle(id="hidden", name="Hidden", description="Where in the city it is tucked away.", tables=(HIDDEN,)),
    Oracle(
        id="pay-the-price",
        name="Pay the Price",
        description="What goes wrong. As an oracle it costs nothing.",
        tables=(PRICE_TABLE,),
    ),
    Oracle(
        id="secret-location",
        name="Secret Location",
        description="A place, and where it is hidden.",
        tables=(LOCATION, HIDDEN),
        format_answer=_format_secret_location,
    ),
    Oracle(
        id="mystery",
        name="Mystery",
        description="An action and its target: the bones of a job.",
        tables=(ACTION, TARGET),
        format_answer=_format_mystery,
    ),
    Oracle(
        id="yes-no",
        name="Yes or No",
        description="A straight answer, at the odds you name.",
        tables=tuple(replace(table, id=f"yes-no-{odds}") for odds, table in YES_NO_TABLES.items()),
    ),
)
ORACLES = {oracle.id: oracle for oracle in _LISTED_ORACLES}
SPARK = Oracle(
    id="spark",
    name="Spark",
    description="A deed, a target and a place.",
    tables=(ACTION, TARGET, LOCATION, HIDDEN),
    format_answer=_format_spark,
)
"""Only the rules roll this oracle, so it is not in `ORACLES`."""


def get_built_in_oracle(slug: str) -> Oracle:
    """Returns the built-in oracle with this slug, or raises `NotFound`."""
    if slug not in ORACLES:
        raise NotFound("not-found", f"There is no such oracle. The built-in ones are {list_ids(ORACLES)}.")
    return ORACLES[slug]


def consult(oracle: Oracle, dice: Dice, odds: Likelihood = "50-50") -> OracleRoll:
    """Rolls a built-in oracle. Only the `yes-no` oracle uses `odds`."""
    if oracle is ORACLES["pay-the-price"]:
        _, roll = roll_price(dice)
        return roll
    tables = oracle.tables
    if oracle is ORACLES["yes-no"]:
        tables = (YES_NO_TABLES[odds],)
    results = tuple(roll_on(table, dice) for table in tables)
    texts = [result.text for result in results]
    return OracleRoll(oracle=oracle.id, text=oracle.format_answer(*texts), results=results)


def describe_rolls(roll: OracleRoll) -> str:
    """Lists the totals behind an oracle's answer, as in `17, 82`."""
    return ", ".join(str(result.roll) for result in roll.results)

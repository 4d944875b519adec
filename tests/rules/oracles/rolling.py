"""Oracles, pools and dice expressions, outside any game."""

from domain.core.dice import Dice
from domain.core.distributions import chances_of_totals, is_countable
from domain.core.expressions import NotDice, expression_told, rolled, terms_of
from domain.core.odds import odds_of
from domain.core.rolls import Source, roll_pool
from domain.oracles.catalogue import built_in, consult
from tests.rules.memory import to_json


def ask_oracle(oracle, *rolls, odds="50-50", seed="seed"):
    dice = Dice(seed, entered={100: rolls} if rolls else None)
    roll = consult(built_in(oracle), dice, odds)
    dice.settle()
    return to_json(roll)


def list_rows(oracle):
    (table,) = built_in(oracle).tables
    return to_json(table.rows)


def roll_bare_pool(pool):
    return to_json(roll_pool([Source("pool", pool)], Dice("seed")))


def find_odds_of_pool(pool):
    return to_json(odds_of(pool))


def read_expression(text):
    """Returns its terms, or None where the text is not dice."""
    try:
        return terms_of(text)
    except NotDice:
        return None


def can_count(expression):
    return is_countable(terms_of(expression))


def count_totals(expression):
    """Returns each total with its chance, in order."""
    return list(chances_of_totals(terms_of(expression)).items())


def add_up(terms, faces):
    return _roll(terms, faces).total


def tell(expression, faces):
    return expression_told(_roll(terms_of(expression), faces))


def roll_highest(terms):
    return to_json(rolled(terms, lambda sides: sides))


def _roll(terms, faces):
    thrown = iter(faces)
    return rolled(terms, lambda sides: next(thrown))

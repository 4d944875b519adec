"""Oracles, pools and dice expressions, outside any game."""

from domain.core.chance.dice import Dice
from domain.core.chance.distributions import compute_chances_of_totals, is_countable
from domain.core.chance.expressions import NotDice, describe_expression, parse_expression, roll_expression
from domain.core.chance.odds import compute_odds
from domain.core.chance.rolls import Source, roll_pool
from domain.oracles.catalogue import consult, get_built_in_oracle
from tests.rules.memory import to_json


def ask_oracle(oracle, *rolls, odds="50-50", seed="seed"):
    dice = Dice(seed, entered={100: rolls} if rolls else None)
    roll = consult(get_built_in_oracle(oracle), dice, odds)
    dice.settle()
    return to_json(roll)


def list_rows(oracle):
    (table,) = get_built_in_oracle(oracle).tables
    return to_json(table.rows)


def roll_bare_pool(pool):
    return to_json(roll_pool([Source("pool", pool)], Dice("seed")))


def find_odds_of_pool(pool):
    return to_json(compute_odds(pool))


def read_expression(text):
    """Returns its terms, or None where the text is not dice."""
    try:
        return parse_expression(text)
    except NotDice:
        return None


def can_count(expression):
    return is_countable(parse_expression(expression))


def count_totals(expression):
    """Returns each total with its chance, in order."""
    return list(compute_chances_of_totals(parse_expression(expression)).items())


def add_up(terms, faces):
    return _roll(terms, faces).total


def tell(expression, faces):
    return describe_expression(_roll(parse_expression(expression), faces))


def roll_highest(terms):
    return to_json(roll_expression(terms, lambda sides: sides))


def _roll(terms, faces):
    thrown = iter(faces)
    return roll_expression(terms, lambda sides: next(thrown))

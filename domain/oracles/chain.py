"""Rolls on a table whose rows may call for rolls on other tables."""

from collections.abc import Callable
from copy import deepcopy

from domain.core import limits
from domain.core.chance.dice import Dice
from domain.core.chance.tables import OracleResult, OracleRoll, Table, roll_on
from domain.core.text.wording import clip, format_list
from domain.oracles.catalogue import ORACLES, Oracle, consult


def roll_through(table: Table, dice: Dice, find_table: Callable[[str], Table | None]) -> tuple[OracleRoll, str]:
    """Rolls on a table, and then on the tables that each result links to, depth first.

    Returns the roll, and a remark about anything that was left unrolled. The remark is empty or starts with a space.
    """
    if any(row.rolls for row in table.rows):
        dice.require_all_or_none()

    def look_up(slug: str) -> Oracle | Table | None:
        if slug in ORACLES:
            return ORACLES[slug]
        if slug == table.id:
            return table
        return find_table(slug)

    results: list[OracleResult] = []
    texts: list[str] = []
    missing_slugs: list[str] = []
    reached_limit = False
    stack = [table.id]
    while stack:
        slug = stack.pop()
        target = look_up(slug)
        if target is None:
            missing_slugs.append(slug)
            continue
        if len(results) + _predict_result_count(target, dice) > limits.ORACLE_RESULTS:
            reached_limit = True
            break
        if isinstance(target, Oracle):
            oracle_roll = consult(target, dice)
            results.extend(oracle_roll.results)
            texts.append(oracle_roll.text)
        else:
            result = roll_on(target, dice)
            results.append(result)
            texts.append(result.text)
            stack.extend(reversed(target.find_row(result.roll).rolls))

    roll = OracleRoll(oracle=table.id, text=" → ".join(texts), results=tuple(results))
    return roll, _describe_unrolled(missing_slugs, reached_limit=reached_limit)


def _predict_result_count(target: Oracle | Table, dice: Dice) -> int:
    """Returns how many results the next roll will add, without using any dice."""
    if isinstance(target, Table):
        return 1
    # Pay the Price may reroll, so a built-in oracle is tried on a copy of the dice.
    return len(consult(target, deepcopy(dice)).results)


def _describe_unrolled(missing_slugs: list[str], *, reached_limit: bool) -> str:
    remark = ""
    if missing_slugs:
        quoted_slugs = [f"“{slug}”" for slug in dict.fromkeys(missing_slugs)]
        names = clip(format_list(quoted_slugs, "or"), limits.NAME)
        remark += f" There is no table {names}, so it was passed over."
    if reached_limit:
        remark += f" Rolling stopped at the limit of {limits.ORACLE_RESULTS} results."
    return remark

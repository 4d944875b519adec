"""A roll on a table whose rows roll on others."""

from collections.abc import Callable
from copy import deepcopy

from domain.core import limits
from domain.core.dice import Dice
from domain.core.tables import OracleResult, OracleRoll, Table, roll_on
from domain.core.wording import clip, listed
from domain.oracles.catalogue import ORACLES, Oracle, consult


def roll_through(table: Table, dice: Dice, find: Callable[[str], Table | None]) -> tuple[OracleRoll, str]:
    """The roll, depth first, and a remark on whatever was left unrolled."""
    if any(row.rolls for row in table.rows):
        dice.all_or_none()
    results: list[OracleResult] = []
    texts: list[str] = []
    missing: dict[str, None] = {}
    due = [table.id]
    while due:
        slug = due[0]
        found = ORACLES.get(slug) or (table if slug == table.id else find(slug))
        if found is None:
            missing[due.pop(0)] = None
        elif len(results) + _results_due(found, dice) > limits.ORACLE_RESULTS:
            break
        elif isinstance(found, Oracle):
            roll = consult(found, dice)
            results += roll.results
            texts.append(roll.text)
            due.pop(0)
        else:
            results.append(result := roll_on(found, dice))
            texts.append(result.text)
            due[:1] = found.row_at(result.roll).rolls
    return OracleRoll(table.id, " → ".join(texts), tuple(results)), _remark([*missing], stopped=bool(due))


def _results_due(found: Oracle | Table, dice: Dice) -> int:
    """Pay the Price may reroll, so a built-in oracle is tried on a copy of the dice."""
    return len(consult(found, deepcopy(dice)).results) if isinstance(found, Oracle) else 1


def _remark(missing: list[str], stopped: bool) -> str:
    names = clip(listed((f"“{slug}”" for slug in missing), "or"), limits.NAME)
    passed = f" There is no table {names}, so it was passed over." if missing else ""
    return passed + (f" Rolling stopped at the limit of {limits.ORACLE_RESULTS} results." if stopped else "")

"""Oracles and bare dice, outside any game."""

from functools import partial
from itertools import starmap
from typing import Annotated

from fastapi import Path, Query, Request, Response
from pydantic import Field

from api.http.answers import json_answer
from api.http.aside import aside_of, caller_of
from api.http.dependencies import ANYONE, AppServices
from api.http.openapi_parts import CACHED, CACHED_LIST, json_of
from api.http.routing import Router
from domain.core.dice import Dice
from domain.core.distributions import chances_of_totals, is_countable, steps_to_count
from domain.core.expressions import LONGEST, NotDice, Term, terms_of
from domain.core.odds import Odds, odds_of
from domain.core.rolls import Roll, Source, roll_pool
from domain.core.tables import OracleRoll, with_chances
from domain.core.wording import canonical
from domain.oracles.catalogue import ORACLES, Likelihood, built_in, consult
from domain.ports import Services
from schemas.fields import Seed, Typed
from schemas.jsontext import fault_at, invalid
from schemas.oracles import ExpressionOdds, OracleList, OracleListing, TableList, TotalChance

OracleId = Annotated[str, Path(description="An id from `GET /oracles`.", examples=["secret-location"])]
Pool = Annotated[int, Path(ge=0, le=20, description="How many dice.", examples=[3])]
Repeatable = Annotated[Seed | None, Query(description="The same seed gives the same roll.")]
Hundreds = Annotated[
    list[Annotated[int, Field(ge=1, le=100)]] | None, Query(max_length=100, description="Your own d100s. 00 is 100.")
]
Sixes = Annotated[list[Annotated[int, Field(ge=1, le=6)]] | None, Query(max_length=100, description="Your own d6s.")]
Expression = Annotated[
    str,
    Query(max_length=LONGEST, description="As for a game's `rolls`. Write a plus sign as `%2B`.", examples=["4d6kh3"]),
]
_STEPS_IN_PLACE = 5_000
"""Odds as cheap as this cost less to count than to hand to another process."""
_FRESH = {"Cache-Control": "no-store"}


router = Router(tags=["Oracles and dice"], dependencies=[ANYONE])


@router.get(
    "/oracles",
    operation_id="listOracles",
    summary="List the oracles",
    responses=json_of(OracleList),
    openapi_extra=CACHED_LIST,
)
async def list_oracles() -> Response:
    items = [OracleListing(o.id, o.name, o.description, [table.id for table in o.tables]) for o in ORACLES.values()]
    return json_answer(OracleList(items))


@router.get("/oracles/yes-no", operation_id="rollYesNo", summary="Ask for a yes or a no", responses=json_of(OracleRoll))
async def yes_or_no(
    services: AppServices,
    odds: Annotated[Typed[Likelihood], Query(description="The odds of a yes.")] = "50-50",
    roll: Hundreds = None,
    seed: Repeatable = None,
) -> Response:
    return await roll_oracle(services, "yes-no", odds, roll, seed)


@router.get("/oracles/{oracle}", operation_id="rollOracle", summary="Roll an oracle", responses=json_of(OracleRoll))
async def roll_oracle(
    services: AppServices,
    oracle: OracleId,
    # For yes-no under another spelling, such as Yes_No, which arrives here.
    odds: Annotated[Typed[Likelihood], Query(include_in_schema=False)] = "50-50",
    roll: Hundreds = None,
    seed: Repeatable = None,
) -> Response:
    """A fresh roll, outside any game."""
    dice = _dice(services, seed, 100, roll)
    return _rolled(consult(built_in(canonical(oracle)), dice, odds), dice)


@router.get(
    "/oracles/{oracle}/tables",
    operation_id="getOracleTables",
    summary="Read an oracle's tables",
    responses=json_of(TableList),
    openapi_extra=CACHED,
)
async def oracle_tables(oracle: OracleId) -> Response:
    return json_answer(TableList([with_chances(table) for table in built_in(canonical(oracle)).tables]))


@router.get("/dice/{pool}", operation_id="rollPool", summary="Roll a bare pool", responses=json_of(Roll))
async def bare_pool(services: AppServices, pool: Pool, roll: Sixes = None, seed: Repeatable = None) -> Response:
    """The highest die counts. A pool of 0 rolls two dice and keeps the lower."""
    dice = _dice(services, seed, 6, roll)
    return _rolled(roll_pool([Source("pool", pool)], dice), dice)


@router.get(
    "/dice/{pool}/odds",
    operation_id="getPoolOdds",
    summary="Read a pool's exact odds",
    responses=json_of(Odds),
    openapi_extra=CACHED,
)
async def pool_odds(pool: Pool) -> Response:
    return json_answer(odds_of(pool))


@router.get(
    "/rolls/odds",
    operation_id="getExpressionOdds",
    summary="Read any dice's exact odds",
    responses=json_of(ExpressionOdds),
    openapi_extra=CACHED,
)
async def expression_odds(request: Request, expression: Expression) -> Response:
    """It refuses dice that explode, and those that would be slow to count or make over 10,001 totals."""
    terms = _read_countable(expression)
    if steps_to_count(terms) <= _STEPS_IN_PLACE:
        chances = chances_of_totals(terms)
    else:
        count = partial(chances_of_totals, terms)
        chances = await aside_of(request).run(count, caller=caller_of(request), size=len(expression))
    return json_answer(ExpressionOdds(list(starmap(TotalChance, chances.items()))))


def _read_countable(expression: str) -> tuple[Term, ...]:
    try:
        terms = terms_of(expression)
    except NotDice as error:
        why = str(error)
        if " " in expression:
            why += ". In a URL, + stands for a space: write a plus sign as %2B"
        raise invalid([fault_at(("expression",), why)]) from None
    if not is_countable(terms):
        why = f"is “{expression}”, which explodes or is too much to count. Use fewer or smaller dice, and no !"
        raise invalid([fault_at(("expression",), why)])
    return terms


def _dice(services: Services, seed: str | None, sides: int, entered: list[int] | None) -> Dice:
    return Dice(seed or services.system.new_seed(), entered={sides: entered} if entered else None)


def _rolled(roll: OracleRoll | Roll, dice: Dice) -> Response:
    dice.settle()
    return json_answer(roll, headers=_FRESH)

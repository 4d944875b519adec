"""Routes that roll oracles and plain dice, or give their odds, outside any game."""

from functools import partial
from typing import Annotated

from fastapi import Path, Query, Request, Response
from pydantic import Field

from api.http.dependencies import ANYONE, AppServices
from api.http.openapi.declarations import CACHED, CACHED_LIST, declare_problems
from api.http.responses import build_json_response
from api.http.routing import Router
from api.http.workers.dispatch import run_in_worker
from domain.core.chance.dice import Dice
from domain.core.chance.distributions import compute_chances_of_totals, estimate_steps, is_countable
from domain.core.chance.expressions import MAX_EXPRESSION_LENGTH, NotDice, Term, parse_expression
from domain.core.chance.odds import Odds, compute_odds
from domain.core.chance.rolls import Roll, Source, roll_pool
from domain.core.chance.tables import OracleRoll, add_chances
from domain.core.text.wording import normalise_name
from domain.oracles.catalogue import ORACLES, Likelihood, consult, get_built_in_oracle
from domain.ports import Services
from schemas.requests.faults import make_fault, make_invalid_error
from schemas.requests.fields import Seed, Typed
from schemas.resources.oracles import ExpressionOdds, OracleList, OracleListing, TableList, TotalChance

OracleId = Annotated[str, Path(description="Give an id from `GET /oracles`.", examples=["secret-location"])]
PoolSize = Annotated[int, Path(ge=0, le=20, description="The pool has this many dice.", examples=[3])]
SeedQuery = Annotated[Seed | None, Query(description="The same seed gives the same roll.")]
EnteredD100s = Annotated[
    list[Annotated[int, Field(ge=1, le=100)]] | None,
    Query(max_length=100, description="Give d100s that you rolled. Send 00 as 100."),
]
EnteredD6s = Annotated[
    list[Annotated[int, Field(ge=1, le=6)]] | None,
    Query(max_length=100, description="Give d6s that you rolled yourself."),
]
DiceExpression = Annotated[
    str,
    Query(
        max_length=MAX_EXPRESSION_LENGTH,
        description="Write dice such as `2d6+1`. In a URL, a plus sign is `%2B`.",
        examples=["4d6kh3"],
    ),
]
_MAX_STEPS_WITHOUT_WORKER = 5_000
"""Odds as cheap as this cost less to count than to hand to another process."""
_NO_STORE_HEADERS = {"Cache-Control": "no-store"}


router = Router(dependencies=[ANYONE])


@router.get(
    "/oracles",
    operation_id="listOracles",
    summary="List the oracles",
    response_model=OracleList,
    openapi_extra=CACHED_LIST,
)
async def list_oracles() -> Response:
    """Lists the built-in oracles, each of which rolls on one or more random tables."""
    items = []
    for oracle in ORACLES.values():
        table_ids = [table.id for table in oracle.tables]
        items.append(OracleListing(id=oracle.id, name=oracle.name, description=oracle.description, tables=table_ids))
    return build_json_response(OracleList(items=items))


@router.get("/oracles/yes-no", operation_id="rollYesNo", summary="Ask for a yes or a no", response_model=OracleRoll)
async def roll_yes_no(
    services: AppServices,
    odds: Annotated[Typed[Likelihood], Query(description="This says how likely a yes is.")] = "50-50",
    roll: EnteredD100s = None,
    seed: SeedQuery = None,
) -> Response:
    """Answers a question with a yes or a no, by rolling a d100 against the odds that you give."""
    return await roll_oracle(services, oracle="yes-no", odds=odds, roll=roll, seed=seed)


@router.get("/oracles/{oracle}", operation_id="rollOracle", summary="Roll an oracle", response_model=OracleRoll)
async def roll_oracle(
    services: AppServices,
    oracle: OracleId,
    # This is for the yes-no oracle, which arrives here when it is spelt another way, such as Yes_No.
    odds: Annotated[Typed[Likelihood], Query(include_in_schema=False)] = "50-50",
    roll: EnteredD100s = None,
    seed: SeedQuery = None,
) -> Response:
    """Rolls a built-in oracle outside any game. Nothing is stored."""
    dice = _make_dice(services, seed, sides=100, entered_faces=roll)
    oracle_roll = consult(get_built_in_oracle(normalise_name(oracle)), dice, odds)
    return _build_roll_response(oracle_roll, dice)


@router.get(
    "/oracles/{oracle}/tables",
    operation_id="getOracleTables",
    summary="Read an oracle's tables",
    response_model=TableList,
    openapi_extra=CACHED,
)
async def get_oracle_tables(oracle: OracleId) -> Response:
    """Returns the rows of the tables on which an oracle rolls, each with its chance."""
    tables = get_built_in_oracle(normalise_name(oracle)).tables
    items = [add_chances(table) for table in tables]
    return build_json_response(TableList(items=items))


@router.get("/dice/{pool}", operation_id="rollPool", summary="Roll a bare pool", response_model=Roll)
async def roll_bare_pool(
    services: AppServices, pool: PoolSize, roll: EnteredD6s = None, seed: SeedQuery = None
) -> Response:
    """Rolls some d6s, of which the highest counts. A pool of 0 rolls two dice and keeps the lower."""
    dice = _make_dice(services, seed, sides=6, entered_faces=roll)
    pool_roll = roll_pool([Source(reason="pool", dice=pool)], dice)
    return _build_roll_response(pool_roll, dice)


@router.get(
    "/dice/{pool}/odds",
    operation_id="getPoolOdds",
    summary="Read a pool's exact odds",
    response_model=Odds,
    openapi_extra=CACHED,
)
async def get_pool_odds(pool: PoolSize) -> Response:
    """Gives the chance of each outcome for a pool of this many d6s."""
    return build_json_response(compute_odds(pool))


@router.get(
    "/rolls/odds",
    operation_id="getExpressionOdds",
    summary="Read any dice's exact odds",
    response_model=ExpressionOdds,
    responses=declare_problems(503),
    openapi_extra=CACHED,
)
async def get_expression_odds(request: Request, expression: DiceExpression) -> Response:
    """Gives the chance of each total. The dice must not explode, be slow to count or have over 10,001 totals."""
    terms = _parse_countable_expression(expression)
    if estimate_steps(terms) <= _MAX_STEPS_WITHOUT_WORKER:
        chances = compute_chances_of_totals(terms)
    else:
        chances = await run_in_worker(request, partial(compute_chances_of_totals, terms), size=len(expression))
    totals = [TotalChance(total=total, chance=chance) for total, chance in chances.items()]
    return build_json_response(ExpressionOdds(totals=totals))


def _parse_countable_expression(expression: str) -> tuple[Term, ...]:
    """Parses a dice expression, and refuses one whose odds cannot be counted quickly."""
    try:
        terms = parse_expression(expression)
    except NotDice as error:
        reason = str(error)
        if " " in expression:
            reason += ". In a URL, + stands for a space: write a plus sign as %2B"
        raise make_invalid_error([make_fault(("expression",), reason)]) from None
    if not is_countable(terms):
        reason = (
            f"is “{expression}”, whose odds the server cannot work out. "
            "Use fewer or smaller dice, and no exploding dice (!)"
        )
        raise make_invalid_error([make_fault(("expression",), reason)])
    return terms


def _make_dice(services: Services, seed: str | None, *, sides: int, entered_faces: list[int] | None) -> Dice:
    """Makes the dice for one roll, from the caller's own seed and faces if they gave any."""
    if not seed:
        seed = services.system.make_seed()
    if entered_faces:
        return Dice(seed, entered={sides: entered_faces})
    return Dice(seed)


def _build_roll_response(roll: OracleRoll | Roll, dice: Dice) -> Response:
    """Responds with a roll, after checking that the caller entered as many dice as it took."""
    dice.settle()
    return build_json_response(roll, headers=_NO_STORE_HEADERS)

"""Oracles and bare dice, with a game and without one."""

from typing import Annotated, Any

from fastapi import Path, Query, Response
from pydantic import Field

from api.http.calls import Call
from api.http.routes.plays import command_route, run
from api.http.routing import Routes, json_answer
from domain.audit import SLUG, SLUG_LENGTH
from domain.dice import Dice
from domain.odds import Odds, odds_of
from domain.oracles.catalogue import ORACLES, Likelihood, built_in, consult
from domain.oracles.tables import OracleRoll
from domain.rolls import Roll, Source, roll_pool
from schemas.fields import Seed, Typed, canonical
from schemas.housekeeping import OracleRequest
from schemas.kinds import Kind
from schemas.oracles import OracleList, OracleListing, TableList

Slug = Typed[Annotated[str, Field(pattern=SLUG, max_length=SLUG_LENGTH)]]
OracleId = Annotated[str, Path(description="An id from `GET /oracles`.", examples=["secret-location"])]
Pool = Annotated[int, Path(ge=0, le=20, description="How many dice.", examples=[3])]
Repeatable = Annotated[Seed | None, Query(description="The same seed gives the same roll.")]
Hundreds = Annotated[
    list[Annotated[int, Field(ge=1, le=100)]] | None, Query(max_length=100, description="Your own d100s. 00 is 100.")
]
Sixes = Annotated[list[Annotated[int, Field(ge=1, le=6)]] | None, Query(max_length=100, description="Your own d6s.")]
_FRESH = {"Cache-Control": "no-store"}


def add(routes: Routes) -> None:
    @routes.reference("/oracles", "listOracles", "List the oracles", OracleList)
    async def listing(call: Call) -> Response:
        items = [OracleListing(o.id, o.name, o.description, [table.id for table in o.tables]) for o in ORACLES.values()]
        return json_answer(OracleList(items))

    @routes.add("GET", "/oracles/yes-no", "rollYesNo", "Ask for a yes or a no", needs="anyone", answers=OracleRoll)
    async def yes_or_no(
        call: Call,
        odds: Annotated[Typed[Likelihood], Query(description="The odds of a yes.")] = "50-50",
        roll: Hundreds = None,
        seed: Repeatable = None,
    ) -> Response:
        return await oracle(call, "yes-no", odds, roll, seed)

    @routes.add("GET", "/oracles/{oracle}", "rollOracle", "Roll an oracle", needs="anyone", answers=OracleRoll)
    async def oracle(
        call: Call,
        oracle: OracleId,
        # For yes-no under another spelling, such as Yes_No, which arrives here.
        odds: Annotated[Typed[Likelihood], Query(include_in_schema=False)] = "50-50",
        roll: Hundreds = None,
        seed: Repeatable = None,
    ) -> Response:
        """A fresh roll, outside any game."""
        dice = _dice(call, seed, 100, roll)
        return _rolled(consult(built_in(canonical(oracle)), dice, odds), dice)

    @routes.reference("/oracles/{oracle}/tables", "getOracleTables", "Read an oracle's tables", TableList)
    async def tables(call: Call, oracle: OracleId) -> Response:
        return json_answer(TableList(list(built_in(canonical(oracle)).tables)))

    @routes.add("GET", "/dice/{pool}", "rollPool", "Roll a bare pool", needs="anyone", answers=Roll)
    async def bare_pool(call: Call, pool: Pool, roll: Sixes = None, seed: Repeatable = None) -> Response:
        """The highest die counts. A pool of 0 rolls two dice and keeps the lower."""
        dice = _dice(call, seed, 6, roll)
        return _rolled(roll_pool([Source("pool", pool)], dice), dice)

    @routes.reference("/dice/{pool}/odds", "getPoolOdds", "Read a pool's exact odds", Odds)
    async def odds(call: Call, pool: Pool) -> Response:
        return json_answer(odds_of(pool))


def add_to_game(routes: Routes, kind: Kind[Any]) -> None:
    @command_route(routes, "POST", "/oracles/{slug}", f"roll{kind.noun.title()}Oracle", "Roll an oracle in the game")
    async def oracle(
        call: Call,
        slug: Annotated[Slug, Path(description="A built-in oracle or one of the game's tables.", examples=["mystery"])],
        body: OracleRequest,
    ) -> Response:
        return await run(call, body.command(slug))


def _dice(call: Call, seed: str | None, sides: int, entered: list[int] | None) -> Dice:
    return Dice(seed or call.house.world.new_seed(), entered={sides: entered} if entered else None)


def _rolled(roll: OracleRoll | Roll, dice: Dice) -> Response:
    dice.settle()
    return json_answer(roll, headers=_FRESH)

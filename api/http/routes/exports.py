"""The built-in tables, as files for virtual tabletops."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from api.http.answers import attachment
from api.http.dependencies import ANYONE
from api.http.openapi_parts import CACHED, json_of
from api.http.routing import Router
from api.table_files.vtt.datasworn import DataswornPackage, package_of
from api.table_files.vtt.foundry import FoundryRollTable, FoundryVersion, roll_table_of
from domain.core.errors import NotFound
from domain.core.wording import canonical, listed
from domain.oracles.catalogue import ORACLES, TABLES
from schemas.codec import adapter_for

_TABLES = TABLES | {table.id: table for table in ORACLES["yes-no"].tables}
TableId = Annotated[str, Path(description=f"One of {listed(_TABLES, 'or')}.", examples=["pay-the-price"])]
Version = Annotated[FoundryVersion, Query(description="Foundry's major version.")]


router = Router(tags=["Integrations"], dependencies=[ANYONE])


@router.get(
    "/exports/datasworn",
    operation_id="exportDatasworn",
    summary="Export for Iron Vault",
    responses=json_of(DataswornPackage),
    openapi_extra=CACHED,
)
async def datasworn(request: Request) -> Response:
    """The five built-in tables as one Datasworn 0.1.0 package, with their credits."""
    package = package_of(TABLES.values(), str(request.url_for("datasworn")))
    return _file(package, "devils-dice-datasworn")


@router.get(
    "/exports/foundry/{table}",
    operation_id="exportFoundryTable",
    summary="Export for Foundry VTT",
    responses=json_of(FoundryRollTable),
    openapi_extra=CACHED,
)
async def foundry(table: TableId, version: Version = FoundryVersion.V13) -> Response:
    """One built-in table as a RollTable, with its credits."""
    found = _TABLES.get(canonical(table))
    if found is None:
        raise NotFound("not-found", f"There is no such table. The built-in ones are {listed(_TABLES)}.")
    return _file(roll_table_of(found, version), f"fvtt-RollTable-devils-dice-{found.id}-v{version.value}")


def _file(shape: object, name: str) -> Response:
    """Not `dumped`, which leaves out fields such as `_id`."""
    return Response(adapter_for(type(shape)).dump_json(shape), 200, attachment(name, "json"), "application/json")

"""Routes that export the built-in tables as files for virtual tabletops."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from api.http.dependencies import ANYONE
from api.http.openapi.declarations import CACHED
from api.http.responses import build_download_headers, get_base_url
from api.http.routing import Router
from api.table_files.vtt.datasworn import DataswornPackage, build_package
from api.table_files.vtt.foundry import FoundryRollTable, FoundryVersion, build_roll_table
from domain.core.errors import NotFound
from domain.core.text.wording import format_list, normalise_name
from domain.oracles.catalogue import ORACLES, TABLES
from schemas.codec import get_adapter

_YES_NO_TABLES = {table.id: table for table in ORACLES["yes-no"].tables}
_FOUNDRY_TABLES = {**TABLES, **_YES_NO_TABLES}
TableId = Annotated[
    str, Path(description=f"Give one of {format_list(_FOUNDRY_TABLES, 'or')}.", examples=["pay-the-price"])
]
Version = Annotated[FoundryVersion, Query(description="This is Foundry's major version.")]


router = Router(dependencies=[ANYONE])


@router.get(
    "/exports/datasworn",
    operation_id="exportDatasworn",
    summary="Export for Iron Vault",
    response_model=DataswornPackage,
    openapi_extra=CACHED,
)
async def export_datasworn(request: Request) -> Response:
    """Exports the five built-in tables as one Datasworn 0.1.0 package, with their credits."""
    package = build_package(TABLES.values(), f"{get_base_url(request)}/exports/datasworn")
    return _build_file_response(package, "devils-dice-datasworn")


@router.get(
    "/exports/foundry/{table}",
    operation_id="exportFoundryTable",
    summary="Export for Foundry VTT",
    response_model=FoundryRollTable,
    openapi_extra=CACHED,
)
async def export_foundry_table(table: TableId, version: Version = FoundryVersion.V13) -> Response:
    """Exports one built-in table as a RollTable, with its credits."""
    built_in_table = _FOUNDRY_TABLES.get(normalise_name(table))
    if built_in_table is None:
        raise NotFound("not-found", f"There is no such table. The built-in ones are {format_list(_FOUNDRY_TABLES)}.")
    roll_table = build_roll_table(built_in_table, version)
    return _build_file_response(roll_table, f"fvtt-RollTable-devils-dice-{built_in_table.id}-v{version.value}")


def _build_file_response(document: object, name: str) -> Response:
    """Sends a JSON download. It is serialised by Pydantic, since our usual codec leaves out fields such as `_id`."""
    content = get_adapter(type(document)).dump_json(document)
    return Response(content, headers=build_download_headers(name, "json"), media_type="application/json")

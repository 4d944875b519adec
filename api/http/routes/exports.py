"""The built-in tables, as files for virtual tabletops."""

from typing import Annotated

from fastapi import Path, Query, Response

from api.http.calls import Call
from api.http.downloads import attachment
from api.http.routing import Routes
from api.vtt.datasworn import DataswornPackage, package_of
from api.vtt.foundry import FoundryRollTable, FoundryVersion, roll_table_of
from domain.errors import NotFound
from domain.oracles.catalogue import ORACLES, TABLES
from domain.wording import listed
from schemas.codec import adapter_for
from schemas.fields import canonical

_TABLES = TABLES | {table.id: table for table in ORACLES["yes-no"].tables}
TableId = Annotated[str, Path(description=f"One of {listed(_TABLES, 'or')}.", examples=["pay-the-price"])]
Version = Annotated[FoundryVersion, Query(description="Foundry's major version.")]


def add(routes: Routes) -> None:
    @routes.reference("/exports/datasworn", "exportDatasworn", "Export for Iron Vault", DataswornPackage)
    async def datasworn(call: Call) -> Response:
        """The five built-in tables as one Datasworn 0.1.0 package, with their credits."""
        package = package_of(TABLES.values(), str(call.url_for("datasworn")))
        return _file(package, "devils-dice-datasworn")

    @routes.reference("/exports/foundry/{table}", "exportFoundryTable", "Export for Foundry VTT", FoundryRollTable)
    async def foundry(call: Call, table: TableId, version: Version = FoundryVersion.V13) -> Response:
        """One built-in table as a RollTable, with its credits."""
        found = _TABLES.get(canonical(table))
        if found is None:
            raise NotFound("not-found", f"There is no such table. The built-in ones are {listed(_TABLES)}.")
        name = f"fvtt-RollTable-devils-dice-{found.id}-v{version.value}"
        return _file(roll_table_of(found, version), name)


def _file(shape: object, name: str) -> Response:
    """Not `dumped`, which leaves out fields such as `_id`."""
    return Response(adapter_for(type(shape)).dump_json(shape), 200, attachment(name, "json"), "application/json")

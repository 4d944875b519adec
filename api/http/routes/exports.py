"""The built-in tables, as files for virtual tabletops."""

from typing import Annotated

from fastapi import Path, Query, Response

from api.http.calls import Call
from api.http.downloads import attachment, cacheable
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
    @routes.add(
        "GET",
        "/exports/datasworn",
        "exportDatasworn",
        "Export for Iron Vault",
        needs="anyone",
        answers=DataswornPackage,
        etag="content",
    )
    async def datasworn(call: Call) -> Response:
        """The five built-in tables as one Datasworn 0.1.0 package, with their credits."""
        package = package_of(TABLES.values(), str(call.url_for("datasworn")))
        return cacheable(call, _as_json(package), attachment("devils-dice-datasworn", "json"))

    @routes.add(
        "GET",
        "/exports/foundry/{table}",
        "exportFoundryTable",
        "Export for Foundry VTT",
        needs="anyone",
        answers=FoundryRollTable,
        etag="content",
    )
    async def foundry(call: Call, table: TableId, version: Version = FoundryVersion.V13) -> Response:
        """One built-in table as a RollTable, with its credits."""
        found = _TABLES.get(canonical(table))
        if found is None:
            raise NotFound("not-found", f"There is no such table. The built-in ones are {listed(_TABLES)}.")
        name = f"fvtt-RollTable-devils-dice-{found.id}-v{version.value}"
        return cacheable(call, _as_json(roll_table_of(found, version)), attachment(name, "json"))


def _as_json(shape: object) -> bytes:
    """Not `dumped`, which leaves out fields such as `_id`."""
    return adapter_for(type(shape)).dump_json(shape)

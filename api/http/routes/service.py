"""For whoever runs the server."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.calls import Call
from api.http.observing import metrics_text
from api.http.routing import Routes, json_answer
from api.version import VERSION
from schemas.answers import Health

_UNREADY = {"problems": [503]}


def add(routes: Routes) -> None:
    @routes.add("GET", "/health", "getHealth", "Check readiness", needs="nothing", answers=Health, extra=_UNREADY)
    async def health(call: Call) -> Response:
        """Ready only if the database answers."""
        await call.house.repository.read(lambda records: records.games.get(""))
        return json_answer(Health("ok", VERSION))

    @routes.add("GET", "/metrics", "getMetrics", "Read the metrics", needs="nothing", answers="text/plain")
    async def metrics(call: Call) -> Response:
        """Prometheus text, with no ids in it."""
        return Response(metrics_text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    @routes.app.get("/", include_in_schema=False)
    async def home(request: Request) -> Response:
        return RedirectResponse(request.scope.get("root_path", "") + "/docs")

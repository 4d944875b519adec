"""An endpoint's arguments, from a request.

FastAPI reads each endpoint's signature, documents it and supplies the validators. Its general solver then costs more
than a whole command does, so this applies them itself. It knows `call`, `body`, and path, query and header parameters.
"""

from dataclasses import dataclass
from typing import Any

from fastapi.routing import APIRoute
from pydantic import ValidationError

from api.http.calls import Call
from schemas.jsontext import faults_of, invalid


@dataclass(frozen=True)
class _Parameter:
    field: Any
    is_list: bool = False

    def read(self, sent: Any, values: dict[str, Any], errors: list[Any]) -> None:
        name = self.field.alias
        if name in sent:
            values[self.field.name], wrong = self.field.validate(
                sent.getlist(name) if self.is_list else sent[name], loc=(name,)
            )
            errors += wrong


class Binding:
    def __init__(self, route: APIRoute) -> None:
        wants = route.dependant
        self._path = [_Parameter(field) for field in wants.path_params]
        self._query = [_Parameter(field, "list[" in str(field.field_info.annotation)) for field in wants.query_params]
        self._headers = [_Parameter(field) for field in wants.header_params]
        self._body = route.endpoint.__annotations__.get("body")

    def arguments(self, call: Call) -> dict[str, Any]:
        """A parameter that was not sent is left to the endpoint's own default."""
        values: dict[str, Any] = {"call": call}
        errors: list[Any] = []
        for parameter in self._path:
            parameter.read(call.path_params, values, errors)
        for parameter in self._query if call.scope["query_string"] else ():
            parameter.read(call.query_params, values, errors)
        for parameter in self._headers:
            parameter.read(call.headers, values, errors)
        try:
            values |= {"body": self._body.model_validate(call.json_object())} if self._body else {}
        except ValidationError as error:
            errors += error.errors()
        if errors:
            raise invalid(faults_of(errors))
        return values

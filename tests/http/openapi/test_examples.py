"""Each operation's example, sent to a game that is ready for it, succeeds and answers as documented."""

import pytest
from jsonschema import Draft202012Validator

from tests.http.openapi.live import KEY, example_of, path_values, query_of, ready_for
from tests.support.documents import committed
from tests.support.games import bearer
from tests.support.server import Server

DOCUMENT = committed()
OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
    if not path.endswith("/events") and not path.startswith(("/discord", "/webhooks"))
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("examples"), api_keys=f"docs:{KEY}") as server:
        yield server.client


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_example_works(client, name):
    method, path, operation = OPERATIONS[name]
    game = ready_for(name, path, client)
    values = path_values(game, operation)
    body = game.read("/export") if path.endswith("/import") else example_of(operation)

    response = client.request(method, path.format(**values), json=body, params=query_of(name), headers=bearer(KEY))

    assert response.is_success, response.text
    content = operation["responses"][str(response.status_code)].get("content", {})
    assert (response.headers["content-type"].split(";")[0] in content) if response.content else not content
    if "application/json" in content:
        schema = content["application/json"]["schema"] | {"components": DOCUMENT["components"]}
        Draft202012Validator(schema).validate(response.json())
    sent = {name for name in ("ETag", "Location") if name in response.headers}
    headers = operation["responses"][str(response.status_code)].get("headers", {})
    assert sent == {name for name, header in headers.items() if header["required"]}
    if method == "GET" and sent:
        headers = bearer(KEY) | {"If-None-Match": response.headers["ETag"]}
        again = client.get(path.format(**values), params=query_of(name), headers=headers)
        assert again.status_code == (304 if "304" in operation["responses"] else 200)
    if method == "GET":
        head = client.head(path.format(**values), params=query_of(name), headers=bearer(KEY))
        assert (head.status_code, head.content) == (200, b"")

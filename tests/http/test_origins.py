"""A server without keys answers its own machine's pages, and no stranger's."""

import pytest

from tests.support.games import problem
from tests.support.server import Server

EVIL = {"Origin": "https://evil.example"}


def preflight(client, headers, **more):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": headers}
    return client.options("/sessions", headers={"Origin": "http://localhost:3000"} | asking | more)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "localhost:8000"},
        {"Host": "[::1]:8000"},
        {"Host": "192.0.2.7:8000", "Origin": "http://192.0.2.7:8000"},
        {"Origin": "http://127.0.0.1:5173"},
        {"Origin": "https://[::1]"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_its_own_pages_and_a_phone_at_its_address_are_served(api, headers):
    assert api.get("/dice/1", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("headers", "setting"),
    [
        ({"Host": "evil.example:8000", "Origin": "http://evil.example:8000"}, "PUBLIC_URL"),
        ({"Host": "127.0.0.1.evil.example"}, "PUBLIC_URL"),
        ({"Host": "[oops"}, "PUBLIC_URL"),
        (EVIL, "CORS_ORIGINS"),
        ({"Origin": "null"}, "CORS_ORIGINS"),
        ({"Origin": "http://localhost.evil.example"}, "CORS_ORIGINS"),
        ({"Origin": "http://192.0.2.7:8000"}, "CORS_ORIGINS"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, "CORS_ORIGINS"),
    ],
)
@pytest.mark.parametrize("path", ["/sessions", "/mcp"])
def test_any_other_is_refused_with_the_setting_that_would_allow_it(api, headers, setting, path):
    assert f"DEVILS_DICE_{setting}" in problem(api.post(path, json={}, headers=headers), 403)["detail"]


def test_a_stranger_uses_up_no_limit_and_act_as_escapes_none(tmp_path):
    with Server(tmp_path, rate_limit=3, public_url="https://Dice.example/") as server:
        assert {server.client.get("/dice/1", headers=EVIL).status_code for _ in range(5)} == {403}
        public = {"Host": "dice.example", "Origin": "https://dice.example"}
        assert server.client.get("/dice/1", headers=public).status_code == 200
        assert 429 in [server.client.get("/dice/1", headers={"Act-As": "me"}).status_code for _ in range(7)]


def test_with_keys_any_host_and_page_may_call(keyed):
    answer = keyed.get("/dice/1", headers=EVIL | {"Host": "dice.example"})
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "*")


def test_no_preflight_allows_a_forwarding_header(api, keyed):
    for client in (api, keyed):
        assert preflight(client, "authorization, traceparent").is_success
        for header in ("authorization, X-Forwarded-For", "forwarded", "x-real-ip", "x-forwarded-proto"):
            assert "access-control-allow-headers" not in preflight(client, header).headers


@pytest.mark.parametrize(("path", "status"), [("/health", 200), ("/metrics", 200), ("/dice/1", 403)])
def test_a_neighbouring_container_may_ask_only_for_health_and_metrics(api, path, status):
    for method in ("GET", "HEAD"):
        assert api.request(method, path, headers={"Host": "api:8000"}).status_code == status
    assert api.get(path, headers=EVIL | {"Host": "api:8000"}).status_code == 403

"""What browsers and operators rely on: CORS, metrics and request ids."""

import time
from contextlib import closing
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import Server

ORIGIN = {"Origin": "http://localhost:5173"}


def listed(response, header):
    return {name.strip().lower() for name in response.headers[header].split(",")}


def test_a_browser_may_send_every_header_of_the_contract(game, api):
    wanted = {"authorization", "content-type", "idempotency-key", "if-match", "actor-label", "last-event-id"}
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": ",".join(wanted)}
    response = api.options(game.path, headers=ORIGIN | asking)
    assert response.is_success
    assert response.headers["access-control-allow-origin"] == ORIGIN["Origin"]
    assert listed(response, "access-control-allow-headers") >= wanted


def test_a_browser_may_read_answers_and_errors(game, api):
    for response in (game.send("GET", headers=ORIGIN), api.get(game.path, headers=ORIGIN)):
        assert response.headers["access-control-allow-origin"] == ORIGIN["Origin"]
        assert "access-control-allow-credentials" not in response.headers
        exposed = listed(response, "access-control-expose-headers")
        assert exposed >= {"etag", "location", "retry-after", "idempotent-replayed", "x-request-id"}


def test_origins_can_be_limited(tmp_path):
    origins = ["https://a.example", "https://b.example"]
    with Server(tmp_path, cors_origins=", ".join(origins)) as server:
        responses = [
            server.client.get("/dice/1", headers={"Origin": origin}) for origin in [*origins, "https://c.example"]
        ]
    assert [response.headers.get("access-control-allow-origin") for response in responses] == [*origins, None]


def test_metrics_count_requests_and_hold_no_ids(game, api):
    def refusals(text):
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return sum(
            sample.value for sample in samples if sample.name.endswith("_total") and "401" in sample.labels.values()
        )

    before = refusals(api.get("/metrics").text)
    api.get(game.path)
    api.get(f"/nowhere/{game.id}")
    game.do("/notes", text="Counted")
    text = api.get("/metrics").text
    assert refusals(text) == before + 1
    assert game.id not in text


def test_every_answer_has_its_own_request_id_which_the_log_repeats(api, server):
    answers = [api.get(path) for path in ("/dice/1", "/dice/1", "/dice/x", "/nowhere")]
    ids = {answer.headers["x-request-id"] for answer in answers}
    log = server.log_through(answers[-1])
    assert [log.count(request_id) for request_id in ids] == [1, 1, 1, 1]


def test_the_last_requests_before_a_shutdown_are_logged(tmp_path):
    with Server(tmp_path) as server:
        request_id = server.client.get("/dice/1").headers["x-request-id"]
    assert request_id in server.output.read_text()


def test_a_proxys_request_id_is_kept_if_it_is_plain(api):
    assert api.get("/dice/1", headers={"X-Request-Id": "proxy-7"}).headers["x-request-id"] == "proxy-7"
    for odd in ("a b=c", "x" * 500):
        assert api.get("/dice/1", headers={"X-Request-Id": odd}).headers["x-request-id"] != odd


def test_a_monitor_can_ask_with_head(api):
    response = api.head("/health")
    assert (response.status_code, response.content) == (200, b"")


def test_an_idle_connection_outlasts_uvicorns_five_seconds_and_holds_up_no_shutdown(tmp_path):
    with Server(tmp_path) as server, closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", "/health")
        connection.getresponse().read()
        time.sleep(6)
        connection.request("GET", "/health")
        assert connection.getresponse().status == 200
        assert server.stop() == 0
    assert "timeout graceful shutdown exceeded" not in server.output.read_text()

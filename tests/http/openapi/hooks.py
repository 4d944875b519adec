"""Schemathesis's hooks. They point most requests at a live game, and write down each answer's status."""

import json
import os
import random
import time

import httpx
import schemathesis
from nacl.signing import SigningKey

from tests.http.openapi.live import DISCORD_SEED, KEY, example_of, path_values, query_of, ready_for

CLIENT = httpx.Client(base_url=os.environ["SERVER_URL"], timeout=60, trust_env=False)
RNG = random.Random(0)
IDS = {"character", "leader", "clock", "consequence", "setup", "protector", "helper"}
games, linked, tried = {}, set(), set()


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = case.operation.definition.raw
    name = operation["operationId"]
    if name not in tried:
        tried.add(name)
        _make_exemplary(case, name, operation)
    elif RNG.random() < 0.1:
        return
    elif case.path.endswith("/import") and RNG.random() < 0.2:
        case.body = ready_for(name, case.path, CLIENT).read("/export")
    elif "{id}" in case.path and str(case.path_parameters.get("id")) not in linked:
        if name not in games:
            games[name] = path_values(ready_for(name, case.path, CLIENT), operation)
        case.path_parameters["id"] = games[name]["id"]
        if RNG.random() < 0.7:
            case.path_parameters.update(games[name])
            _make_likelier(case)
    if name == "answerDiscord":
        _sign(case)


@schemathesis.hook
def after_call(context, case, response):
    name, status = case.operation.definition.raw["operationId"], response.status_code
    followed = str((case.path_parameters or {}).get("id")) in linked
    if status == 201 and "location" in response.headers:
        linked.add(response.headers["location"][0].rpartition("/")[2])
    # A game that is used up or erased gives way to a new one.
    if status == 409 or (status < 300 and case.method.upper() == "DELETE"):
        games.pop(name, None)
    with open("answers.jsonl", "a") as answers:
        print(json.dumps({"operation": name, "status": status, "by_link": followed}), file=answers)


def _make_exemplary(case, name, operation):
    """Each operation's first request is its example, so that even a short run checks a success."""
    game = ready_for(name, case.path, CLIENT)
    case.path_parameters = games[name] = path_values(game, operation)
    case.query, case.headers = query_of(name), {"Authorization": f"Bearer {KEY}"}
    if "requestBody" in operation:
        case.body = game.read("/export") if case.path.endswith("/import") else example_of(operation)
        case.media_type = "application/json"


def _make_likelier(case):
    """Random versions, dice and ids are nearly always refused before the rules are reached."""
    for header in ("If-Match", "Idempotency-Key"):
        (case.headers or {}).pop(header, None)
    if isinstance(case.body, dict):
        case.body = {
            field: RNG.choice((1, 1, 2)) if field in IDS and type(value) is int else value
            for field, value in case.body.items()
            if field not in ("dice", "for_seq")
        }


def _sign(case):
    if isinstance(case.body, dict):
        moment = str(int(time.time()))
        signature = SigningKey(DISCORD_SEED).sign((moment + json.dumps(case.body)).encode()).signature
        case.headers = {"X-Signature-Ed25519": signature.hex(), "X-Signature-Timestamp": moment}

"""Plays a whole game of Devil's Dice knowing none of its rules: it picks from `next` until nothing is left.

Usage: python play.py [URL], with httpx installed.
"""

import copy
import random
import sys

import httpx


def value_for(field):
    """Stands in for a player who fills in one field of a form."""
    match field["type"]:
        case "text":
            return "The missing archivist"[: field["max_length"]]
        case "integer":
            return random.randint(field["min"], field["max"])
        case "boolean":
            return random.choice([True, False])
        case "choice":
            value = random.choice(field["options"])["value"]
            return [value] if field["multiple"] else value


def body_for(action):
    """The action's own body, plus its required inputs."""
    body = copy.deepcopy(action["body"])
    for field in action["inputs"]:
        if field["required"]:
            *parents, leaf = field["name"].split(".")
            place = body
            for parent in parents:
                place = place.setdefault(parent, {})
            place[leaf] = value_for(field)
    return body


def tell(response):
    """Prints what happened and returns the answer. A refusal ends the program."""
    answer = response.json()
    if response.is_error:
        sys.exit(f"{answer['code']}: {answer['detail']}")
    print(answer["entry"]["summary"])
    return answer


def play(url):
    with httpx.Client(base_url=url) as api:
        answer = tell(api.post("/sessions", json={"prologue": "guided"}))
        api.headers["Authorization"] = f"Bearer {answer['token']}"
        while actions := answer["session"]["next"]:
            action = random.choice(actions)
            answer = tell(api.request(action["method"], action["path"], json=body_for(action)))
    session = answer["session"]
    print(f"Session {session['id']}: {session['ending']['outcome']}")


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")

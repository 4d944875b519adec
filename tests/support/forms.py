"""Fills in an action from `next`, as a client that knows no rules would."""

import copy

_EDGES = "aZ7é語🎲*<"
_LETTERS = _EDGES + ' ."\\{}%ßİ…“\u0301\u00a0\u2028\u202e'


def body_of(action, values):
    """The action's own body, with `values` (by input name) put where their names say."""
    body = copy.deepcopy(action["body"])
    multiple = {field["name"] for field in action["inputs"] if field.get("multiple")}
    for name, value in values.items():
        *parents, leaf = name.split(".")
        if name in multiple and parents == ["members"]:
            body["members"] = [{leaf: each} for each in value]
            continue
        place = body
        for parent in parents:
            place = place.setdefault(parent, {})
        place[leaf] = value
    return body


def plainest_body(action):
    """The action's body with only its required inputs, each at its default or its first value."""
    return body_of(action, {field["name"]: _plainest(field) for field in action["inputs"] if field["required"]})


def _plainest(field):
    if field["default"] is not None:
        return field["default"]
    if field["type"] == "choice":
        values = [option["value"] for option in field["options"]]
        return values[: field.get("min") or 1] if field.get("multiple") else values[0]
    return {"text": "Something", "integer": field.get("min"), "boolean": False}[field["type"]]


def random_body(action, chance, *, optional=True):
    """Returns the action's body with every required input, and any of the others unless `optional` is off."""
    values = {}
    for field in action["inputs"]:
        if field["required"] or (optional and chance.random() < 0.25):
            values[field["name"]] = _random_value(field, chance)
    return body_of(action, values)


def _random_value(field, chance):
    match field["type"]:
        case "text":
            middle = "".join(chance.choices(_LETTERS, k=chance.randint(0, 8)))
            short = chance.choice(_EDGES) + middle + chance.choice(_EDGES)
            return chance.choice([short, "x" * (field.get("max_length") or 20)])
        case "integer":
            return chance.choice([field["min"], field["max"], chance.randint(field["min"], field["max"])])
        case "boolean":
            return chance.random() < 0.5
        case "choice":
            values = list(dict.fromkeys(option["value"] for option in field["options"]))
            if not field.get("multiple"):
                return chance.choice(values)
            fewest = field.get("min") or int(field["required"])
            most = min(field.get("max") or len(values), len(values))
            return chance.sample(values, chance.randint(fewest, most))
    raise AssertionError(f"No form can show {field}")

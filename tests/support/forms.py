"""Fills in an action from `next`, as a client that knows no rules would."""

import copy

from hypothesis import strategies as st

_EDGE = st.sampled_from("aZ7é語🎲*<")
_LETTER = st.characters(exclude_categories=["Cs", "Cc"])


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


def values_for(field):
    """A strategy for what one input says that it accepts."""
    match field["type"]:
        case "text":
            short = st.tuples(_EDGE, st.text(_LETTER, max_size=8), _EDGE).map("".join)
            return short | st.just("x" * (field.get("max_length") or 20))
        case "integer":
            return st.integers(field["min"], field["max"])
        case "boolean":
            return st.booleans()
        case "choice":
            one = st.sampled_from([option["value"] for option in field["options"]])
            if not field.get("multiple"):
                return one
            fewest = field.get("min") or int(field["required"])
            return st.lists(one, min_size=fewest, max_size=field.get("max"), unique=True)
    raise AssertionError(f"No form can show {field}")


def bodies(action, *, optional=True):
    """A strategy for the action's body: every required input, and any of the others unless `optional` is off."""
    required = {field["name"]: values_for(field) for field in action["inputs"] if field["required"]}
    others = {field["name"]: values_for(field) for field in action["inputs"] if optional and not field["required"]}
    return st.fixed_dictionaries(required, optional=others).map(lambda values: body_of(action, values))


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

"""Finds what a newer OpenAPI document breaks for a client written against an older one.

A request may come to accept more, and an answer may come to promise more. An answer's enum may gain values.
"""

from tests.support.documents import inlined

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Any change to one of these counts, since which way it goes cannot be told.
_OPAQUE = ("pattern", "format", "multipleOf", "uniqueItems", "allOf", "not", "prefixItems", "propertyNames")


def find_breaks(old, new):
    """Returns a message for each change that could break a client."""
    comparison = _Comparison(inlined(old), inlined(new))
    return sorted(set(comparison.compare_documents()))


class _Comparison:
    """Walks two documents side by side. Each method yields or returns a message for every break that it finds."""

    def __init__(self, old, new):
        self.old = old
        self.new = new
        self.in_progress = set()
        """The pairs of schemas that are being compared, so that one which contains itself is not followed for ever."""

    def compare_documents(self):
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"].keys():
            yield f"schema {name}: dropped"
        for path, operations in self.old["paths"].items():
            for method, old_operation in operations.items():
                place = f"{method.upper()} {path}"
                new_operation = self.new["paths"].get(path, {}).get(method)
                if new_operation:
                    yield from _prefix(place, self.compare_operations(old_operation, new_operation))
                else:
                    yield f"{place}: dropped"

    def compare_operations(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "operationId changed"
        if any(option not in _list_security_options(new) for option in _list_security_options(old)):
            yield "needs other credentials"
        yield from self.compare_parameters(_index_parameters(old), _index_parameters(new))
        yield from _prefix("body", self.compare_bodies(old.get("requestBody", {}), new.get("requestBody", {})))
        for status, old_response in old["responses"].items():
            new_response = new["responses"].get(status)
            if new_response is not None:
                yield from _prefix(status, self.compare_responses(old_response, new_response))
            elif status < "400":
                yield f"{status}: dropped"

    def compare_parameters(self, old, new):
        yield from self.compare_members(old, new, is_request=True)
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{name}: newly required"

    def compare_bodies(self, old, new):
        if new.get("required") and not old.get("required"):
            yield "newly required"
        for key in ("content", "x-text-content"):
            yield from self.compare_members(old.get(key, {}), new.get(key, {}), is_request=True)

    def compare_responses(self, old, new):
        for key in ("content", "headers"):
            yield from self.compare_members(old.get(key, {}), new.get(key, {}), is_request=False)

    def compare_members(self, old, new, is_request):
        """Compares parameters, media types or headers, each of which has a name and a schema."""
        for name, old_member in old.items():
            if name not in new:
                yield f"{name}: dropped"
                continue
            old_schema = old_member.get("schema", {})
            new_schema = new[name].get("schema", {})
            yield from _prefix(name, self.compare_schemas(old_schema, new_schema, is_request))

    def compare_schemas(self, old, new, is_request):
        """Each form that a client may send must still be taken; each that it may get must be one that it knows."""
        pair = (id(old), id(new), is_request)
        if pair in self.in_progress:
            return []
        self.in_progress.add(pair)
        old_forms = _list_forms(self.old, old)
        new_forms = _list_forms(self.new, new)
        messages = [f"no longer a {name}" for name in _get_referred_names(old) - _get_referred_names(new)]
        if is_request:
            for old_form in old_forms:
                candidates = [(old_form, new_form) for new_form in new_forms if _fits(old_form, new_form)]
                no_match = f"no longer takes {old_form.get('type', 'anything')}"
                messages += self.compare_closest_forms(candidates, is_request, no_match)
        else:
            for new_form in new_forms:
                candidates = [(old_form, new_form) for old_form in old_forms if _fits(new_form, old_form)]
                no_match = f"may now be {new_form.get('type', 'anything')}"
                messages += self.compare_closest_forms(candidates, is_request, no_match)
        self.in_progress.remove(pair)
        return messages

    def compare_closest_forms(self, candidates, is_request, no_match):
        """Returns the breaks of the pair of forms that has fewest, or the message `no_match` if there is no pair."""
        if not candidates:
            return [no_match]
        breaks_by_pair = [list(self.compare_forms(old, new, is_request)) for old, new in candidates]
        return min(breaks_by_pair, key=len)

    def compare_forms(self, old, new, is_request):
        yield from _compare_enums(_get_enum(old), _get_enum(new), is_request)
        if is_request:
            yield from _find_tighter_limits(inner=old, outer=new)
        else:
            yield from _find_tighter_limits(inner=new, outer=old)
        yield from self.compare_fields(old, new, is_request)
        for key in ("items", "additionalProperties"):
            # Each of these is a schema, or True to allow anything, or False to allow nothing.
            old_rule = old.get(key, True)
            new_rule = new.get(key, True)
            if is_request and new_rule is False and old_rule is not False:
                yield f"{key}: no longer allowed"
            elif False not in (old_rule, new_rule) and (old_rule, new_rule) != (True, True):
                yield from _prefix(key, self.compare_schemas(_as_schema(old_rule), _as_schema(new_rule), is_request))

    def compare_fields(self, old, new, is_request):
        for name, old_field in old.get("properties", {}).items():
            new_field = new.get("properties", {}).get(name)
            if new_field is None:
                yield f"{name}: dropped"
            else:
                yield from _prefix(name, self.compare_schemas(old_field, new_field, is_request))
        old_required = set(old.get("required", ()))
        new_required = set(new.get("required", ()))
        # An export is both an answer and a request. It lists every field, but an older one still imports.
        if is_request and "additionalProperties" in new:
            yield from (f"{name}: newly required" for name in new_required - old_required)
        elif not is_request:
            yield from (f"{name}: no longer required" for name in old_required - new_required)


def _prefix(place, messages):
    return [f"{place}: {message}" for message in messages]


def _list_security_options(operation):
    """Lists the ways to be let in. An empty one stands for sending no credential."""
    if operation.get("security"):
        return operation["security"]
    return [{}]


def _index_parameters(operation):
    return {f"{parameter['in']} {parameter['name']}": parameter for parameter in operation.get("parameters", ())}


def _get_branches(schema):
    if schema.get("anyOf"):
        return schema["anyOf"]
    return schema.get("oneOf", ())


def _get_referred_names(schema):
    return {part["$ref"].rpartition("/")[2] for part in (schema, *_get_branches(schema)) if "$ref" in part}


def _list_forms(document, schema):
    """Lists the schema's alternatives, each with one type at most and no reference."""
    own_keywords = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _list_forms(document, {**document["components"]["schemas"][name], **own_keywords})
    branches = _get_branches(schema)
    if branches:
        forms = []
        for branch in branches:
            forms.extend(_list_forms(document, {**own_keywords, **branch}))
        return forms
    if isinstance(schema.get("type"), list):
        return [{**schema, "type": type_name} for type_name in schema["type"]]
    return [schema]


def _fits(inner, outer):
    """Says whether every value of the type of `inner` is also of the type of `outer`."""
    if outer.get("type") in (None, inner.get("type")):
        return True
    return inner.get("type") == "integer" and outer["type"] == "number"


def _as_schema(rule):
    if rule is True:
        return {}
    return rule


def _get_enum(form):
    """Returns the only values that a form allows, or None if it does not list them."""
    if "const" in form:
        return [form["const"]]
    return form.get("enum")


def _compare_enums(old_values, new_values, is_request):
    if old_values is not None and new_values is not None:
        yield from (f"value {value!r} dropped" for value in old_values if value not in new_values)
    elif is_request and new_values is not None:
        yield "newly an enum"
    elif not is_request and old_values is not None:
        yield "no longer an enum"


def _find_tighter_limits(inner, outer):
    """Yields a message for each limit of `outer` that something within `inner` could exceed."""
    for key in outer.keys() & {*_FLOORS, *_CEILINGS, *_OPAQUE}:
        if key not in inner or key in _OPAQUE:
            exceeds = inner.get(key) != outer[key]
        elif key in _FLOORS:
            exceeds = inner[key] < outer[key]
        else:
            exceeds = inner[key] > outer[key]
        if exceeds:
            yield f"{key} changed"

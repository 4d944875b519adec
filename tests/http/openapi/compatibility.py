"""What a newer OpenAPI document breaks for a client written against an older one.

A request may come to accept more, and an answer may come to promise more. An answer's enum may gain values.
"""

from tests.support.documents import inlined

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Any change to one of these counts, since which way it goes cannot be told.
_OPAQUE = ("pattern", "format", "multipleOf", "uniqueItems", "allOf", "not", "prefixItems", "propertyNames")


def breaks(old, new):
    return sorted(set(_Comparison(inlined(old), inlined(new)).breaks()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.open = set()

    def breaks(self):
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"].keys():
            yield f"schema {name}: dropped"
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                new = self.new["paths"].get(path, {}).get(method)
                found = self.operation(old, new) if new else ["dropped"]
                yield from _under(f"{method.upper()} {path}", found)

    def operation(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "operationId changed"
        if any(way not in (new.get("security") or [{}]) for way in old.get("security") or [{}]):
            yield "needs other credentials"
        yield from self.parameters(_parameters_of(old), _parameters_of(new))
        was, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield "body: newly required"
        for key in ("content", "x-text-content"):
            yield from _under("body", self.members(was.get(key, {}), now.get(key, {}), sent=True))
        for status, was in old["responses"].items():
            if (now := new["responses"].get(status)) is not None:
                for key in ("content", "headers"):
                    yield from _under(status, self.members(was.get(key, {}), now.get(key, {}), sent=False))
            elif status < "400":
                yield f"{status}: dropped"

    def parameters(self, old, new):
        yield from self.members(old, new, sent=True)
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{name}: newly required"

    def members(self, old, new, sent):
        """Parameters, media types or headers: each has a name and a schema."""
        for name, was in old.items():
            found = self.schema(was.get("schema", {}), new[name].get("schema", {}), sent) if name in new else None
            yield from _under(name, ["dropped"] if found is None else found)

    def schema(self, old, new, sent):
        """Each form that a client may send must still be taken; each that it may get must be one that it knows."""
        pair = (id(old), id(new), sent)
        if pair in self.open:
            return []
        self.open.add(pair)
        olds, news = _forms(self.old, old), _forms(self.new, new)
        found = [f"no longer a {name}" for name in _names(old) - _names(new)]
        for form in olds if sent else news:
            pairs = [(form, each) for each in news] if sent else [(each, form) for each in olds]
            fitting = [(was, now) for was, now in pairs if (_fits(was, now) if sent else _fits(now, was))]
            misfit = f"{'no longer takes' if sent else 'may now be'} {form.get('type', 'anything')}"
            found += min((list(self.form(was, now, sent)) for was, now in fitting), key=len, default=[misfit])
        self.open.remove(pair)
        return found

    def form(self, old, new, sent):
        was, now = _values(old), _values(new)
        if now is not None and was is not None:
            yield from (f"value {value!r} dropped" for value in was if value not in now)
        elif sent and now is not None:
            yield "newly an enum"
        elif not sent and was is not None:
            yield "no longer an enum"
        yield from _narrowed(old, new) if sent else _narrowed(new, old)
        yield from self.fields(old, new, sent)
        for key in ("items", "additionalProperties"):
            was, now = old.get(key, True), new.get(key, True)
            if sent and now is False and was is not False:
                yield f"{key}: no longer allowed"
            elif False not in (was, now) and (was, now) != (True, True):
                yield from _under(key, self.schema({} if was is True else was, {} if now is True else now, sent))

    def fields(self, old, new, sent):
        for name, was in old.get("properties", {}).items():
            now = new.get("properties", {}).get(name)
            yield from _under(name, ["dropped"] if now is None else self.schema(was, now, sent))
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        # An export is both an answer and a request. It lists every field, but an older one still imports.
        if sent and "additionalProperties" in new:
            yield from (f"{name}: newly required" for name in now - was)
        elif not sent:
            yield from (f"{name}: no longer required" for name in was - now)


def _under(place, found):
    return [f"{place}: {each}" for each in found]


def _parameters_of(operation):
    return {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}


def _branches(schema):
    return schema.get("anyOf") or schema.get("oneOf") or ()


def _names(schema):
    return {each["$ref"].rpartition("/")[2] for each in (schema, *_branches(schema)) if "$ref" in each}


def _forms(document, schema):
    """The schema's alternatives, each with one type at most and no reference."""
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    if "$ref" in schema:
        return _forms(document, document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] | rest)
    if branches := _branches(schema):
        return [form for branch in branches for form in _forms(document, rest | branch)]
    return [schema | {"type": each} for each in schema["type"]] if isinstance(schema.get("type"), list) else [schema]


def _fits(inner, outer):
    return outer.get("type") in (None, inner.get("type")) or (inner.get("type"), outer["type"]) == ("integer", "number")


def _values(form):
    return [form["const"]] if "const" in form else form.get("enum")


def _narrowed(inner, outer):
    """The limits of `outer` that something within `inner` could exceed."""
    for key in outer.keys() & {*_FLOORS, *_CEILINGS, *_OPAQUE}:
        if key not in inner or key in _OPAQUE:
            exceeds = inner.get(key) != outer[key]
        else:
            exceeds = inner[key] < outer[key] if key in _FLOORS else inner[key] > outer[key]
        if exceeds:
            yield f"{key} changed"

"""What would stop code that was written against a release's Python names. A name may move, if it still imports."""

from importlib import import_module
from itertools import takewhile

from tests.names.surface import members_of, parameters_of, split


def breaks(released):
    for line in released.splitlines():
        if not line.startswith(" "):
            path, module = line, _imported(line)
        else:
            yield from (f"{path}.{fault}" for fault in _name_breaks(module, *line.strip().split("; ")))


def _imported(path):
    try:
        return import_module(path)
    except ModuleNotFoundError:
        return None


def _name_breaks(module, head, *members):
    name, parameters = split(head)
    if not hasattr(module, name):
        yield f"{name} is gone"
        return
    value = getattr(module, name)
    yield from _call_breaks(name, parameters, parameters_of(value))
    for member, parameters in map(split, members):
        if member in members_of(value):
            yield from _call_breaks(f"{name}.{member}", parameters, parameters_of(getattr(value, member, None)))
        else:
            yield f"{name}.{member} is gone"


def _call_breaks(name, old, new):
    if old is None:
        return
    if new is None:
        yield f"{name} is no longer a function or a class"
    elif lost := _names(old) - _names(new):
        yield f"{name} has lost {', '.join(sorted(lost))}"
    elif needed := _required(new) - _required(old):
        yield f"{name} now requires {', '.join(sorted(needed))}"
    elif _in_order(new)[: len(_in_order(old))] != _in_order(old):
        yield f"{name} no longer starts with {', '.join(_in_order(old))}"
    elif unnamed := (_only_in_order(new) - _only_in_order(old)) & _names(old):
        yield f"{name} no longer takes {', '.join(sorted(unnamed))} by name"


def _names(parameters):
    return {each.rstrip("=") for each in parameters} - {"*", "/"}


def _required(parameters):
    return {each for each in parameters if each.isidentifier()}


def _in_order(parameters):
    return [each.rstrip("=") for each in takewhile(lambda each: each[0] != "*", parameters) if each != "/"]


def _only_in_order(parameters):
    return _names(parameters[: parameters.index("/")] if "/" in parameters else [])

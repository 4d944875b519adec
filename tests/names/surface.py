"""The public Python names, as text. At a release: python -m tests.names.surface"""

import ast
import dis
import inspect
from importlib import import_module
from pathlib import Path

from tests.support.server import ROOT

RELEASED = Path(__file__).with_name("released.txt")
PUBLIC = ("domain/**/*.py", "schemas/**/*.py", "api/settings.py", "api/cli.py", "api/http/app.py")


def public_modules():
    paths = (path.relative_to(ROOT).with_suffix("") for pattern in PUBLIC for path in ROOT.glob(pattern))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [import_module(name) for name in sorted(names) if "._" not in name]


def listing(modules):
    """A line for each module, and under it one for each name: `Class(field, optional=); method(self); attribute`."""
    lines = []
    for module in modules:
        if names := _defined_in(module):
            lines += [module.__name__, *(f" {_line(name, getattr(module, name))}" for name in names)]
    return "\n".join(lines) + "\n"


def members_of(value):
    """A class's public members, without those that it inherits from a library."""
    if not inspect.isclass(value):
        return []
    package = value.__module__.partition(".")[0]
    ours = [each for each in value.__mro__ if each.__module__.partition(".")[0] in (package, "domain", "schemas")]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each), *_set_by_init(each))}
    return sorted(name for name in names if not name.startswith("_") and name != "model_config")


def parameters_of(value):
    """Such as `["a", "b=", "*", "c"]`, where `=` marks a default. None for what is not called."""
    if not (inspect.isroutine(value) or inspect.isclass(value)) or getattr(value, "_is_protocol", False):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in parameters
        if each.default is each.empty or not each.name.startswith("_")
    ]
    return split(str(inspect.Signature(bare)).replace("Ellipsis", ""))[1]


def split(text):
    """`move(a, b=)` as a name and its parameters."""
    name, bracket, rest = text.removesuffix(")").partition("(")
    return name, rest.replace(",", " ").split() if bracket else None


def _defined_in(module):
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.ImportFrom):
            names |= {each.name for each in node.names if each.asname == each.name}
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names |= {each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)}
    return sorted(name for name in names if not name.startswith("_"))


def _set_by_init(kind):
    init = vars(kind).get("__init__")
    steps = dis.get_instructions(init) if inspect.isfunction(init) else ()
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def _line(name, value):
    fields = {*getattr(value, "__dataclass_fields__", ()), *getattr(value, "__pydantic_fields__", ())}
    shown = fields & {each.rstrip("=") for each in parameters_of(value) or ()}
    members = [_called(each, getattr(value, each, None)) for each in members_of(value) if each not in shown]
    return "; ".join([_called(name, value), *members])


def _called(name, value):
    parameters = parameters_of(value)
    return name if parameters is None else f"{name}({', '.join(parameters)})"


if __name__ == "__main__":
    RELEASED.write_text(listing(public_modules()))

"""Reads the docstring under each field of a class, which the OpenAPI document publishes as its description.

Pydantic can do this only while it builds a validator, which would slow every start, and it misses inherited fields.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from typing_extensions import get_original_bases, is_typeddict

_APPENDICES: dict[tuple[type, str], str] = {}


def append_to_description(shape: type, name: str, markdown: str) -> None:
    """Has paragraphs that are built from data published after the docstring of one of a class's fields."""
    _APPENDICES[shape, name] = markdown


def add_descriptions(schema: dict[str, Any], shape: type) -> None:
    """Describes each of a JSON schema's fields that has no description yet, from the class's field of that name."""
    docstrings = _read_field_docstrings(shape)
    for name, field_schema in schema.get("properties", {}).items():
        if name in docstrings:
            field_schema.setdefault("description", docstrings[name])


def replace_descriptions(schema: dict[str, Any], shape: type) -> None:
    """Describes each of a JSON schema's fields that has a docstring in the class, whatever description it had."""
    docstrings = _read_field_docstrings(shape)
    for name, field_schema in schema.get("properties", {}).items():
        if name in docstrings:
            field_schema["description"] = docstrings[name]


def _read_field_docstrings(shape: type) -> dict[str, str]:
    """Returns the docstrings of a class's fields by name, including those of the fields that it inherits."""
    docstrings: dict[str, str] = {}
    for ancestor in reversed(_list_ancestors(shape)):
        docstrings_by_class = _read_module(ancestor.__module__)
        docstrings.update(docstrings_by_class.get(ancestor.__name__, {}))
    for name in docstrings:
        if (shape, name) in _APPENDICES:
            docstrings[name] += f"\n\n{_APPENDICES[shape, name]}"
    return docstrings


def _list_ancestors(shape: type) -> list[type]:
    """Lists a class and then those that it inherits from. A typed dict keeps its bases apart from its `__mro__`."""
    if not is_typeddict(shape):
        return list(shape.__mro__)
    ancestors = [shape]
    for base in get_original_bases(shape):
        if is_typeddict(base):
            ancestors.extend(_list_ancestors(base))
    return ancestors


@cache
def _read_module(module_name: str) -> dict[str, dict[str, str]]:
    """Returns the docstrings of the fields of each class in a module."""
    if module_name in sys.builtin_module_names:
        return {}
    tree = ast.parse(inspect.getsource(sys.modules[module_name]))
    return {node.name: _read_class(node) for node in tree.body if isinstance(node, ast.ClassDef)}


def _read_class(class_node: ast.ClassDef) -> dict[str, str]:
    docstrings = {}
    for statement, next_statement in pairwise(class_node.body):
        match statement, next_statement:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                docstrings[name] = " ".join(text.split())
    return docstrings

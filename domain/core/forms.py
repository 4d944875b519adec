"""A move's inputs as a flat form, and how the state of a game narrows one."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap
from typing import Any, NamedTuple, get_args, get_origin

from domain.core import limits
from domain.core.inputs import Ask, InputField, Inputs, fields_of
from domain.core.offers import LABEL_LENGTH, Input, InputOption
from domain.core.wording import capitalised, clip, spoken


class Only(NamedTuple):
    """Narrows an input. With no values left, the input is left out."""

    values: dict[Any, str] | Sequence[Any] | None = None
    """A dict gives each its label."""
    label: str | None = None
    default: Any = None
    required: bool = False
    warning: Callable[[Any], str | None] | None = None


class Fixed(NamedTuple):
    """Settles an input, which then goes in the offer's body."""

    value: Any


Narrowing = Only | Fixed | dict[Any, str] | Sequence[Any] | bool
"""Values alone are short for `Only`. False leaves the input out, and True leaves it as it is."""

_NOT_SAID = Only()[1:]
_FORMS: dict[type[Inputs], dict[str, Input]] = {}


def form_of(inputs: type[Inputs]) -> Mapping[str, Input]:
    if inputs not in _FORMS:
        offered = {name: each for name, each in fields_of(inputs).items() if each.ask.offered}
        first = [*(name for name, each in offered.items() if each.ask.in_path), *inputs.form_order]
        in_order = [offered[name] for name in dict.fromkeys([*first, *offered])]
        _FORMS[inputs] = {
            flat.name: replace(flat, advanced=flat.name in inputs.advanced or each.name in inputs.advanced)
            for each in in_order
            for flat in flattened(each)
        }
    return _FORMS[inputs]


def narrowed(inputs: type[Inputs], narrowings: Mapping[str, Narrowing]) -> tuple[dict[str, Any], tuple[Input, ...]]:
    """An offer's body and its inputs. It cannot invent an input, or allow a value that was not declared."""
    body, form = {}, dict(form_of(inputs))
    for name, narrowing in narrowings.items():
        if isinstance(narrowing, Fixed):
            body[fields_of(inputs)[name].name] = narrowing.value
            form.pop(name, None)
        elif kept := _narrowed(inputs, name, narrowing):
            form[name] = kept
        else:
            del form[name]
    return body, tuple(form.values())


def flattened(declared: InputField, prefix: str = "") -> Iterator[Input]:
    name, ask = prefix + declared.name, declared.ask
    if declared.is_nested and declared.is_list:
        # As with `members.character`, each value makes one item.
        leaf = next(each for each in fields_of(declared.shape).values() if each.is_required)
        flat = replace(declared, shape=leaf.shape, ask=replace(ask, span=leaf.ask.span))
        yield _input(f"{name}.{leaf.name}", flat)
    elif declared.is_nested:
        for each in fields_of(declared.shape).values():
            yield from flattened(each, f"{name}.")
    elif get_origin(declared.shape) is Mapping:
        # Any name would do, and a flat form can only offer the usual ones.
        count = replace(declared, shape=int, ask=Ask(span=ask.span))
        yield from (_input(f"{name}.{each}", count) for each in ask.suggests)
    else:
        # A part that is optional as a whole must not be brought into being by a form's starting values.
        yield _input(name, replace(declared, default=None) if prefix else declared)


def _input(name: str, declared: InputField) -> Input:
    ask, words = declared.ask, capitalised(name.replace(".", " ").replace("_", " "))
    label = ask.label or (f"{words}. {ask.about}" if ask.about else words)
    usual = None if declared.is_required or declared.default == () else declared.default
    is_list = declared.is_list and ask.reads_as != "lines"
    asked = Input(name, label, "text", declared.is_required, ask.suggests if usual is None else usual, multiple=is_list)
    if labels := ask.labels or {slug: spoken(slug).capitalize() for slug in get_args(declared.shape)}:
        return replace(asked, type="choice", options=tuple(starmap(InputOption, labels.items())))
    if ask.span:
        return replace(asked, type="integer", min=ask.span[0], max=ask.span[-1])
    if declared.shape is bool:
        return replace(asked, type="boolean")
    return replace(asked, max_length=ask.length, multiline=ask.reads_as == "lines" or (ask.length or 0) > limits.NAME)


def _narrowed(inputs: Any, name: str, narrowing: Narrowing) -> Input | None:
    if isinstance(narrowing, bool):
        return form_of(inputs)[name] if narrowing else None
    values, label, default, required, warning = narrowing if isinstance(narrowing, Only) else (narrowing, *_NOT_SAID)
    if values is None or isinstance(values, range):
        return _narrower(inputs, name, values, (), label, default, required)
    if not values:
        return None
    labels: dict[Any, Any] = values if isinstance(values, dict) else dict.fromkeys(values)
    warnings = tuple(map(warning, labels)) if warning else ()
    return _narrower(inputs, name, tuple(labels.items()), warnings, label, default, required)


@lru_cache(maxsize=4096)
def _narrower(
    inputs: Any,
    name: str,
    options: tuple[tuple[Any, str | None], ...] | range | None,
    warnings: tuple[str | None, ...],
    label: str | None,
    default: Any,
    required: bool,
) -> Input:
    """Cached, since `next` names the same few people in nearly every action, and in every answer."""
    declared = form_of(inputs)[name]
    labels = {each.value: each.label for each in declared.options or ()}
    allowed: Container[Any] = labels or range(declared.min or 0, (declared.max or 0) + 1)
    values = options if isinstance(options, range) else [value for value, _ in options or ()]
    if declared.type != "text" and not all(value in allowed for value in values):
        raise ValueError(f"{inputs.__name__} offers a value for {name} that it does not take")
    asked = replace(
        declared,
        label=label or declared.label,
        default=declared.default if default is None else default,
        required=required or declared.required,
    )
    if options is None or isinstance(options, range):
        return replace(asked, min=options[0], max=options[-1]) if options else asked
    listed = tuple(
        InputOption(value, clip(text or labels.get(value) or str(value), LABEL_LENGTH), warning)
        for (value, text), warning in zip(options, warnings or [None] * len(options), strict=True)
    )
    return replace(asked, type="choice", options=listed, min=None, max=None, max_length=None, multiline=False)

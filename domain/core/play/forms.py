"""Turns a move's declared inputs into a flat form, and narrows that form to what a game's state allows."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, get_args, get_origin

from domain.core import limits
from domain.core.play.inputs import Ask, InputField, Inputs, get_input_fields
from domain.core.play.offers import LABEL_LENGTH, Input, InputOption
from domain.core.text.wording import capitalise, clip, unslugify

Values = dict[Any, str] | Sequence[Any]
"""The values that an input may take. A dict gives each value its label."""


class Only(NamedTuple):
    """Narrows an input in one offer. Whatever is not given here stays as it was declared."""

    values: Values | None = None
    """The values that are on offer. If this is empty, the input is left out of the form."""
    label: str | None = None
    default: str | int | None = None
    required: bool = False
    warning: Callable[[Any], str | None] | None = None
    """A function that takes one of the values and returns its warning, if it has one."""


class Fixed(NamedTuple):
    """Settles an input in one offer. The value goes into the offer's body, and the input is left out of the form."""

    value: object


Narrowing = Only | Fixed | Values | bool
"""How an offer treats one input. Values alone are short for `Only(values)`. False leaves the input out of the form,
and True leaves it as it was declared."""

_FORMS: dict[type[Inputs], dict[str, Input]] = {}


def get_form(inputs: type[Inputs]) -> Mapping[str, Input]:
    """Returns the fields of the whole form for these inputs, by name and in the order in which they are shown."""
    if inputs not in _FORMS:
        _FORMS[inputs] = _build_form(inputs)
    return _FORMS[inputs]


def narrow_form(inputs: type[Inputs], narrowings: Mapping[str, Narrowing]) -> tuple[dict[str, Any], tuple[Input, ...]]:
    """Returns the settled body and the remaining form of one offer.

    An offer cannot invent an input, which raises `KeyError`, or allow a value that was not declared, which raises
    `ValueError`.
    """
    body = {}
    form = dict(get_form(inputs))
    for name, narrowing in narrowings.items():
        if name not in form and name not in get_input_fields(inputs):
            raise KeyError(f"An offer of {inputs.__name__} narrows `{name}`, which is not one of its inputs.")
        if isinstance(narrowing, Fixed):
            body[name] = narrowing.value
            form.pop(name, None)
            continue
        form_field = _narrow_field(inputs, name, narrowing)
        if form_field is None:
            del form[name]
        else:
            form[name] = form_field
    return body, tuple(form.values())


def flatten_input(declared: InputField, prefix: str = "") -> Iterator[Input]:
    """Yields the form fields for one declared input. A nested input has several, with dotted names."""
    name = prefix + declared.name
    if declared.is_nested and declared.is_list:
        # A form asks only for each item's required part, as in `members.character`. Each value makes one item.
        part = next(part for part in get_input_fields(declared.shape).values() if part.is_required)
        list_of_parts = replace(declared, shape=part.shape, ask=replace(declared.ask, span=part.ask.span))
        yield _build_field(f"{name}.{part.name}", list_of_parts)
    elif declared.is_nested:
        for part in get_input_fields(declared.shape).values():
            yield from flatten_input(part, prefix=f"{name}.")
    elif get_origin(declared.shape) is Mapping:
        # The body takes any key, but a flat form can only offer the suggested ones.
        number = replace(declared, shape=int, ask=Ask(span=declared.ask.span))
        for key in declared.ask.suggests:
            yield _build_field(f"{name}.{key}", number)
    elif prefix:
        # The enclosing input may be optional as a whole, and a form's starting values must not bring it into being.
        yield _build_field(name, replace(declared, default=None))
    else:
        yield _build_field(name, declared)


def _build_form(inputs: type[Inputs]) -> dict[str, Input]:
    """Builds the whole form, with the input that the path names first and those in `form_order` next."""
    offered = {name: declared for name, declared in get_input_fields(inputs).items() if declared.ask.offered}
    names = [name for name, declared in offered.items() if declared.ask.in_path]
    names.extend(inputs.form_order)
    names.extend(offered)

    form = {}
    for name in dict.fromkeys(names):
        for form_field in flatten_input(offered[name]):
            is_advanced = name in inputs.advanced or form_field.name in inputs.advanced
            form[form_field.name] = replace(form_field, advanced=is_advanced)
    return form


def _build_field(name: str, declared: InputField) -> Input:
    """Builds the form field for an input that is not nested."""
    ask = declared.ask
    form_field = Input(
        name=name,
        label=_choose_label(name, ask),
        type="text",
        required=declared.is_required,
        default=_choose_starting_value(declared),
        multiple=declared.is_list and ask.reads_as != "lines",
    )
    options = _list_declared_options(declared)
    if options:
        return replace(form_field, type="choice", options=options)
    if ask.span:
        return replace(form_field, type="integer", min=ask.span[0], max=ask.span[-1])
    if declared.shape is bool:
        return replace(form_field, type="boolean")
    is_long = ask.length is not None and ask.length > limits.NAME
    return replace(form_field, max_length=ask.length, multiline=is_long or ask.reads_as == "lines")


def _choose_label(name: str, ask: Ask) -> str:
    """Returns the input's own label, or else makes one from its name and its description."""
    if ask.label:
        return ask.label
    name_in_words = capitalise(name.replace(".", " ").replace("_", " "))
    if ask.about:
        return f"{name_in_words}. {ask.about}"
    return name_in_words


def _choose_starting_value(declared: InputField) -> Any:
    """Returns the input's default, or its suggested value if it has no default to show."""
    if declared.is_required or declared.default in (None, ()):
        return declared.ask.suggests
    return declared.default


def _list_declared_options(declared: InputField) -> tuple[InputOption, ...]:
    """Returns an option for each labelled value or each value of a `Literal`. Other inputs have no options."""
    if declared.ask.labels:
        return tuple(InputOption(value=value, label=label) for value, label in declared.ask.labels.items())
    return tuple(InputOption(value=slug, label=unslugify(slug).capitalize()) for slug in get_args(declared.shape))


def _narrow_field(inputs: type, name: str, narrowing: Only | Values | bool) -> Input | None:
    """Returns one form field as an offer shows it, or None if the offer leaves it out."""
    if isinstance(narrowing, bool):
        return get_form(inputs)[name] if narrowing else None
    if not isinstance(narrowing, Only):
        narrowing = Only(narrowing)

    values = narrowing.values
    if values is None or isinstance(values, range):
        return _build_field_with_span(inputs, name, values, narrowing.label, narrowing.default, narrowing.required)
    if not values:
        return None

    labels: Mapping[str | int, str | None] = values if isinstance(values, dict) else dict.fromkeys(values)
    warnings: tuple[str | None, ...] = (None,) * len(labels)
    if narrowing.warning:
        warnings = tuple(map(narrowing.warning, labels))
    return _build_field_with_options(
        inputs, name, tuple(labels.items()), warnings, narrowing.label, narrowing.default, narrowing.required
    )


# The next two functions are cached, because `next` names the same few people in nearly every action and in every
# answer. That is why they take the parts of an `Only` as separate, hashable arguments.


@lru_cache(maxsize=1024)
def _build_field_with_span(
    inputs: type, name: str, span: range | None, label: str | None, default: str | int | None, required: bool
) -> Input:
    """Builds a form field that keeps its declared type. If there is a span, it sets the least and greatest value."""
    form_field = _override(get_form(inputs)[name], label, default, required)
    if not span:
        return form_field
    _require_declared(inputs, form_field, span)
    return replace(form_field, min=span[0], max=span[-1])


@lru_cache(maxsize=4096)
def _build_field_with_options(
    inputs: type,
    name: str,
    values_and_labels: tuple[tuple[str | int, str | None], ...],
    warnings: tuple[str | None, ...],
    label: str | None,
    default: str | int | None,
    required: bool,
) -> Input:
    """Builds a form field that is a choice between these values, whatever its declared type is."""
    form_field = _override(get_form(inputs)[name], label, default, required)
    _require_declared(inputs, form_field, [value for value, _ in values_and_labels])
    declared_labels = {option.value: option.label for option in form_field.options or ()}
    options = []
    for (value, value_label), warning in zip(values_and_labels, warnings, strict=True):
        if not value_label:
            value_label = declared_labels.get(value, str(value))
        options.append(InputOption(value=value, label=clip(value_label, LABEL_LENGTH), warning=warning))
    return replace(
        form_field, type="choice", options=tuple(options), min=None, max=None, max_length=None, multiline=False
    )


def _override(form_field: Input, label: str | None, default: str | int | None, required: bool) -> Input:
    """Returns the form field with whichever of these three settings an offer gives."""
    if label:
        form_field = replace(form_field, label=label)
    if default is not None:
        form_field = replace(form_field, default=default)
    if required:
        form_field = replace(form_field, required=True)
    return form_field


def _require_declared(inputs: type, form_field: Input, values: Iterable[str | int]) -> None:
    """Raises `ValueError` if an offer holds a value that the move's body would refuse."""
    if form_field.type == "text":
        return
    allowed: Container[str | int]
    if form_field.options:
        allowed = {option.value for option in form_field.options}
    else:
        allowed = range(form_field.min or 0, (form_field.max or 0) + 1)
    if not all(value in allowed for value in values):
        raise ValueError(f"{inputs.__name__} offers a value for {form_field.name} that it does not take")

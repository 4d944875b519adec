"""Turns the flat inputs of the short way into the body that a move's own route would take."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from domain.core.errors import Fault, InvalidRequest
from domain.core.play.offers import Input, InputOption
from domain.core.text.wording import clip, fold_text, format_list, join_sentences, normalise_name
from schemas.requests.faults import make_fault, make_invalid_error

FIELDS_BESIDE_INPUTS = ("note", "about", "dice")
"""The short way takes these fields of a move beside `inputs`, and not in it."""


def build_body(
    inputs: Sequence[Input], values: Mapping[str, object], settled: Mapping[str, object], *, keeps_nulls: bool
) -> dict[str, Any]:
    """Adds the values of a form's inputs to a copy of the body that an offer has settled.

    Only the inputs' names are taken, so a caller cannot set anything else in the body. Models send null for what they
    mean to leave out, so a null is dropped, unless `keeps_nulls` is set and its input is not nested.
    """
    form = {form_field.name: form_field for form_field in inputs}
    _refuse_unknown_inputs(form, values)
    _require_inputs(form, values)

    body = deepcopy(dict(settled))
    for name, sent in values.items():
        if sent is not None:
            _set_value(body, form[name], _read_value(form[name], sent))
        elif keeps_nulls and "." not in name:
            body[name] = None
    return body


def _refuse_unknown_inputs(form: Mapping[str, Input], values: Mapping[str, object]) -> None:
    """Refuses values that the form does not ask for. It names every one, and then the form's inputs once."""
    faults = [_make_unknown_input_fault(name) for name in values if name not in form]
    if not faults:
        return
    advice = "It takes none."
    if form:
        advice = f"Its inputs are {format_list(form)}."
    listed_faults = make_invalid_error(faults).faults
    detail = join_sentences(*[fault.detail for fault in listed_faults], advice)
    raise InvalidRequest("invalid-request", detail, listed_faults)


def _make_unknown_input_fault(name: str) -> Fault:
    detail = "is not an input of this action"
    if name in FIELDS_BESIDE_INPUTS:
        detail += f". Send “{name}” beside “inputs”, not in it"
    return make_fault(("inputs", name), detail)


def _require_inputs(form: Mapping[str, Input], values: Mapping[str, object]) -> None:
    """Refuses values that lack any required input, and names every one that is missing."""
    faults = []
    for form_field in form.values():
        if form_field.required and values.get(form_field.name) is None:
            faults.append(_make_input_fault(form_field, "is required"))
    if faults:
        raise make_invalid_error(faults)


def _set_value(body: dict[str, Any], form_field: Input, value: Any) -> None:
    """Puts a value where its input's dotted name says, and makes any objects on the way."""
    steps = form_field.name.split(".")
    key = steps.pop()
    if steps and form_field.multiple:
        # For `members.character`, each value makes one member.
        value = [{key: item} for item in value]
        key = steps.pop()
    parent = body
    for step in steps:
        parent = parent.setdefault(step, {})
    parent[key] = value


def _read_value(form_field: Input, sent: object) -> object:
    """Reads what was sent for one input. Where it takes a list, a single value stands for a list of one."""
    if not form_field.multiple:
        return _read_item(form_field, sent)
    if isinstance(sent, list):
        return [_read_item(form_field, item) for item in sent]
    return [_read_item(form_field, sent)]


def _read_item(form_field: Input, sent: object) -> object:
    """Returns the value of the option that was meant. If the input is not a choice, it returns what was sent."""
    if form_field.options is None:
        return sent
    options = _find_options(form_field.options, sent)
    if not options:
        raise make_invalid_error([_make_input_fault(form_field, "is not on offer. Send")])
    if len(options) > 1:
        raise make_invalid_error([_make_input_fault(form_field, "fits more than one option. Send the value")])
    return options[0].value


def _find_options(options: Sequence[InputOption], sent: object) -> list[InputOption]:
    """Finds the options that fit best. It tries their values, then their labels, and then looser forms of both."""
    if isinstance(sent, bool):
        # Python would take true for the option whose value is 1.
        return []
    by_value = [option for option in options if option.value in (sent, normalise_name(sent))]
    if by_value or not isinstance(sent, str):
        return by_value

    by_label = [option for option in options if option.label == sent]
    if by_label:
        return by_label

    text = fold_text(sent.strip())
    by_folded_label = [option for option in options if fold_text(option.label) == text]
    if by_folded_label:
        return by_folded_label
    return [option for option in options if text in (fold_text(_remove_parenthesis(option.label)), str(option.value))]


def _remove_parenthesis(label: str) -> str:
    """Shortens a label such as "Vey (stress 2)" to "Vey"."""
    name = label.rpartition(" (")[0]
    if name:
        return name
    return label


def _make_input_fault(form_field: Input, problem: str) -> Fault:
    """Makes a fault that states the problem with an input, and then says what the input takes."""
    return make_fault(("inputs", form_field.name), f"{problem}: {_describe_accepted_values(form_field)}")


def _describe_accepted_values(form_field: Input) -> str:
    if form_field.options:
        names = [_describe_option(option) for option in form_field.options]
        choices = clip(format_list(names, "or"), 1500)
        if form_field.multiple:
            return f"a list out of {choices}"
        return f"one of {choices}"
    if form_field.type == "integer":
        return f"“{form_field.label}”, as a whole number from {form_field.min} to {form_field.max}"
    return f"“{form_field.label}”, as {form_field.type}"


def _describe_option(option: InputOption) -> str:
    """Gives an option's value, with its label if that says any more."""
    if normalise_name(option.label) == option.value:
        return str(option.value)
    return f"{option.value} “{option.label}”"

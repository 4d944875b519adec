"""Reading flat inputs into a request's body."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from domain.core.errors import Fault, Malformed
from domain.core.offers import Input, InputOption
from domain.core.wording import canonical, clip, folded, listed
from schemas.jsontext import fault_at, invalid

_BESIDE_THE_INPUTS = ("note", "about", "dice")


def body_from(
    inputs: Sequence[Input], values: Mapping[str, Any], given: Mapping[str, Any], *, keeps_nulls: bool
) -> dict[str, Any]:
    """It takes only the inputs' names, so nothing else in an action's body can be set."""
    known = {each.name: each for each in inputs}
    if faults := list(_faults(known, values)):
        raise invalid(faults)
    body = deepcopy(dict(given))
    for name, sent in values.items():
        # Models send null for what they mean to leave out.
        if sent is None:
            body |= {name: None} if keeps_nulls and "." not in name else {}
            continue
        field, (*parents, leaf) = known[name], name.split(".")
        value = _read(field, sent)
        if parents and field.multiple:
            leaf, value = parents.pop(), [{leaf: each} for each in value]
        holder = body
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[leaf] = value
    return body


def _faults(known: Mapping[str, Input], values: Mapping[str, Any]) -> Iterator[Fault]:
    for name in values:
        if name not in known:
            takes = f"Its inputs are {listed(known)}" if known else "It takes none"
            beside = f" Send “{name}” beside “inputs”, not in it." if name in _BESIDE_THE_INPUTS else ""
            yield fault_at(("inputs", name), f"is not an input of this action.{beside} {takes}")
            return
    for field in known.values():
        if field.required and values.get(field.name) is None:
            yield fault_at(("inputs", field.name), f"is required: {_wanted(field)}")


def _wanted(field: Input) -> str:
    if field.options:
        named = (
            str(each.value) if canonical(each.label) == each.value else f"{each.value} “{each.label}”"
            for each in field.options
        )
        return f"{'a list out of' if field.multiple else 'one of'} {clip(listed(named, 'or'), 1500)}"
    span = f" from {field.min} to {field.max}" if field.type == "integer" else ""
    return f"“{field.label}”, as {'a whole number' if span else field.type}{span}"


def _read(field: Input, sent: Any) -> Any:
    values = sent if isinstance(sent, list) and field.multiple else [sent]
    picked = [_pick(field, each) for each in values] if field.options is not None else values
    return picked if field.multiple else picked[0]


def _pick(field: Input, sent: Any) -> str | int:
    options: Sequence[InputOption] = field.options or ()
    typed = folded(sent.strip()) if isinstance(sent, str) else None
    for matching in (
        [each for each in options if not isinstance(sent, bool) and each.value in (sent, canonical(sent))],
        [each for each in options if sent == each.label],
        [each for each in options if typed == folded(each.label)],
        [each for each in options if typed in (folded(each.label.rpartition(" (")[0] or each.label), str(each.value))],
    ):
        if len(matching) == 1:
            return matching[0].value
        if matching:
            raise _wrong(field, "fits more than one option. Send the value")
    raise _wrong(field, "is not on offer. Send")


def _wrong(field: Input, why: str) -> Malformed:
    return invalid([fault_at(("inputs", field.name), f"{why}: {_wanted(field)}")])

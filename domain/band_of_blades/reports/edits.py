"""Describes the fields that an edit has changed, such as `Threat 1 → 2.`"""

from collections.abc import Iterable, Mapping
from dataclasses import fields

from domain.band_of_blades.legion.private import PRIVATE_FIELDS
from domain.band_of_blades.legion.soldier import Soldier, Specialist
from domain.band_of_blades.reports.changes import FIELDS_DESCRIBED_AS_MARKS
from domain.core.text.wording import capitalise, clip, join_sentences

_NAMED_FIRST = ("name", "threat", "scale", "stress_boxes", "trauma_boxes", "assisted_by", "playbook", "specialist")
_NOT_NAMED = ("actions", *FIELDS_DESCRIBED_AS_MARKS, *PRIVATE_FIELDS)


def describe_sheet_edit(old: Soldier, new: Soldier) -> str:
    """Describes every field of a sheet that has changed, except the private ones and those described as marks.

    The fields come from `Soldier` itself, so a new one is described without being listed.
    """
    names = list(_NAMED_FIRST)
    for field in fields(Soldier):
        if field.name not in _NAMED_FIRST and field.name not in _NOT_NAMED:
            names.append(field.name)
    ratings = {action: (old.get_rating(action), rating) for action, rating in new.actions.items()}
    return join_sentences(describe_edited_fields(old, new, names), _describe_values(ratings))


def describe_edited_fields(old: object, new: object, names: Iterable[str]) -> str | None:
    """Describes those of these fields that differ between two dataclasses, or returns None if none does."""
    return _describe_values({name: (getattr(old, name), getattr(new, name)) for name in names})


def _describe_values(old_and_new: Mapping[str, tuple[object, object]]) -> str | None:
    parts = []
    for name, (old_value, new_value) in old_and_new.items():
        if old_value != new_value:
            parts.append(f"{name.replace('_', ' ')} {_format_value(old_value)} → {_format_value(new_value)}")
    if not parts:
        return None
    return f"{capitalise(', '.join(parts))}."


def _format_value(value: object) -> str:
    if isinstance(value, str):
        return f"“{clip(value, 60)}”"
    if isinstance(value, Specialist):
        return f"{value.action} {value.rating} ({value.used} used)"
    if isinstance(value, dict):
        value = tuple(f"{key} {item}" for key, item in value.items())
    if isinstance(value, tuple):
        items = "/".join(str(item) for item in value)
        if not items:
            return "none"
        return clip(items, 200)
    return str(value).lower()

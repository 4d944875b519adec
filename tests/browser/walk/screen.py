"""What one tab shows, as `screen.js` reads it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

READER = Path(__file__).with_name("screen.js").read_text()
FORMS = ".composer, form:not(.composer *)"
MARKER = re.compile(r"mk\d{4}x")


def markers_in(*things):
    """Returns the markers in any strings, lists or dictionaries."""
    return set(MARKER.findall(json.dumps(things)))


@dataclass
class Field:
    name: str
    kind: str
    value: str | bool | list
    is_invalid: bool
    options: list | None = None


@dataclass
class Form:
    """The narration box, with the controls beside it, counts as a form whose zone is `composer`."""

    place: int
    zone: str
    title: str
    is_seen: bool
    is_in_reach: bool
    is_changed: bool
    fields: list

    @property
    def values(self):
        return {field.name: field.value for field in self.fields}

    @property
    def markers(self):
        return markers_in(self.values)


@dataclass
class Button:
    """If it belongs to something that is out of the story, `outtake` and `seq` are that thing's text and entry."""

    zone: str
    label: str
    nth: int
    is_fold: bool
    is_submit: bool
    outtake: str
    seq: int


@dataclass
class Screen:
    forms: list
    buttons: list
    drafts: list
    waiting: list
    dialog: str | None
    is_busy: bool
    has_unanswered: bool
    is_audience_unfolded: bool
    is_drawn: bool
    text: str

    def form_in(self, zone):
        """Returns the topmost form in that zone, or None."""
        return next((form for form in reversed(self.forms) if form.zone == zone), None)

    def asks(self, words):
        return words in (self.dialog or "")

    @property
    def open_form(self):
        return self.form_in("dialog") or self.form_in("menu")


def read_screen(page):
    shown = json.loads(page.evaluate(READER))
    for form in shown["forms"]:
        form["fields"] = [Field(**field) for field in form["fields"]]
    shown["forms"] = [Form(**form) for form in shown["forms"] if form["is_seen"]]
    shown["buttons"] = [Button(**button) for button in shown["buttons"]]
    return Screen(**shown)

"""This lists what a person might do next."""

import re
from dataclasses import dataclass
from functools import partial

from tests.browser.walk import acts
from tests.browser.walk.places import EDIT_FORM
from tests.browser.walk.relay import Outage

# These would end the walk, leave the game, or change who sits at the table.
AVOIDED = re.compile(
    r"Erase this game|Erase all|Revoke|Download|Invite|Share the|Open my seat|Change (?!the )|Leave|End the|Copy"
    r"|Skip to|Done$"
)
NAMED = {
    "Back": "back",
    "Undo": "undo",
    "Redo": "redo",
    "Put it back": "put it back",
    "Play it again": "play it again",
    "Cancel": "cancel",
    "Send again": "send again",
    "Open": "open a draft",
    "Discard": "discard",
    "Keep my changes": "keep my changes",
    "Discard my changes": "discard my changes",
    "Discard it": "discard my changes",
    "Write it again": "write it again",
    "Put it up again": "write it again",
} | dict.fromkeys(acts.NOTE_BUTTONS, "note")
# The shortest limit on a text is 40 characters, and a marker adds 8.
LONGEST_TEXT = 32
WRITING = re.compile(r"Add |Answer it|History|Count the")


@dataclass
class Step:
    kind: str
    words: str
    take: object


def list_steps(walk):
    return [*field_steps(walk), *button_steps(walk), *browser_steps(walk), *network_steps(walk)]


def field_steps(walk):
    for form in walk.tab.screen.forms:
        for field in form.fields:
            if form.is_in_reach and not field.name.startswith("house_rules"):
                yield from steps_in(walk, form, field)


def steps_in(walk, form, field):
    where = f"{field.name} in “{form.title or form.zone}”"
    if field.kind == "text":
        kind = "narrate" if form.zone == "composer" else "type"
        if len(field.value) < LONGEST_TEXT:
            yield Step("complete" if field.is_invalid else kind, where, partial(acts.type_marker, walk, form, field))
        if field.value:
            yield Step("clear", where, partial(acts.enter, walk, form, field, ""))
        return
    for value in other_values(field):
        yield Step(kind_of_field(field), f"{where} to {value!r}", partial(acts.enter, walk, form, field, value))


def other_values(field):
    if field.kind == "tick":
        return [not field.value]
    if field.kind == "set":
        return [sorted(set(field.value) ^ {option}) for option in field.options]
    return [option for option in field.options if option != field.value]


def kind_of_field(field):
    if field.is_invalid:
        return "complete"
    if field.name == "secret":
        return "mark secret"
    if field.name in ("about", "to"):
        return "file or address"
    return "tick" if field.kind in ("tick", "set") else "select"


def button_steps(walk):
    screen = walk.tab.screen
    for button in screen.buttons:
        kind = kind_of_button(button, screen)
        if kind:
            act = acts.BY_KIND.get(kind, acts.press)
            yield Step(kind, f"“{button.label}” ({button.zone}, {button.nth + 1})", partial(act, walk, button))
    if screen.open_form:
        yield Step("escape", f"“{screen.open_form.title}”", partial(walk.tab.escape, screen.open_form))


def kind_of_button(button, screen):
    if AVOIDED.match(button.label) or (button.is_fold and button.zone != "sheet"):
        return None
    if button.zone == "dialog" and button.label != "Back" and is_question(screen):
        return "confirm"
    if button.is_submit:
        return "submit"
    if NAMED.get(button.label) == "note" and not screen.form_in("composer").markers:
        return None
    if button.label in NAMED:
        return NAMED[button.label]
    if button.zone == "menu":
        return "move"
    if button.zone == "nav":
        return "turn"
    if EDIT_FORM.match(button.label):
        return "edit"
    return "write" if WRITING.match(button.label) else "press"


def is_question(screen):
    form = screen.form_in("dialog")
    return form.title == "Erase for good?" or not form.fields


def browser_steps(walk):
    seat = walk.tab.seat
    yield Step("reload", "", partial(acts.reload, walk))
    yield Step("spectate", "", partial(acts.spectate, walk))
    if len(seat.tabs) == 1:
        yield Step("second tab", "", partial(acts.open_tab, walk))
    else:
        yield Step("close a tab", "", partial(acts.close_tab, walk))
    for tab in walk.tabs:
        if tab is not walk.tab and tab.seat.role != "spectator":
            yield Step("change places", f"to {tab}", partial(acts.go_to, walk, tab))


def network_steps(walk):
    relay = walk.tab.seat.relay
    if any(seat.relay.outage for seat in walk.seats):
        yield Step("reconnect", "", partial(acts.reconnect, walk))
        return
    for kind, commands_land in (("lose requests", False), ("lose answers", True)):
        for words, is_cut in (("with the stream cut", True), ("with the stream up", False)):
            yield Step(kind, words, partial(relay.begin_outage, Outage(commands_land, is_cut)))

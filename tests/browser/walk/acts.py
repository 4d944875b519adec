"""Each act does one thing in the browser, and tells the three invariants what the person meant by it."""

from dataclasses import replace

from tests.browser.walk.bodies import Press
from tests.browser.walk.screen import markers_in

OPEN_QUESTION = "in the open?"


def type_marker(walk, form, field):
    """Types on after what is there. A dice expression holds words only in its comment."""
    marker = walk.places.make_marker(walk.tab.seat)
    walk.overwrites.note_beginning([marker])
    start = field.value
    if field.name == "expression" and not start:
        start = "2d6 #"
    walk.history[-1] += f": {marker}"
    walk.tab.enter(form, field, f"{start} {marker}".strip())


def enter(walk, form, field, value):
    governed = form.markers
    menu = walk.tab.screen.form_in("menu")
    if form.zone == "composer" and menu:
        governed |= menu.markers
    if field.kind == "text":
        walk.places.discard(markers_in(field.value))
    if field.name == "secret" and not value:
        walk.secrecy.untick(governed)
    if field.name == "about":
        walk.secrecy.unfile(governed, set(field.value) - set(value))
    walk.tab.enter(form, field, value)


def press(walk, button):
    screen = walk.tab.screen
    shown = Press(button.label)
    if button.is_submit:
        shown.form = screen.form_in(button.zone).values
        walk.overwrites.note_press(markers_in(shown.form), not (screen.is_busy or walk.tab.seat.relay.outage))
    if button.zone == "menu" or button.label in ("Keep as a note", "Whisper it", "Make it a chapter"):
        shown.composer = screen.form_in("composer").values
    send(walk, button, shown)


def confirm(walk, button):
    """A question stands between a press and its command. A move that is played in the open leaves the narration."""
    shown = walk.tab.last_press
    if OPEN_QUESTION in walk.tab.screen.dialog:
        shown = replace(shown, composer={"note": "", "secret": False})
        walk.secrecy.untick(markers_in(shown.form))
    send(walk, button, shown)


def send(walk, button, shown):
    presses = walk.bodies[walk.tab.seat].presses
    if walk.tab.screen.dialog and walk.tab.last_press in presses and not walk.tab.screen.form_in("dialog").fields:
        presses.remove(walk.tab.last_press)
    presses.append(shown)
    walk.tab.last_press = shown
    walk.tab.press(button)


def click(walk, button):
    """Presses a button that must not make up a command."""
    walk.tab.press(button)


def discard(walk, button):
    walk.tab.press(button)
    walk.tab.page.locator("dialog[open] button.primary").click()
    walk.places.discard(markers_in(button.beside))


def discard_changes(walk, button):
    walk.tab.press(button)
    walk.places.discard(walk.tab.screen.form_in(button.zone).markers)


def keep_changes(walk, button):
    walk.tab.press(button)
    walk.overwrites.note_beginning(walk.tab.screen.form_in(button.zone).markers)


def play_again(walk, button):
    walk.tab.press(button)
    walk.places.copy(markers_in(button.beside))
    walk.overwrites.note_beginning(markers_in(button.beside))


def let_the_page_load(seat):
    """Commands are still lost, but the page and its reads get through."""
    if seat.relay.outage:
        seat.relay.outage.is_cut = False


def reload(walk):
    let_the_page_load(walk.tab.seat)
    walk.tab.reload()


def open_tab(walk):
    let_the_page_load(walk.tab.seat)
    go_to(walk, walk.tab.seat.open_tab())


def close_tab(walk):
    seat = walk.tab.seat
    walk.tab.close()
    go_to(walk, seat.tabs[0])


def go_to(walk, tab):
    walk.tab = tab
    tab.page.bring_to_front()


def spectate(walk):
    """The spectator turns to another page, which has reads of its own."""
    (tab,) = walk.seats[-1].tabs
    tab.press(walk.random.choice([button for button in tab.screen.buttons if button.zone == "nav"]))


def reconnect(walk):
    for seat in walk.seats:
        seat.relay.outage = None


BY_KIND = {
    "confirm": confirm,
    "discard": discard,
    "discard my changes": discard_changes,
    "play it again": play_again,
    "back": click,
    "turn": click,
    "cancel": click,
    "send again": click,
    "open a draft": click,
    "keep my changes": keep_changes,
}

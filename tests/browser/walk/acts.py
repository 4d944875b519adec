"""Each act does one thing in the browser, and tells the three invariants what the person meant by it."""

from dataclasses import replace

from tests.browser.walk.bodies import Press
from tests.browser.walk.places import NOT_OPEN
from tests.browser.walk.screen import markers_in

NOTE_BUTTONS = ("Keep as a note", "Whisper it", "Make it a chapter")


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
    if button.is_submit and screen.asks("also told after the roll"):
        walk.places.told_twice |= markers_in(shown.form)
    if button.zone == "menu" or button.label in NOTE_BUTTONS:
        shown.composer = screen.form_in("composer").values
    walk.tab.press(button)
    expect_command(walk, shown)


def confirm(walk, button):
    """A question stands between a press and its command. A move that is played in the open leaves the narration."""
    screen = walk.tab.screen
    shown = walk.tab.last_press
    walk.tab.press(button)
    if screen.asks("Discard these words?"):
        walk.places.discard(markers_in(screen.dialog))
    elif screen.asks(NOT_OPEN):
        walk.places.begin_copying(set())
    elif screen.asks("Erase for good?"):
        expect_command(walk, Press(button.label))
    elif screen.asks("Play it in the open?"):
        expect_command(walk, replace(shown, composer=shown.composer | {"note": "", "secret": False}))
    else:
        expect_command(walk, shown)


def expect_command(walk, shown):
    walk.bodies[walk.tab.seat].presses.append(shown)
    walk.tab.last_press = shown


def click(walk, button):
    """Presses a button that must not make up a command."""
    walk.tab.press(button)


def discard_changes(walk, button):
    walk.tab.press(button)
    walk.places.discard(walk.tab.screen.form_in(button.zone).markers)


def keep_changes(walk, button):
    screen = walk.tab.screen
    form = screen.form_in(button.zone)
    walk.tab.press(button)
    walk.overwrites.note_beginning(form.markers)
    walk.secrecy.accept_marks(form, screen)


def play_again(walk, button):
    """The words that were sent with the play, and that it still shows, have to be in the copy."""
    walk.tab.press(button)
    shown = markers_in(button.outtake)
    walk.places.begin_copying({name for name in shown if button.seq in walk.places.markers[name].entries})


def write_again(walk, button):
    walk.tab.press(button)
    walk.places.begin_copying(set())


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
    "discard": click,
    "write it again": write_again,
    "discard my changes": discard_changes,
    "play it again": play_again,
    "back": click,
    "turn": click,
    "cancel": click,
    "send again": click,
    "open a draft": click,
    "keep my changes": keep_changes,
}

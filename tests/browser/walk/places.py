"""The first invariant: every marker that was not discarded on purpose is in exactly one place."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from tests.browser.walk.screen import markers_in

EDIT_FORM = re.compile(r"Edit|Rewrite|Reword|Rename|File it|Change|Set the|Correct")
NOT_OPEN = "That is not open now"


@dataclass
class Marker:
    """`copies` is how many places it should be in. Only discarding it and playing it again change that."""

    author: object
    copies: int = 1
    entries: set = field(default_factory=set)
    # The page cannot know that a command landed while its answer is being lost.
    is_in_doubt: bool = False
    # A form that opens on the present values shows stored words, and may send them back.
    is_quoted: bool = False


class Places:
    def __init__(self, tally):
        self.tally = tally
        self.markers = {}
        self.due_copies = None
        # A card that answers the book's question is also told as a note, as its form says.
        self.told_twice = set()
        # When a play is put back, the page drops any unchanged copy of its words.
        self.put_back = set()

    def make_marker(self, author):
        name = f"mk{len(self.markers):04}x"
        self.markers[name] = Marker(author)
        return name

    def unsent(self, names):
        """Returns those of the markers that have a copy which the server has not stored."""
        return {name for name in names if self.markers[name].copies > len(self.markers[name].entries)}

    def never_stored(self, names):
        return {name for name in names if not self.markers[name].entries}

    def discard(self, names):
        for name in self.unsent(names):
            self.markers[name].copies -= 1

    def begin_copying(self, due):
        """The present step may copy stored words into a draft, once. It has to copy those that are `due`."""
        self.due_copies = due

    def end_copying(self):
        self.due_copies = None

    def allow_copy(self, name, count):
        marker = self.markers[name]
        is_copied = marker.entries and count == marker.copies + 1
        if is_copied and not marker.is_quoted and not marker.is_in_doubt:
            marker.copies += 1

    def quote(self, names):
        for name in names:
            if self.markers[name].entries:
                self.markers[name].is_quoted = True

    def note_landing(self, attempt):
        self.put_back.add(attempt.answer["entry"]["redoes"])
        for name in markers_in(attempt.body):
            marker = self.markers[name]
            seq = attempt.answer["entry"]["seq"]
            if marker.is_quoted and not self.unsent([name]):
                continue
            marker.entries.add(seq)
            marker.is_in_doubt = not attempt.is_answered
        self.quote(markers_in(attempt.body) & self.told_twice)

    def end_doubt(self, seat):
        for marker in self.markers.values():
            if marker.author is seat:
                marker.is_in_doubt = False

    def find_faults(self, tabs):
        """Each tab is counted alone, since the tabs of one seat show the same drafts."""
        shown = defaultdict(list)
        for tab in tabs:
            for form in tab.screen.forms:
                if EDIT_FORM.match(form.title):
                    self.quote(form.markers | markers_in(form.title))
            for name, places in places_on(tab.screen).items():
                shown[name] = max(shown[name], places, key=len)
        faults = []
        for name, marker in self.markers.items():
            places = ["the story"] * len(marker.entries) + shown[name]
            self.tally.update(f"a marker in {place}" for place in places)
            if marker.entries & self.put_back:
                marker.copies = min(marker.copies, len(places))
            if self.due_copies is not None:
                self.allow_copy(name, len(places))
            if not is_in_its_places(marker, len(places)):
                faults.append(f"{name} should be in {marker.copies} place(s), and is in {places}.")
        if self.due_copies and not any(tab.screen.asks(NOT_OPEN) for tab in tabs):
            faults += [f"{name} was not copied into a draft." for name in self.due_copies if not shown[name]]
        return faults


def is_in_its_places(marker, count):
    if count < marker.copies or len(marker.entries) > marker.copies:
        return False
    return marker.is_quoted or count <= marker.copies + marker.is_in_doubt


def places_on(screen):
    places = defaultdict(list)
    for form in screen.forms:
        for name in form.markers:
            places[name].append(f"a form ({form.zone})")
    for place, items in (("the list of drafts", screen.drafts), ("the waiting list", screen.waiting)):
        for item in items:
            for name in markers_in(item):
                places[name].append(place)
    return places

"""The second invariant: no marker that was marked secret is in another seat's page or answers."""

import re
from dataclasses import dataclass, field

from tests.browser.walk.screen import MARKER, markers_in

READS = ("", "/log?order=desc&limit=20", "/passages?order=desc&limit=20", "/dossier", "/recap", "/journal", "/export")
# A play that is filed under a secret card hides only its narration and these words.
FILED_WITH_A_PLAY = ("question", "expression")
MAY_BE_SECRET = re.compile(r"fortune|oracle|any dice", re.IGNORECASE)


@dataclass
class Secret:
    """Words are secret by a tick, or by the secret cards that they are written on or filed under."""

    is_ticked: bool = False
    cards: set = field(default_factory=set)
    readers: set = field(default_factory=set)

    @property
    def is_kept(self):
        return self.is_ticked or bool(self.cards)


class Secrecy:
    def __init__(self, places, tally):
        self.places = places
        self.tally = tally
        self.secrets = {}
        self.secret_cards = set()

    def secret_of(self, name):
        return self.secrets.setdefault(name, Secret(readers={self.places.markers[name].author.id}))

    def note_screen(self, screen):
        """Marks the new words in each form that says it is secret."""
        for form in screen.forms:
            marks = marks_on(form, screen)
            for name, value in form.values.items():
                for marker in self.places.never_stored(markers_in(value)):
                    if marks.get("secret"):
                        self.secret_of(marker).is_ticked = True
                    if form.zone != "menu" or name in FILED_WITH_A_PLAY:
                        self.secret_of(marker).cards.update(self.secret_cards & set(marks.get("about", [])))
            for marker in self.places.unsent(form.markers):
                self.secret_of(marker).readers.update(marks.get("to", []))

    def unmarked_secrets(self, form, screen):
        """Returns the unsent secrets in a form that could say that it is secret, and does not."""
        marks = marks_on(form, screen)
        if marks.get("secret") or self.secret_cards & set(marks.get("about", [])):
            return set()
        return {name for name in self.places.unsent(form.markers) if self.secret_of(name).is_kept}

    def find_lost_marks(self, screen):
        """A draft comes back with its secrecy. If that cannot be, its form has to ask."""
        return [
            f"The secret {name} is in “{form.title}”, which is not marked secret."
            for form in screen.forms
            for name in sorted(self.unmarked_secrets(form, screen))
            if not (form.is_changed or screen.form_in("composer").is_changed)
        ]

    def accept_marks(self, form, screen):
        """The author has been asked, and keeps the form as it stands, even if it has lost a secret card."""
        self.release(self.unmarked_secrets(form, screen))
        self.unfile(form.markers, self.secret_cards - set(marks_on(form, screen).get("about", [])))

    def release(self, names):
        for name in names:
            del self.secrets[name]

    def untick(self, names):
        for name in self.places.unsent(names):
            self.secret_of(name).is_ticked = False
            if self.places.markers[name].entries:
                self.release([name])

    def unfile(self, names, cards):
        for name in self.places.unsent(names):
            self.secret_of(name).cards -= cards

    def note_landing(self, attempt):
        """Follows the cards' secrecy. Words on a secret card are secret for as long as it is."""
        entry = attempt.answer["entry"]
        card = (entry["secret"] or entry)["card"]
        if entry["kind"] not in ("add-card", "edit-card") or not card:
            return
        card_id = str(card["id"])
        if card["secret"]:
            self.secret_cards.add(card_id)
            for name in self.places.never_stored(markers_in(attempt.body)):
                self.secret_of(name).is_ticked = False
                self.secret_of(name).cards.add(card_id)
        elif attempt.body.get("secret") is False:
            self.secret_cards.discard(card_id)
            for secret in self.secrets.values():
                secret.cards.discard(card_id)

    def kept_from(self, seat):
        return {name for name, secret in self.secrets.items() if secret.is_kept and seat.id not in secret.readers}

    def find_faults(self, seat, has_game_changed):
        sources = {f"page ({tab})": tab.screen.text for tab in seat.tabs}
        sources["answers and stream"] = seat.relay.take_heard()
        if seat.role == "owner":
            return []
        if has_game_changed:
            for path in READS:
                sources[f"GET {path}"] = seat.game.send("GET", path).text
        kept = self.kept_from(seat)
        if any(self.places.markers[name].entries for name in kept):
            self.tally[f"a stored secret kept from the {seat.role}"] += 1
        faults = []
        for source, text in sources.items():
            found = set(MARKER.findall(text))
            if found:
                self.tally[f"a marker in the {seat.role}'s {source.split()[0]}"] += 1
            faults += [f"The secret {name} is in the {seat.role}'s {source}." for name in sorted(found & kept)]
        return faults


def marks_on(form, screen):
    """Returns the values that say who sees a form's words. The composer speaks for the menu's form too."""
    if form.zone != "menu":
        return form.values
    marks = screen.form_in("composer").values
    if not MAY_BE_SECRET.search(form.title):
        marks["secret"] = False
    return marks

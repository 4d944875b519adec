"""The third invariant: a request's body is what its form showed."""

from dataclasses import dataclass, field

from tests.browser.walk.screen import markers_in

ABSENT = object()


@dataclass
class Press:
    """A button was pressed while its form, and the composer if that goes with it, showed these values."""

    label: str
    form: dict = field(default_factory=dict)
    composer: dict = field(default_factory=dict)


class Bodies:
    """A command may wait behind others, so each is compared with all of its seat's presses that are unaccounted for."""

    def __init__(self, places, tally):
        self.places = places
        self.tally = tally
        self.presses = []
        self.first_tries = {}

    def find_faults(self, attempt):
        if attempt.key in self.first_tries:
            first = self.first_tries[attempt.key]
            if str(first) == str(attempt):
                return []
        self.first_tries[attempt.key] = attempt
        if self.is_told_answer(attempt):
            return []
        complaints = []
        for press in reversed(self.presses):
            differences = list(self.differences(press, attempt))
            if not differences:
                self.presses.remove(press)
                self.tally["a body compared with its form"] += bool(press.form)
                if not press.form:
                    self.places.quote(markers_in(attempt.body) - markers_in(press.composer))
                return []
            complaints.append(f"At “{press.label}”, {'; '.join(differences)}.")
        return [f"No press accounts for {attempt}. {' '.join(complaints)}"]

    def is_told_answer(self, attempt):
        names = markers_in(attempt.body)
        return "follows" in attempt.body and names and names <= self.places.told_twice

    def differences(self, press, attempt):
        shown = press.composer | press.form
        if press.composer and attempt.path == "notes":
            shown["text"] = shown.pop("note")
        unseen = markers_in(attempt.body) - markers_in(shown)
        if not press.form:
            unseen = self.places.unsent(unseen)
        if unseen:
            yield f"{sorted(unseen)} was not shown"
        for name, value in shown.items():
            sent = value_at(attempt.body, name)
            if sent is not ABSENT and plain(sent) != plain(value):
                yield f"{name} showed {value!r}, and {sent!r} was sent"
            if sent is ABSENT and not may_be_left_out(name, value, shown, attempt):
                yield f"{name} showed {value!r}, and was not sent"


def may_be_left_out(name, value, shown, attempt):
    """An edit leaves out what is unchanged. Other forms may send a value under another name, or in the path."""
    if attempt.method in ("PATCH", "PUT"):
        return True
    if name == "to" and not shown.get("secret"):
        return True
    if name == "secret":
        return not value
    return set(plain(value)) <= set(plain(attempt.body)) | set(attempt.path.split("/"))


def value_at(holder, name):
    """Finds a flat name, such as `against.threat`, in a body."""
    for step in name.split("."):
        if isinstance(holder, list):
            holder = [item.get(step) for item in holder]
        elif isinstance(holder, dict) and step in holder:
            holder = holder[step]
        else:
            return ABSENT
    return holder


def plain(value):
    """Returns a value as a sorted list of lines, so that a control's strings can be compared with JSON."""
    if value is None or value is False:
        return []
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return sorted(line for item in value for line in plain(item))
    return sorted(line.strip() for line in str(value).splitlines() if line.strip())

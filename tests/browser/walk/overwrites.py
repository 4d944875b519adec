"""Words that were typed over one value must not replace a later one, unless their author was asked."""

from tests.browser.walk.screen import markers_in


class Overwrites:
    """Time is told by the seq of the latest entry."""

    def __init__(self):
        self.now = 0
        self.begun = {}
        self.pressed = {}
        self.written = {}

    def note_beginning(self, names):
        """The words were typed, or kept with “Keep my changes”, in view of all that has happened so far."""
        for name in names:
            self.begun[name] = self.now

    def note_press(self, names, is_up_to_date):
        """A page that may be behind, or whose command has to wait, cannot be blamed for what it has not seen."""
        for name in names:
            self.pressed[name] = self.now if is_up_to_date else 0

    def find_faults(self, attempt, fresh):
        """Takes a command that has landed, and those of its markers that had not been stored before."""
        seq = attempt.answer["entry"]["seq"]
        self.now = max(self.now, seq)
        if attempt.method not in ("PATCH", "PUT"):
            return []
        faults = []
        for field, value in attempt.body.items():
            if not isinstance(value, dict):
                last_seq, last_value = self.written.get((attempt.path, field), (0, None))
                for name in markers_in(value) & fresh:
                    if self.begun.get(name, seq) < last_seq <= self.pressed.get(name, 0):
                        faults.append(f"{name} replaced {last_value!r}, which was saved later, and nobody was asked.")
                if value != last_value:
                    self.written[attempt.path, field] = (seq, value)
        return faults

"""How the walk picks its next step."""

from tests.browser.walk.steps import list_steps

WEIGHTS = {
    "type": 10,
    "narrate": 6,
    "clear": 0.4,
    "tick": 2,
    "mark secret": 4,
    "file or address": 3,
    "select": 4,
    "complete": 40,
    "submit": 14,
    "confirm": 40,
    "back": 3,
    "escape": 3,
    "note": 5,
    "move": 10,
    "edit": 4,
    "write": 5,
    "press": 1.5,
    "turn": 3,
    "undo": 2,
    "redo": 1,
    "put it back": 1,
    "play it again": 4,
    "open a draft": 5,
    "discard": 1,
    "cancel": 5,
    "send again": 12,
    "keep my changes": 20,
    "discard my changes": 2,
    "write it again": 2,
    "reload": 0.4,
    "second tab": 0.3,
    "close a tab": 0.7,
    "change places": 2,
    "spectate": 0.5,
    "lose requests": 0.5,
    "lose answers": 0.5,
    "reconnect": 0.7,
}
OUTSIDE_THE_FORM = ("move", "edit", "write", "press", "turn", "note", "narrate", "undo")
# While the walk has yet to take the step on the left, it leans towards those that lead to it.
LEADS_TO = {
    "redo": ("undo",),
    "put it back": ("undo",),
    "play it again": ("undo",),
    "cancel": ("lose requests",),
    "send again": ("lose requests",),
    "a command that lost its answer": ("lose answers",),
    "a marker in the waiting list": ("lose requests",),
}


def choose_step(walk):
    """Picks a kind of step by its weight, and then one step of that kind."""
    by_kind = {}
    for step in list_steps(walk):
        by_kind.setdefault(step.kind, []).append(step)
    weights = [WEIGHTS[kind] * novelty(kind, walk.tally) * timeliness(kind, walk.tab) for kind in by_kind]
    (kind,) = walk.random.choices(list(by_kind), weights)
    steps = by_kind[kind]
    # Drafts are restored, and edits collide, only when people come back to the same forms.
    familiar = [step for step in steps if step.words in walk.visited]
    if familiar and kind in ("move", "edit", "write") and walk.random.random() < 0.4:
        steps = familiar
    step = walk.random.choice(steps)
    walk.visited.add(step.words)
    return step


def novelty(kind, tally):
    if not tally[kind]:
        return 6
    if any(kind in leads and not tally[goal] for goal, leads in LEADS_TO.items()):
        return 4
    return 1


def timeliness(kind, tab):
    """The walk tends to finish the form that it has opened, and to do something about a command that waits."""
    screen = tab.screen
    if screen.is_busy and kind in ("reload", "second tab", "reconnect"):
        return 10
    if screen.open_form and kind in OUTSIDE_THE_FORM:
        return 0.3
    if screen.open_form and screen.open_form.markers and kind == "type":
        return 0.3
    if screen.open_form and not screen.open_form.markers and kind == "type":
        return 3
    return 1

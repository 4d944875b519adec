"""Holds the journal's ways of saying each action and each outcome, which every move that rolls an action shares."""

from domain.core.play.moves import Phrases

ACTION_ROLL_PHRASES: Phrases = {
    "research": [
        "{Who} went through what was known.",
        "{Who} bent over the old records.",
        "{Who} worked at the riddle.",
    ],
    "rig": [
        "{Who} got out the tools.",
        "{Who} set to work with wire and powder.",
        "{Who} improvised.",
    ],
    "scout": [
        "{Who} slipped ahead.",
        "{Who} went in low and quiet.",
        "{Who} watched from the dark.",
    ],
    "maneuver": [
        "{Who} made a run for it.",
        "{Who} took the hard way across.",
        "{Who} moved fast.",
    ],
    "shoot": [
        "{Who} took aim.",
        "{Who} opened fire.",
        "{Who} waited for a clear shot.",
        "Powder smoke hid {who} for a moment.",
    ],
    "skirmish": [
        "{Who} waded in.",
        "{Who} met them steel to steel.",
        "{Who} held the line.",
        "It came to close work for {who}.",
    ],
    "wreck": [
        "{Who} tried brute force.",
        "{Who} started breaking things.",
        "{Who} chose the loud way.",
    ],
    "consort": [
        "{Who} went looking for a friendly face.",
        "{Who} shared a fire and listened.",
        "{Who} called on old ties.",
    ],
    "discipline": [
        "{Who} gave an order, and meant it.",
        "{Who} stared them down.",
        "{Who} would hear no argument.",
    ],
    "marshal": [
        "{Who} called the squad together.",
        "{Who} took charge of the field.",
        "{Who} gave the signal.",
    ],
    "sway": [
        "{Who} tried talking.",
        "{Who} made the case.",
        "{Who} found some honeyed words.",
    ],
    "failure": [
        "It went wrong.",
        "It was not enough.",
        "Nothing came of it but trouble.",
        "The moment slipped away.",
        "The plan did not outlive its first step.",
        "Luck was with the enemy.",
        "It fell apart in their hands.",
    ],
    "mixed": [
        "It worked, at a price.",
        "It was done, though not cleanly.",
        "They got what they wanted, and more than they bargained for.",
        "It was a near thing.",
        "It served, but it would be paid for.",
        "Ground was gained, dearly.",
        "It half went to plan.",
    ],
    "success": [
        "It worked.",
        "It was cleanly done.",
        "For once, nothing went wrong.",
        "The drill paid off.",
        "It went as planned.",
        "Nobody could have done it better.",
    ],
    "critical": [
        "They still tell of it round the fires.",
        "It went better than anyone had dared to hope.",
        "Even the veterans stopped to stare.",
    ],
}

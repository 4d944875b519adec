"""Holds the journal's ways of saying each action and each outcome, which every move that rolls an action shares.

A phrase states only what was declared and what the dice settled. How it was done is for the players to tell.
"""

from domain.core.play.moves import Phrases

ACTION_ROLL_PHRASES: Phrases = {
    "goal": [
        "{Who} had one aim: {said}",
        "The next task fell to {who}: {said}",
        "For {who}, the goal was plain: {said}",
        "Then {who} took this on: {said}",
    ],
    "research": [
        "{Who} looked into the matter.",
        "{Who} tried to work it out.",
    ],
    "rig": [
        "{Who} tried to rig something.",
        "{Who} tried to contrive a way.",
    ],
    "scout": [
        "{Who} went scouting.",
        "It fell to {who} to scout.",
    ],
    "maneuver": [
        "{Who} made a move.",
        "{Who} tried to get into position.",
    ],
    "shoot": [
        "{Who} took a shot.",
        "{Who} took aim.",
    ],
    "skirmish": [
        "{Who} fought at close quarters.",
        "It came to close work for {who}.",
    ],
    "wreck": [
        "{Who} set about wrecking something.",
        "There was something for {who} to wreck.",
    ],
    "consort": [
        "{Who} tried to make common cause.",
        "{Who} tried friendship.",
    ],
    "discipline": [
        "{Who} demanded obedience.",
        "{Who} tried to impose discipline.",
    ],
    "marshal": [
        "{Who} tried to marshal the others.",
        "{Who} took charge.",
    ],
    "sway": [
        "{Who} tried persuasion.",
        "{Who} made the case.",
    ],
    "failure": [
        "It went wrong.",
        "The attempt fell short.",
        "Nothing came of it but trouble.",
        "The attempt failed.",
        "It did not go as planned.",
    ],
    "mixed": [
        "It worked, at a price.",
        "It was done, though not cleanly.",
        "It was a near thing.",
        "It served, but it would be paid for.",
        "It half went to plan.",
    ],
    "success": [
        "The attempt succeeded.",
        "It was cleanly done.",
        "Nothing went wrong.",
        "It went as planned.",
        "It was done, and at no cost.",
    ],
    "critical": [
        "It could not have gone better.",
        "It went better than anyone had dared to hope.",
        "It was done, and more than done.",
    ],
}

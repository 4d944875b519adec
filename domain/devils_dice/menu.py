"""The thirteen moves: what each is called, when to make it, and what each result means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from domain.core.rolls import Outcome


@dataclass(frozen=True)
class Move:
    name: str
    kind: Literal["action", "crisis", "devil"]
    trigger: str
    meanings: Mapping[Outcome, str] = field(default_factory=dict)


def _meanings(failure: str, mixed: str, success: str, more: str) -> dict[Outcome, str]:
    return {"failure": failure, "mixed": mixed, "success": success, "critical": f"{success} {more}"}


MOVES = {
    "face-danger": Move(
        "Face Danger",
        "action",
        "Take a risk, or deal with a threat that won't wait. The catch-all, when no other move fits.",
        _meanings(
            "you flinch at the wrong moment, and it all comes apart.",
            "you pull it off, but not for free.",
            "you pull it off, and the next move is yours.",
            "You even come away with something extra.",
        ),
    ),
    "stake-out": Move(
        "Stake Out",
        "action",
        "Watch a person or a place, size things up, or get ready. It takes time and somewhere safe to sit.",
        _meanings(
            "you read it all wrong, or somebody was watching you.",
            "there's your opening, and it is closing fast.",
            "the waiting pays off, and you have the edge.",
            "You also catch something that nobody was meant to see.",
        ),
    ),
    "change-the-scene": Move(
        "Change the Scene",
        "action",
        "Walk into somewhere strange or unfriendly. Skip the trip: you are already inside.",
        _meanings(
            "the place is nothing like you figured, and the door just shut behind you.",
            "you're in, but something is off.",
            "you're in clean, and the room is yours.",
            "Something useful is lying right where you can reach it.",
        ),
    ),
    "gather-information": Move(
        "Gather Information",
        "action",
        "Dig for clues, toss a room or ask around. Asking one of your contacts adds a die.",
        _meanings(
            "you turn over the wrong stone, and what's under it is bad news for you.",
            "you learn something, and it makes the job messier.",
            "you find a solid lead, and you know where it points.",
            "It also answers a question you hadn't thought to ask.",
        ),
    ),
    "compel": Move(
        "Compel",
        "action",
        "Talk someone round, with charm, threats, a trade or a lie. You need some leverage to try.",
        _meanings(
            "they won't budge, or they name a price that stings.",
            "they'll play along, but they want something for it.",
            "they fold, and give you what you came for.",
            "They throw in a little more than you asked.",
        ),
    ),
    "get-bloody": Move(
        "Get Bloody",
        "action",
        "Fight, with fists, bullets or worse. The foe's rank sets how hard they hit back.",
        _meanings(
            "you swing at air, and now they have you where they want you.",
            "you draw blood, and so do they. The fight goes on.",
            "they go down, and the fight is over.",
            "Word of this will get around, and it will open a door.",
        ),
    ),
    "reflect": Move(
        "Reflect",
        "action",
        "Sit with a drink and your wall of red string, and look for the pattern.",
        _meanings(
            "the string leads somewhere ugly, and someone close to you is tangled in it.",
            "a piece falls into place, and it brings a new complication with it.",
            "a piece falls into place, and it matters.",
            "For a moment you can see the whole picture.",
        ),
    ),
    "sign-a-contract": Move(
        "Sign a Contract",
        "action",
        "Put your name to a job, a mystery or a favour. Signing with one of your contacts adds a die.",
        _meanings(
            "the ink isn't dry and there is already an obstacle in your way.",
            "you're on the job, with a pocket full of questions and nowhere obvious to start.",
            "you feel the old spark, and you know just where to start.",
            "The fine print even runs in your favour.",
        ),
    ),
    "heart-to-heart": Move(
        "Heart to Heart",
        "crisis",
        "Health, soul or gear has hit 0. Turn up at your contact's door, whatever the hour.",
        {
            "failure": "they help you one last time, and then the door closes for good.",
            "mixed": "they help, through gritted teeth.",
            "success": "they take one look at you and help, no questions asked.",
            "critical": "they help, and it turns into the best night you've had in years.",
        },
    ),
    "face-to-face": Move(
        "Face to Face",
        "crisis",
        "Your vices have run dry, you have hit 0 with nobody left to call, or your resonance has overflowed. "
        "It's just you and the mirror.",
        {
            "failure": "the reel runs out. There is nothing more to remember.",
            "mixed": "you scrape yourself off the floor, but the clock is ticking.",
            "success": "you'd rather not know what you did last night, but it worked.",
            "critical": "you look over the edge, and come back with a secret.",
        },
    ),
    "devils-bargain": Move(
        "Devil's Bargain",
        "devil",
        "Take 1 resonance, and the action you just rolled comes out one step better. Once for each roll.",
    ),
    "pay-the-price": Move(
        "Pay the Price",
        "devil",
        "Something goes wrong. Name it, let the Devil pick between two, or roll for it. Then say what it costs.",
    ),
    "ask-the-devil": Move(
        "Ask the Devil",
        "devil",
        "When you can't remember, ask: for a yes or a no, for one of two options, or for a spark of an idea. "
        "Or just decide.",
    ),
}

GUIDANCE = {
    "face-danger": "Use it when there is no time to think, or nothing else on the menu fits. If a lock or a guard "
    "matters, deal with that here before you Change the Scene. In a fight, it can get you out.",
    "stake-out": "For sizing up a mark or a building, when what you want is a weak spot. Never mid-fight. If you are "
    "after facts instead, Gather Information.",
    "change-the-scene": "Only for somewhere new that could bite. Going home, or back to a place that you know, "
    "takes no roll.",
    "gather-information": "For slow legwork, above all when a contract's trail is cold. Spotting a threat in the "
    "moment is Face Danger, and waiting for an opening is Stake Out.",
    "compel": "Don't roll with nothing to offer or to threaten, nor for a deal that they would take anyway. If you "
    "can't tell whether they would listen, Ask the Devil. It can end a fight, if they have cause to stop.",
    "get-bloody": "Rank the foe first. After a mixed success, hit again, run with Face Danger, or talk with Compel.",
    "reflect": "For a quiet hour, when you hold the clues already and can't see how they join.",
    "sign-a-contract": "For any promise that she means to be held to. The game opens with one from her handler.",
    "pay-the-price": "Decide what happens in the story first. If it should show on the sheet, 2 points is the "
    "usual cost.",
    "ask-the-devil": "For whatever is out of her hands. If one answer is plainly the most interesting, take that one.",
}
FOES = {
    "troublesome": "One or two ordinary people, such as a doorman or a beat cop, or a creature no bigger than you.",
    "dangerous": "A crowd, a professional or a real monster: a cell of cultists, a hired killer, a vampire, a witch.",
    "extraordinary": "What you should be running from: a demon, a god from elsewhere, a whole mob, the Devil himself.",
}

TWISTS: dict[Outcome, str] = {
    "failure": "it is even worse than it looks, in a way you never saw coming.",
    "mixed": "something strange walks in and complicates things.",
    "success": "a twist hands you an opening.",
    "critical": "a twist hands you an opening.",
}

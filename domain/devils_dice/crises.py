"""Heart to Heart and Face to Face: what happens when she runs out of something."""

from dataclasses import replace

from domain.devils_dice.character import MENDED_BY, STATS, Mendable, ratings_told
from domain.devils_dice.menu import MOVES
from domain.devils_dice.pending import emptied, require_open
from domain.devils_dice.rolling import report_roll, roll_move
from domain.devils_dice.story import ChoiceKind, OpenChoice, Story
from domain.errors import Refused
from domain.game import Result, Turn
from domain.rolls import Outcome
from domain.wording import listed, sentences

_MENDED_TO: dict[Outcome, int] = {"failure": 3, "mixed": 2, "success": 3, "critical": 3}
_CHOICES: dict[Outcome, ChoiceKind] = {"mixed": "favour", "critical": "night-out"}
_RAISED_TO_AND_CLEARED: dict[Outcome, tuple[int, int]] = {
    "mixed": (1, 2),
    "success": (2, 3),
    "critical": (3, 5),
}


def heart_to_heart(story: Story, turn: Turn, attribute: Mendable | None) -> Result[Story]:
    require_open(story, "heart-to-heart")
    attribute = attribute or emptied(story)[0]
    if attribute not in emptied(story):
        raise Refused("not-due", f"Her {attribute} is not at 0. Name {listed(emptied(story), 'or')}.")
    before, role = story.kassandra, MENDED_BY[attribute]
    story, roll = roll_move(story, "heart-to-heart", turn.dice)
    after = before.rated(attribute, _MENDED_TO[roll.outcome]).with_contact(role, lost=roll.outcome == "failure")
    choice = OpenChoice(_CHOICES[roll.outcome], turn.seq, attribute) if roll.outcome in _CHOICES else None
    story = replace(story, character=after).noting(choice=choice)
    meaning = sentences(MOVES["heart-to-heart"].meanings[roll.outcome], ratings_told(before, after))
    report = report_roll(
        story,
        "heart-to-heart",
        roll,
        meaning,
        subject=f" with {before.contacts[role].name}",
        thread=turn.seq,
        toll=ratings_told(before, after),
    )
    return Result(story, report, {"attribute": attribute})


def face_to_face(story: Story, turn: Turn) -> Result[Story]:
    require_open(story, "face-to-face")
    before = after = story.kassandra
    story, roll = roll_move(story, "face-to-face", turn.dice)
    story, meaning = story.noting(overflow=False), MOVES["face-to-face"].meanings[roll.outcome]
    if roll.outcome == "failure":
        story = replace(story, phase="reckoning")
        effects = "Work with what you have, and say why you made the deal."
        return Result(story, report_roll(story, "face-to-face", roll, meaning, effects=effects))
    raised_to, cleared = _RAISED_TO_AND_CLEARED[roll.outcome]
    for stat in STATS:
        after = after.rated(stat, before[stat] or raised_to)
    story = replace(story, character=after.rated("resonance", before.resonance - cleared))
    toll = ratings_told(before, story.kassandra)
    return Result(story, report_roll(story, "face-to-face", roll, sentences(meaning, toll), toll=toll))

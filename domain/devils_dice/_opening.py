"""Starting the Game: where she meets her handler, and what the job is."""

from dataclasses import replace

from domain.devils_dice.entry import SessionReport
from domain.devils_dice.pending import may_open, pending_in, refusal
from domain.devils_dice.story import OpeningScene, Story
from domain.errors import Refused
from domain.game import Result, Turn
from domain.log import Envision, Telling
from domain.oracles.catalogue import ORACLES, consult, rolls_told
from domain.oracles.tables import OracleRoll


def roll_opening(story: Story, turn: Turn) -> Result[Story]:
    if story.phase == "play" and story.contracts:
        raise Refused("already-begun", "She has signed a contract, so the story has begun. Ask the Devil for a spark.")
    if not may_open(story, pending_in(story)):
        raise refusal(story)
    place, job = (consult(ORACLES[oracle], turn.dice) for oracle in ("secret-location", "mystery"))
    roll = OracleRoll("opening", f"{place.text}. {job.text}", (*place.results, *job.results))
    handler = story.kassandra.contacts.handler.name
    meeting = f"{'No, it was somewhere else. ' * bool(story.opening)}You meet {handler}. The place: {place.text}."
    told = f"{meeting} The job: {job.text}."
    report = SessionReport(
        summary=f"The opening ({rolls_told(roll)}). {told} Put it in your own words, and Sign a Contract.",
        brief=f"The opening: {told}",
        oracle=roll,
        envision=Envision("What does the place look like, and what does your handler want done?", "place"),
        telling=Telling(heading="The opening", said=meeting, toll=f"The job: {job.text}."),
    )
    return Result(replace(story, opening=OpeningScene(place.text, job.text)).noting(bargain=None), report)

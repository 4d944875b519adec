"""Starting the Game: where she meets her handler, and what the job is."""

from dataclasses import replace

from domain.core.errors import Refused
from domain.core.game import Result, Turn
from domain.core.log import Envision, Telling
from domain.core.tables import OracleRoll
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.pending import may_open, pending_in, refusal
from domain.devils_dice.state import OpeningScene, SessionState
from domain.oracles.catalogue import ORACLES, consult, rolls_told


def roll_opening(session: SessionState, turn: Turn) -> Result[SessionState]:
    if session.phase == "play" and session.contracts:
        raise Refused("already-begun", "She has signed a contract, so the story has begun. Ask the Devil for a spark.")
    if not may_open(session, pending_in(session)):
        raise refusal(session)
    place, job = (consult(ORACLES[oracle], turn.dice) for oracle in ("secret-location", "mystery"))
    roll = OracleRoll("opening", f"{place.text}. {job.text}", (*place.results, *job.results))
    handler = session.kassandra.contacts.handler.name
    meeting = f"{'No, it was somewhere else. ' * bool(session.opening)}You meet {handler}. The place: {place.text}."
    told = f"{meeting} The job: {job.text}."
    report = SessionReport(
        summary=f"The opening ({rolls_told(roll)}). {told} Put it in your own words, and Sign a Contract.",
        brief=f"The opening: {told}",
        oracle=roll,
        envision=Envision("What does the place look like, and what does your handler want done?", "place"),
        telling=Telling(heading="The opening", said=meeting, toll=f"The job: {job.text}."),
    )
    return Result(replace(session, opening=OpeningScene(place.text, job.text)).noting(bargain=None), report)

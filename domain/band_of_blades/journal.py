"""Writes the Markdown that a campaign's journal opens and closes with."""

from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.standing import describe_condition, describe_tracks
from domain.core.game import CastMember, JournalFrame
from domain.core.text.markdown import format_inline

_SCENE = "*From the annals of the Legion, kept on the long retreat.*"
_CREDIT = ("---", "*Played with* Band of Blades, *by Stras Acimovic and John LeBoeuf-Little.*")


def build_full_frame(legion: CampaignState) -> JournalFrame:
    """Returns the frame of the full journal, which closes with the roster, the tracks and the clocks."""
    closing = []
    if legion.characters:
        roster = [
            f"- **{format_inline(soldier.name)}:** {format_inline(describe_condition(soldier))}"
            for soldier in legion.characters
        ]
        closing.append("## The roster")
        closing.append("\n".join(roster))
    clocks = [f"- **{format_inline(clock.name)}:** {clock.filled} of {clock.segments}" for clock in legion.clocks]
    closing.append("## Where things stand")
    closing.append(" · ".join(describe_tracks(legion)))
    closing.append("\n".join(clocks))
    return JournalFrame(opening=[_SCENE, "## The march"], closing=closing, credit=_CREDIT)


def build_story_frame(legion: CampaignState) -> JournalFrame:
    """Returns the frame of the story journal, which closes with the names of those who marched."""
    soldiers = []
    for soldier in legion.characters:
        remark = "" if soldier.is_active else soldier.status
        soldiers.append(CastMember(name=soldier.name, remark=remark))
    return JournalFrame(opening=[_SCENE], cast_heading="Those who marched", cast=soldiers, credit=_CREDIT)

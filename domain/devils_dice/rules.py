"""Devil's Dice, as the shared code sees it."""

from domain.devils_dice._beats import BEATS
from domain.devils_dice.entry import SessionEntry
from domain.devils_dice.invariants import faults_in
from domain.devils_dice.journal import frame_of, standing_of, story_frame_of
from domain.devils_dice.offers import offers_in
from domain.devils_dice.own_voice import in_her_own_voice
from domain.devils_dice.story import Story
from domain.game import Rules

DEVILS_DICE = Rules(
    kind="session",
    name="Kassandra King: Devil's Dice",
    state=Story,
    entry=SessionEntry,
    offers=offers_in,
    faults=faults_in,
    frame=frame_of,
    is_over=lambda story: story.phase == "ended",
    character_ids=lambda _: (),
    players_share_undo=True,
    house_rules=lambda story: story.house_rules,
    story_frame=story_frame_of,
    standing=standing_of,
    beats=BEATS,
    sequels=("pay-the-price", "devils-bargain"),
    story_telling=in_her_own_voice,
)

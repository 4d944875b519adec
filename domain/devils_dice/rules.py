"""Devil's Dice, as the shared code sees it."""

from domain.core.game import Rules
from domain.core.moves import moves_under
from domain.devils_dice.entry import SessionEntry
from domain.devils_dice.invariants import faults_in
from domain.devils_dice.journal import frame_of, standing_of, story_frame_of
from domain.devils_dice.moves import actions, beginning, choices, crises, devil, ending, overrides  # noqa: F401
from domain.devils_dice.moves.base import SessionMove, most_pressing_first, now_in
from domain.devils_dice.moves.settings import GameEdit
from domain.devils_dice.own_voice import in_her_own_voice
from domain.devils_dice.phrases import PHRASES
from domain.devils_dice.state import SessionState
from domain.services.settings import index_moves

DEVILS_DICE = Rules(
    kind="session",
    name="Kassandra King: Devil's Dice",
    state=SessionState,
    entry=SessionEntry,
    start=beginning.NewSession,
    moves=index_moves(
        [beginning.PrologueRequest, beginning.OpeningRequest, *moves_under(SessionMove).values(), GameEdit]
    ),
    now=now_in,
    most_pressing_first=most_pressing_first,
    order_of_also=("edit-contract", "undo", "redo", "reveal", "waive", "edit-character"),
    invariants=faults_in,
    frame=frame_of,
    is_over=lambda session: session.phase == "ended",
    players_share_undo=True,
    story_frame=story_frame_of,
    standing=standing_of,
    beats=PHRASES,
    sequels=("pay-the-price", "devils-bargain"),
    story_telling=in_her_own_voice,
)

"""The one object through which the shared code reaches the rules of Devil's Dice."""

from domain.core.game import Rules
from domain.devils_dice.all_moves import MOVES
from domain.devils_dice.entry import SessionEntry
from domain.devils_dice.invariants import check_invariants
from domain.devils_dice.journal import build_full_frame, build_standing, build_story_frame
from domain.devils_dice.moves.beginning import NewSession
from domain.devils_dice.moves.sequel import NewSequel
from domain.devils_dice.moves.settings import GameEdit
from domain.devils_dice.own_voice import retell_in_her_own_voice, tell_her_fate
from domain.devils_dice.situation import assess_situation, list_most_pressing_first
from domain.devils_dice.state import SessionState
from domain.services.moves.settings import index_moves

DEVILS_DICE = Rules(
    kind="session",
    name="Kassandra King: Devil's Dice",
    state=SessionState,
    entry=SessionEntry,
    start=NewSession,
    sequel=NewSequel,
    moves=index_moves([*MOVES.values(), GameEdit]),
    make_situation=assess_situation,
    most_pressing_first=list_most_pressing_first,
    order_of_also=("edit-contract", "undo", "redo", "reveal", "waive", "edit-character"),
    invariants=check_invariants,
    is_over=lambda session: session.phase == "ended",
    players_share_undo=True,
    frame=build_full_frame,
    story_frame=build_story_frame,
    standing=build_standing,
    aftermaths=("pay-the-price", "devils-bargain"),
    story_telling=retell_in_her_own_voice,
    turning_beats=("bargain",),
    story_ending=tell_her_fate,
)

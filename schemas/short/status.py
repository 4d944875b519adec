"""Builds the short way's answers that say where a game stands and what has just happened in it."""

from collections.abc import Sequence
from typing import Any

from domain.core.access import Caller
from domain.core.game import Game
from domain.core.history.log import NOTE_KINDS, Entry
from domain.core.play.offers import Offer
from domain.core.text.wording import clip, join_sentences
from domain.ports import GameSummary
from domain.services.hosting.lifecycle import Created
from schemas.game_types import GameTypes
from schemas.short.answers import (
    Acted,
    GameStatus,
    ListedGame,
    Look,
    ShortAction,
    ShortEnvision,
    Started,
    build_sparse,
)

# These limits on the text of `sheet` are in characters.
_SHEET_LINE_LENGTH = 320
_LISTED_LINE_LENGTH = 160
_AT_STAKE_LENGTH = 400
_PENDING_LENGTH = 1_200


def build_status(game: Game[Any], caller: Caller, also: list[str]) -> GameStatus:
    """Describes the game's state in plain text, and lists what the caller may do."""
    standing = game.rules.standing(game.state)
    lines = [clip(line, _SHEET_LINE_LENGTH) for line in standing.sheet]
    lines += _fit_lines(standing.at_stake, _AT_STAKE_LENGTH)
    lines += _fit_lines(standing.pending, _PENDING_LENGTH)

    status: GameStatus = {"version": game.version, "sheet": " ".join(lines)}
    offers = game.list_offers(caller)
    if offers:
        status["next"] = [_build_short_action(offer) for offer in offers]
    if also:
        status["also"] = also
    return status


def build_started(created: Created[Any], status: GameStatus) -> Started:
    """Builds the answer to starting a game."""
    game = created.played.game
    summary = created.played.entry.summary
    return build_sparse(Started, id=game.id, token=created.token, summary=summary, who=list_portrait(game), **status)


def build_look(game: Game[Any], recap: str, status: GameStatus) -> Look:
    """Builds the answer to `look`."""
    return build_sparse(Look, recap=recap, who=list_portrait(game), **status)


def build_acted(entry: Entry, caller: Caller, status: GameStatus) -> Acted:
    """Builds the answer to `act`, from the entry that the action made."""
    advice = None
    secrecy_advice = _explain_secrecy(entry, caller)
    if entry.advice or secrecy_advice:
        advice = join_sentences(entry.advice, secrecy_advice)
    envision = None
    if entry.envision:
        envision = build_sparse(ShortEnvision, question=entry.envision.question, card=entry.envision.card)
    secret = None
    if entry.secret and entry.secret.summary != entry.summary and entry.kind not in NOTE_KINDS:
        secret = entry.secret.summary
    return build_sparse(
        Acted,
        seq=entry.seq,
        summary=entry.summary,
        roll=entry.roll,
        created_id=entry.created_id,
        advice=advice,
        envision=envision,
        secret=secret,
        **status,
    )


def build_listed_game(games: GameTypes, game: GameSummary) -> ListedGame:
    """Builds one item of the list of an API key's games."""
    return ListedGame(
        id=game.id,
        game=games.by_noun[game.kind].slug,
        title=game.title,
        external_id=game.external_id,
        version=game.version,
        created_at=game.created_at,
        updated_at=game.updated_at,
    )


def list_portrait(game: Game[Any]) -> list[str]:
    """Lists the lines that describe who the story is about."""
    return list(game.rules.standing(game.state).portrait)


def _explain_secrecy(entry: Entry, caller: Caller) -> str | None:
    """Explains why words are secret if nobody asked for that, since a model would not know that nobody reads them."""
    secret = entry.secret
    if secret is None or secret.sealed or secret.card or not secret.note:
        return None
    subject = "This narration"
    if entry.kind in NOTE_KINDS:
        subject = "This note"
    sentences = [
        f"{subject} is secret, and is left out of the journal, because it is filed under a secret card or follows a "
        "secret.",
        "To make it public, send the words again in a `note`, with no secret card in `about`.",
    ]
    if caller.role == "owner":
        sentences.append("Or send `edit-card` with `secret` false for that card.")
    return join_sentences(*sentences)


def _build_short_action(offer: Offer) -> ShortAction:
    # Every answer has many of these, so they are built without the extra work of `build_sparse`.
    action: ShortAction = {"id": offer.id, "label": offer.label}
    if offer.pool is not None:
        action["pool"] = offer.pool
    required_names = [form_field.name for form_field in offer.inputs if form_field.required]
    if required_names:
        action["needs"] = required_names
    if offer.warning:
        action["warning"] = offer.warning
    return action


def _fit_lines(lines: Sequence[str], max_length: int) -> list[str]:
    """Returns as many lines as fit in this many characters, and then one that says how many were left out."""
    fitted: list[str] = []
    length = 0
    for line in lines:
        clipped = clip(line, _LISTED_LINE_LENGTH)
        length += len(clipped)
        if length > max_length:
            fitted.append(f"(And {len(lines) - len(fitted)} more.)")
            break
        fitted.append(clipped)
    return fitted

"""Entries and views, the short way."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.game import Game
from domain.core.log import NOTE_KINDS, Entry
from domain.core.offers import Offer
from domain.core.wording import clip, folded, sentences
from domain.journal.passages import Passage
from domain.journal.search import Query
from domain.ports import Listed
from schemas.game_types import GameTypes
from schemas.short.answers import Acted, FoundCard, FoundEntry, ListedGame, ShortAction, Turn, sparse

_EXCERPT = 300
_MOST_AFTER = 3
_LINE = 160
_MOST_AT_STAKE = 400
_MOST_PENDING = 1_200


def turn_of(game: Game[Any], caller: Caller, also: list[str]) -> Turn:
    standing = game.rules.standing(game.state)
    lines = [*standing.sheet, *_first(standing.at_stake, _MOST_AT_STAKE), *_first(standing.pending, _MOST_PENDING)]
    turn: Turn = {"version": game.version, "sheet": " ".join(clip(line, 2 * _LINE) for line in lines)}
    if offers := game.offers(caller):
        turn["next"] = [_action(each) for each in offers]
    if also:
        turn["also"] = also
    return turn


def portrait_of(game: Game[Any], q: str = "") -> Any:
    query = Query(q)
    return sparse({"who": [line for line in game.rules.standing(game.state).portrait if query.finds(line)]})


def acted(entry: Entry, turn: Turn) -> Acted:
    envision = entry.envision and sparse(vars(entry.envision))
    advice = sentences(entry.advice, _explain_secrecy(entry)) or None
    told = {"seq": entry.seq, "summary": entry.summary, "created_id": entry.created_id, "advice": advice}
    secret = None
    if entry.secret and entry.secret.summary != entry.summary and entry.kind not in NOTE_KINDS:
        secret = entry.secret.summary
    answer: Acted = sparse(told | {"envision": envision, "secret": secret}) | turn
    return answer


def _explain_secrecy(entry: Entry) -> str | None:
    """Words can turn out secret without anyone asking for that, and a model would not know that nobody reads them."""
    secret = entry.secret
    if secret is None or secret.sealed or secret.card or not secret.note:
        return None
    what = "This note" if entry.kind in NOTE_KINDS else "This narration"
    return (
        f"{what} is secret, and is left out of the journal, because it is filed under a secret card or follows a "
        "secret. To make it public, send `edit-card` with `secret` false for that card. Or send the words again in "
        "a `note`, with no secret card in `about`."
    )


def card_shown(card: DossierCard, q: str | None) -> FoundCard:
    """Whole, unless it was found by a search."""
    shown: FoundCard = sparse(vars(card) | {"text": card.text if q is None else _excerpt(card.text, q)})
    return shown


def entry_shown(passage: Passage, q: str) -> FoundEntry:
    summary = passage.summary or ("A chapter." if passage.chapter else "A note.")
    matching = [each for each in passage.after if any(part in folded(each.text) for part in Query(q).parts)]
    after = [{"seq": each.seq, "text": _excerpt(each.text, q)} for each in (matching or passage.after)[:_MOST_AFTER]]
    is_secret = passage.secret or any(each.secret for each in passage.after)
    shown: FoundEntry = sparse(
        {
            "seq": passage.seq,
            "summary": _excerpt(summary, q),
            "note": passage.note and _excerpt(passage.note, q),
            "after": after,
            "secret": is_secret or None,
        }
    )
    return shown


def listed_game(games: GameTypes, game: Listed) -> ListedGame:
    return ListedGame(
        id=game.id,
        game=games.by_noun[game.kind].slug,
        title=game.title,
        external_id=game.external_id,
        version=game.version,
        created_at=game.created_at,
        updated_at=game.updated_at,
    )


def _action(offer: Offer) -> ShortAction:
    action: ShortAction = {"id": offer.id, "label": offer.label}
    if offer.pool is not None:
        action["pool"] = offer.pool
    if needs := [each.name for each in offer.inputs if each.required]:
        action["needs"] = needs
    if offer.warning:
        action["warning"] = offer.warning
    return action


def _first(lines: Sequence[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in (clip(each, _LINE) for each in lines):
        if (room := room - len(line)) < 0:
            return [*kept, f"(And {len(lines) - len(kept)} more.)"]
        kept.append(line)
    return kept


def _excerpt(text: str, q: str) -> str:
    if len(text) <= _EXCERPT:
        return text
    # Folding can change a text's length, so the match is placed by where the folded text has it.
    place = min((at for at in map(folded(text).find, Query(q).parts) if at >= 0), default=0)
    start = max(0, bisect_left(range(len(text)), place, key=lambda end: len(folded(text[:end]))) - _EXCERPT // 3)
    return "…" * bool(start) + clip(text[start:], max(_EXCERPT, _EXCERPT // 2 + len(q)))

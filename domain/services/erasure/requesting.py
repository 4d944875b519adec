"""Takes a request for an erasure, or for a preview of one.

Whatever is to be refused is refused here, before the game is shut. The erasure is then put on record, and `finishing`
carries it out.
"""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller, require_role
from domain.core.errors import Forbidden, RuleConflict, make_game_full_error, make_unknown_card_error
from domain.core.game import AnyGame
from domain.core.history.erasure import ErasureScope, PendingErasure
from domain.core.play.inputs import IDS, Ask, WrongInput
from domain.core.play.moves import Move
from domain.journal.erasing.previewing import ErasurePreview
from domain.ports import Retry, Services, UnitOfWork
from domain.services.commands import build_command
from domain.services.erasure.finishing import finish_erasure, require_no_erasure, wait_out_erasures
from domain.services.erasure.planning import choose_texts, preview_erasure, read_slices
from domain.services.preconditions import Preconditions, find_earlier_answer, make_retry, require_version
from domain.services.queries.games import get_game
from domain.services.recording import Played

_ENTRY_COUNT = range(1, limits.ERASED_ENTRIES + 1)


class Erasure(Move[Any], id="erase", title="Erase words", needs="player", undoable=False, when_full="always"):
    """Permanently erases text that someone typed, including every copy of it in the game. Dice and results stay, and
    undo still works. Send exactly one of the four fields. The owner can erase anyone's text, and a player only their
    own."""

    example = {"entries": [2]}

    entries: Annotated[
        tuple[int, ...] | None,
        Ask(
            span=IDS,
            count=_ENTRY_COUNT,
            repeats=True,
            about="The entries with these seqs lose their narration, and every text that was sent with them.",
        ),
    ] = None
    card: Annotated[
        int | None,
        Ask(
            span=IDS,
            about="The card with this id is erased, with the notes and narration that are filed under it. A player "
            "takes only their own words.",
        ),
    ] = None
    actor: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=False,
            about="Everything that the actor with this id typed is erased, and so is their label.",
        ),
    ] = None
    notes: Annotated[
        tuple[int, ...] | None,
        Ask(
            span=IDS,
            count=_ENTRY_COUNT,
            repeats=True,
            about="The entries with these seqs lose only their narration.",
        ),
    ] = None

    def check(self) -> None:
        if len(self.get_given()) != 1:
            raise WrongInput(
                why="must name just one thing to erase. Send one of `entries`, `notes`, `card` and `actor`"
            )

    def to_logged_request(self) -> dict[str, Any]:
        """Leaves out the card, which may have been a secret."""
        return {name: value for name, value in super().to_logged_request().items() if name != "card"}

    def build_scope(self) -> ErasureScope:
        """Returns the words that the request asks to erase, in the form in which that is stored."""
        return ErasureScope(**self.get_given())


async def preview(services: Services, game_id: str, caller: Caller, erasure: Erasure) -> ErasurePreview:
    """Works out what an erasure would take, and changes nothing. It refuses whatever the erasure itself would."""
    require_role(caller, erasure.spec.needs)
    scope = erasure.build_scope()

    async def attempt(caller: Caller) -> AnyGame:
        return await services.repository.read(lambda uow: _get_idle_game(uow, game_id))

    game = await wait_out_erasures(services, game_id, caller, attempt)
    await _check_scope(services, game, caller, scope)
    return await preview_erasure(services, game, caller, scope)


async def erase(
    services: Services, game_id: str, caller: Caller, erasure: Erasure, preconditions: Preconditions
) -> Played[Any]:
    """Erases words from a game, and returns only once they are gone from every row."""
    require_role(caller, erasure.spec.needs)
    # Any process may be the one to log the erasure, so its entry is found by a key even if it was sent without one.
    idempotency_key = preconditions.idempotency_key
    if not idempotency_key:
        idempotency_key = services.system.make_secret()
    retry = make_retry(caller, build_command(erasure), idempotency_key)

    attempt = partial(_begin_erasure, services, game_id, erasure, retry, preconditions)
    earlier_answer = await wait_out_erasures(services, game_id, caller, attempt)
    if earlier_answer:
        return earlier_answer

    # The work that is running in this process may be the end of an earlier erasure, so it may take another round.
    while True:
        await finish_erasure(services, game_id)
        answer = await services.repository.read(partial(_find_answer, game_id, caller, retry))
        if answer:
            return replace(answer, replayed=False)


async def _begin_erasure(
    services: Services, game_id: str, erasure: Erasure, retry: Retry, preconditions: Preconditions, caller: Caller
) -> Played[Any] | None:
    """Puts the erasure on record, which shuts its game to other commands. A repeat gets the first answer instead."""
    scope = erasure.build_scope()

    def read(uow: UnitOfWork) -> tuple[AnyGame, Played[Any] | None]:
        game = _get_idle_game(uow, game_id)
        return game, find_earlier_answer(uow, game, caller, retry)

    def write(uow: UnitOfWork) -> Played[Any] | None:
        game = _get_idle_game(uow, game_id, lock=True)
        earlier_answer = find_earlier_answer(uow, game, caller, retry)
        if earlier_answer:
            return earlier_answer
        require_version(game, preconditions)
        pending = PendingErasure(
            number=game.version + 1,
            caller=caller,
            scope=scope,
            request=erasure.to_logged_request(),
            retry_key=retry.key,
            fingerprint=retry.fingerprint,
        )
        uow.games.set_erasure(game_id, pending)
        return None

    # Checking the scope may read the whole log, so it is done before the game is locked.
    game, earlier_answer = await services.repository.read(read)
    if earlier_answer:
        return earlier_answer
    await _check_scope(services, game, caller, scope)
    return await services.change_to_free_room(game_id, write)


def _find_answer(game_id: str, caller: Caller, retry: Retry, uow: UnitOfWork) -> Played[Any] | None:
    """Returns the answer to an erasure that is finished, or None while it is under way."""
    game = get_game(uow, game_id)
    answer = find_earlier_answer(uow, game, caller, retry)
    is_under_way = game.erasure is not None and game.erasure.retry_key == retry.key
    if answer is None and not is_under_way:
        raise RuleConflict("not-erased", "The server could not work out what to erase, so nothing has changed.")
    return answer


def _get_idle_game(uow: UnitOfWork, game_id: str, *, lock: bool = False) -> AnyGame:
    """Loads a game in which no erasure is under way."""
    game = get_game(uow, game_id, lock=lock)
    require_no_erasure(game)
    return game


async def _check_scope(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope) -> None:
    """Refuses an erasure that the caller may not make. Only the rarer cases need the whole log to be read for that."""
    if scope.actor:
        await _check_actor(services, game, caller, scope)
    elif scope.card:
        await _check_card(services, game, caller, scope, scope.card)
    else:
        await _check_entries(services, game, caller, sorted({*scope.entries, *scope.notes}))
    if game.size >= limits.FULL_GAME_BYTES and not await _would_erase_anything(services, game, caller, scope):
        raise make_game_full_error(
            "it accepts an erasure only if that frees some space, and this one would erase nothing"
        )


async def _check_actor(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope) -> None:
    """Lets anyone erase their own words, and an owner those of anyone who has a seat or is in the log."""
    if scope.actor == caller.id:
        return
    if caller.role != "owner":
        raise Forbidden(
            "forbidden",
            "Only an owner may erase someone else's words. "
            "To erase your own, send the id from the game's `you` as `actor`.",
        )
    tokens = await services.repository.read(lambda uow: uow.tokens.load_all(game.id))
    if any(token.id == scope.actor for token in tokens):
        return
    targets = await choose_texts(services, game, caller, scope)
    if not targets.has_met_actor:
        raise RuleConflict(
            "unknown-actor", "That person has not played here. Use the id from the `actor` of one of their entries."
        )


async def _check_card(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope, card_id: int) -> None:
    """Lets a card be erased by an owner, by whoever added it, and by anyone who has words under it."""

    def read(uow: UnitOfWork) -> tuple[str | None, bool]:
        author_id = uow.cards.find_author(game.id, card_id)
        is_secret = card_id in uow.cards.find_secret_cards(game.id, [card_id])
        return author_id, is_secret

    if card_id > game.last_card:
        raise make_unknown_card_error(card_id)
    author_id, is_secret = await services.repository.read(read)
    if caller.role == "owner" or author_id == caller.id:
        return
    if await _would_erase_anything(services, game, caller, scope):
        return
    if is_secret:
        raise make_unknown_card_error(card_id)
    raise Forbidden(
        "forbidden",
        f"Card {card_id} belongs to someone else, and includes none of your words. Ask an owner to erase it.",
    )


async def _check_entries(services: Services, game: AnyGame, caller: Caller, seqs: list[int]) -> None:
    """Lets an owner erase any entries that exist, and anyone else their own. `seqs` must be in order."""
    if seqs[-1] > game.version:
        raise RuleConflict(
            "unknown-entry", f"There is no entry {seqs[-1]}. Entries are numbered from 1 to the game's `version`."
        )
    if caller.role == "owner":
        return
    async for logged_entries in read_slices(services, game, seqs):
        for logged in logged_entries:
            if logged.entry.actor.id != caller.id:
                detail = f"Entry {logged.entry.seq} is someone else's. Only they or an owner may erase it."
                raise Forbidden("forbidden", detail)


async def _would_erase_anything(services: Services, game: AnyGame, caller: Caller, scope: ErasureScope) -> bool:
    targets = await choose_texts(services, game, caller, scope)
    return bool(targets.texts)

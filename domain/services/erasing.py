"""Asking for an erasure, or for a preview of one."""

from functools import partial
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import Caller, require_role
from domain.core.erasure import ErasureScope, PendingErasure
from domain.core.errors import Forbidden, Refused, game_full, unknown_card
from domain.core.game import Game
from domain.core.inputs import IDS, Ask, WrongInput
from domain.core.moves import Move
from domain.journal.erasing.previewing import ErasurePreview
from domain.ports import Retry, Services, UnitOfWork
from domain.services.commands import command_of
from domain.services.erasure_finishing import finish_erasure, require_no_erasure, wait_out_erasures
from domain.services.erasure_planning import choose_texts, preview_erasure, read_slices
from domain.services.play import Preconditions, check_preconditions, make_retry, replay
from domain.services.reading import load
from domain.services.recording import Played

_NAMED = range(1, limits.ERASED_ENTRIES + 1)


class Erasure(Move[Any], id="erase", title="Erase words", needs="player", undoable=False, when_full="always"):
    """Erases what someone typed, for good, from everywhere that it was copied to. The facts of each play stay, and so
    does undo. Send one of the four fields. The owner erases anything, and a player what they typed."""

    example = {"entries": [2]}

    entries: Annotated[
        tuple[int, ...] | None,
        Ask(
            span=IDS,
            count=_NAMED,
            repeats=True,
            about="Their seqs. Each loses its narration and every text sent with it.",
        ),
    ] = None
    card: Annotated[
        int | None, Ask(span=IDS, about="The card goes, and so do the notes and narration that are filed under it.")
    ] = None
    actor: Annotated[
        str | None,
        Ask(length=limits.NAME, typed=False, about="An actor's id. All that they typed goes, and their label too."),
    ] = None
    notes: Annotated[
        tuple[int, ...] | None,
        Ask(span=IDS, count=_NAMED, repeats=True, about="The seqs of entries that are to lose only their narration."),
    ] = None

    def check(self) -> None:
        if len(self.given()) != 1:
            raise WrongInput(
                why="must name just one thing to erase. Send one of `entries`, `notes`, `card` and `actor`"
            )

    def request(self) -> dict[str, Any]:
        """The log leaves out the card, which may have been a secret."""
        return {name: value for name, value in super().request().items() if name != "card"}

    def scope(self) -> ErasureScope:
        return ErasureScope(entries=self.entries or (), notes=self.notes or (), card=self.card, actor=self.actor)


async def preview(services: Services, game_id: str, caller: Caller, asked: Erasure) -> ErasurePreview:
    require_role(caller, asked.spec.needs)
    read = partial(_load_idle, game_id)
    game = await wait_out_erasures(services, game_id, caller, lambda _: services.repository.read(read))
    await _check_scope(services, game, caller, asked.scope())
    return await preview_erasure(services, game, caller, asked.scope())


async def erase(
    services: Services, game_id: str, caller: Caller, asked: Erasure, preconditions: Preconditions
) -> Played[Any]:
    """Answers once the words are gone from every row."""
    require_role(caller, asked.spec.needs)
    # Any process may be the one to log it, so even an erasure that was sent without a key is found again by one.
    retry = make_retry(caller, command_of(asked), preconditions.idempotency_key or services.system.new_secret())
    begin = partial(_begin, services, game_id, asked, retry, preconditions)
    replayed = await wait_out_erasures(services, game_id, caller, begin)
    if replayed:
        return replayed

    def find_answer(uow: UnitOfWork) -> Played[Any] | None:
        game = load(uow, game_id)
        played = replay(uow, game, caller, retry)
        if played is None and not (game.erasure and game.erasure.retry_key == retry.key):
            raise Refused("not-erased", "The erasure could not be worked out, and nothing has changed.")
        return played

    while True:
        await finish_erasure(services, game_id)
        played = await services.repository.read(find_answer)
        if played:
            return Played(played.game, played.entry)


async def _begin(
    services: Services, game_id: str, asked: Erasure, retry: Retry, preconditions: Preconditions, caller: Caller
) -> Played[Any] | None:
    """Puts the erasure on record, which shuts its game to other commands. A repeat gets the first answer instead."""

    def read(uow: UnitOfWork) -> tuple[Game[Any], Played[Any] | None]:
        game = _load_idle(game_id, uow)
        return game, replay(uow, game, caller, retry)

    def record(uow: UnitOfWork) -> Played[Any] | None:
        game = load(uow, game_id, lock=True)
        require_no_erasure(game)
        replayed = replay(uow, game, caller, retry)
        if replayed:
            return replayed
        check_preconditions(game, preconditions)
        pending = PendingErasure(
            number=game.version + 1,
            caller=caller,
            scope=asked.scope(),
            request=asked.request(),
            retry_key=retry.key,
            fingerprint=retry.fingerprint,
        )
        uow.games.set_erasure(game_id, pending)
        return None

    game, replayed = await services.repository.read(read)
    if replayed:
        return replayed
    await _check_scope(services, game, caller, asked.scope())
    return await services.change_to_free_room(game_id, record)


def _load_idle(game_id: str, uow: UnitOfWork) -> Game[Any]:
    game = load(uow, game_id)
    require_no_erasure(game)
    return game


async def _check_scope(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope) -> None:
    """Refuses whatever is to be refused, before the game is shut. Only the rarer cases need the log read for that."""
    if scope.actor:
        await _check_actor(services, game, caller, scope)
    elif scope.card:
        await _check_card(services, game, caller, scope, scope.card)
    else:
        await _check_entries(services, game, caller, sorted({*scope.entries, *scope.notes}))
    if game.size >= limits.FULL_GAME_BYTES and not (await choose_texts(services, game, caller, scope)).texts:
        raise game_full("it takes only an erasure that gives it room")


async def _check_actor(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope) -> None:
    if scope.actor == caller.id:
        return
    if caller.role != "owner":
        raise Forbidden("forbidden", "Only an owner may erase someone else's words. Your own id is in `you`.")
    seats = await services.repository.read(lambda uow: uow.tokens.all(game.id))
    if any(seat.id == scope.actor for seat in seats):
        return
    if not (await choose_texts(services, game, caller, scope)).has_met_actor:
        raise Refused("unknown-actor", "That person has not played here. An entry's `actor` has its author's id.")


async def _check_card(services: Services, game: Game[Any], caller: Caller, scope: ErasureScope, card: int) -> None:
    def read(uow: UnitOfWork) -> tuple[str | None, bool]:
        return uow.cards.filed_by(game.id, card), card in uow.cards.secret_among(game.id, [card])

    if card > game.last_card:
        raise unknown_card(card)
    filer, is_secret = await services.repository.read(read)
    if caller.role == "owner" or filer == caller.id or (await choose_texts(services, game, caller, scope)).texts:
        return
    if is_secret:
        raise unknown_card(card)
    raise Forbidden("forbidden", f"Card {card} is someone else's, and has none of your words. An owner may erase it.")


async def _check_entries(services: Services, game: Game[Any], caller: Caller, seqs: list[int]) -> None:
    if seqs[-1] > game.version:
        raise Refused("unknown-entry", f"There is no entry {seqs[-1]}. The game's `version` is the last one's seq.")
    if caller.role == "owner":
        return
    async for entries in read_slices(services, game, seqs):
        for entry in (logged.entry for logged in entries):
            if entry.actor.id != caller.id:
                raise Forbidden(
                    "forbidden", f"Entry {entry.seq} is someone else's. Only they or an owner may erase it."
                )

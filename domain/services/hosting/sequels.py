"""Starts a game that continues an earlier one. It is stored as an import is: hidden, and a slice at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from domain.core.access import Caller
from domain.core.cards import DossierCard
from domain.core.chance.tables import Table
from domain.core.errors import make_no_such_game_error
from domain.core.game import AnyGame, Game
from domain.core.history.log import CONTINUES
from domain.core.play.starting import Sequel
from domain.core.play.turns import S
from domain.ports import Services, UnitOfWork
from domain.services.commands import CommandContext, Decision, build_command
from domain.services.erasure.finishing import require_no_erasure, wait_out_erasures
from domain.services.hosting.lifecycle import Created, Creator, add_commitment, build_game, create_in_slices
from domain.services.moves.tables import read_tables
from domain.services.queries.dossier import read_cards
from domain.services.queries.games import get_game, load_game

_FIRST_OWNER = Caller(id="first-owner", role="owner")


async def load_first_game(services: Services, game_id: str) -> AnyGame:
    """Loads the game that a sequel is to continue. It waits for any erasure, whose words must not live on in a copy."""

    async def attempt(_caller: Caller) -> AnyGame:
        game = await load_game(services, game_id)
        require_no_erasure(game)
        return game

    return await wait_out_erasures(services, game_id, _FIRST_OWNER, attempt)


async def start_sequel(services: Services, first: Game[S], move: Sequel[S], creator: Creator) -> Created[S]:
    """Creates the sequel of a game, which it leaves unchanged. The caller must be that game's owner."""
    if creator.key and creator.key.key_name != first.key_name:
        raise make_no_such_game_error()
    result = move.carry_over(first.state, first.id)

    # The sequel has had its house rules from the start, so its first entry does not show them as a change.
    blank_state: Any = first.rules.state()
    blank_state = replace(blank_state, house_rules=first.house_rules)
    game = build_game(services.system, first.rules, blank_state, creator, title=move.title, seed=move.seed)
    # A game that a model began stays the model's to find, even if its sequel is started in a browser.
    game = replace(game, key_name=first.key_name, last_card=first.last_card)

    def decide(context: CommandContext[S]) -> Decision[S]:
        # If the first game has been deleted meanwhile, the copy may not be whole.
        get_game(context.uow, first.id)
        sequel = replace(context.game, state=result.state, size=measure_contents(context.uow, game.id))
        return Decision(game=sequel, report=result.report, understood={CONTINUES: first.id})

    command = add_commitment(replace(build_command(move), decide=decide), move)
    return await create_in_slices(services, game, creator, partial(_copy_contents, services, first, game.id), command)


def measure_contents(uow: UnitOfWork, game_id: str) -> int:
    """Counts the bytes of a game's cards and tables, which is what a sequel copies."""
    card_bytes = sum(metadata.size for metadata in uow.cards.load_metadata(game_id).values())
    return card_bytes + sum(uow.tables.load_sizes(game_id).values())


async def _copy_contents(services: Services, first: AnyGame, sequel_id: str) -> None:
    """Copies the cards and the tables, in many short commits."""

    def store_cards(cards: Sequence[DossierCard], uow: UnitOfWork) -> None:
        metadata = uow.cards.load_metadata(first.id, [card.id for card in cards])
        for card in cards:
            if card.id in metadata:
                # The cards keep their order in the recap, and all come after whatever the sequel touches.
                touched = min(metadata[card.id].touched - first.version, 0)
                uow.cards.put(sequel_id, card, touched, filed_by=None, secret_since=int(card.secret))

    def store_tables(tables: Sequence[Table], uow: UnitOfWork) -> None:
        for table in tables:
            uow.tables.put(sequel_id, table, seq=0)

    async for cards in read_cards(services, first, _FIRST_OWNER):
        await services.repository.write(partial(store_cards, cards))
    async for tables in read_tables(services, first.id):
        await services.repository.write(partial(store_tables, tables))

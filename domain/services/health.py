"""Whether the database answers, and whether it takes writes."""

from typing import Any

from domain.core.game import Game, Rules
from domain.ports import Services, UnitOfWork


async def try_a_read(services: Services) -> None:
    await services.repository.read(lambda uow: uow.games.get(""))


async def try_a_write(services: Services, rules: Rules[Any], padding: str) -> None:
    def add_and_remove_a_game(uow: UnitOfWork) -> None:
        game = Game(id=services.system.new_id(), rules=rules, state=rules.state(), seed=padding)
        uow.games.add(game, services.system.now())
        uow.games.remove(game.id)

    await services.repository.write(add_and_remove_a_game)

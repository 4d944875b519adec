"""Finds out whether the database answers, and whether it takes writes."""

from domain.core.game import AnyRules, Game
from domain.ports import Services, UnitOfWork


async def try_a_read(services: Services) -> None:
    """Raises `Unavailable` unless the database can be read."""
    await services.repository.read(lambda uow: uow.games.get(""))


async def try_a_write(services: Services, rules: AnyRules, padding: str) -> None:
    """Raises `Unavailable` unless the database can store a game that holds this much text. It leaves nothing behind."""

    def add_and_remove_a_game(uow: UnitOfWork) -> None:
        game = Game(id=services.system.make_id(), rules=rules, state=rules.state(), seed=padding)
        uow.games.add(game, hidden_since=services.system.now())
        uow.games.remove(game.id)

    await services.repository.write(add_and_remove_a_game)

"""A command carries its role, so no adapter can forget to check it."""

import asyncio

import pytest

from domain.core.access import Caller
from domain.core.errors import Forbidden
from domain.services.play import Preconditions, play
from schemas.catalogue import COMMANDS
from tests.shared.test_every_route import ROLES, least_role

LISTED = [(noun, listing) for noun, listings in COMMANDS.items() for listing in listings.values()]


@pytest.mark.parametrize(("noun", "listing"), LISTED, ids=[f"{noun} {each.name}" for noun, each in LISTED])
def test_play_refuses_too_low_a_role_before_it_loads_the_game(noun, listing):
    path = listing.path.replace(f"{{{listing.target.name}}}", "{}") if listing.target else listing.path
    role = least_role(noun, listing.method, path)
    example = listing.body.model_json_schema()["examples"][0] if listing.body else {}
    command = listing.read(example, *([listing.target.example] if listing.target else []))
    assert command.needs == listing.role == role
    with pytest.raises(Forbidden):
        asyncio.run(play(None, "game", Caller("someone", ROLES[ROLES.index(role) - 1]), command, Preconditions()))

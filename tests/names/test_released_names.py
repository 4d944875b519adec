import sys
from importlib import import_module

import pytest

from tests.names.compatibility import breaks
from tests.names.surface import RELEASED, listing, public_modules

SMALL = """
from dataclasses import dataclass
from pydantic import BaseModel

SIDES = 6

def roll(pool, bonus=0, *, seed=None): ...

def _hidden(): ...

@dataclass
class Die:
    sides: int
    face: int

    def turned(self, by): ...

    @property
    def is_top(self): ...

class Cup:
    def __init__(self):
        self.draws = 0

class Ask(BaseModel):
    odds: str = "even"
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(source):
        folder = tmp_path / str(len(sys.path))
        folder.mkdir()
        (folder / "small.py").write_text(source)
        monkeypatch.syspath_prepend(folder)
        sys.modules.pop("small", None)
        return import_module("small")

    yield load
    sys.modules.pop("small", None)


def breaks_after(load, old, new):
    assert old in SMALL
    released = listing([load(SMALL)])
    load(SMALL.replace(old, new))
    return list(breaks(released))


def test_every_released_name_still_works():
    assert list(breaks(RELEASED.read_text())) == []


def test_the_list_for_the_next_release_holds_every_part_and_passes():
    listed = listing(public_modules())
    parts = {"domain.dice", "schemas.table_text.reader", "api.settings", "api.cli", "api.http.app"}
    assert parts <= set(listed.splitlines())
    assert list(breaks(listed)) == []


def test_a_module_that_is_gone_is_a_break():
    assert list(breaks("domain.cards\n deal()\n")) == ["domain.cards.deal is gone"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("SIDES", "FACES", "SIDES is gone"),
        ("def roll", "def throw", "roll is gone"),
        ("def roll", "roll = 1\ndef throw", "roll is no longer a function or a class"),
        ("bonus=0, ", "", "roll has lost bonus"),
        ("seed=None", "key=None", "roll has lost seed"),
        ("bonus=0", "bonus", "roll now requires bonus"),
        ("seed=None", "seed=None, cup", "roll now requires cup"),
        ("bonus=0", "edge=0, bonus=0", "roll no longer starts with pool, bonus"),
        ("bonus=0, *", "*, bonus=0", "roll no longer starts with pool, bonus"),
        ("pool,", "pool, /,", "roll no longer takes pool by name"),
        ("    face: int\n", "", "Die has lost face"),
        ("sides: int\n    face: int", "face: int\n    sides: int", "Die no longer starts with sides, face"),
        ("face: int", "face: int\n    draw: int", "Die now requires draw"),
        ("def turned", "def _turned", "Die.turned is gone"),
        ("self, by", "self", "Die.turned has lost by"),
        ("is_top", "is_high", "Die.is_top is gone"),
        ("self.draws", "self._draws", "Cup.draws is gone"),
        ("odds: str", "chance: str", "Ask has lost odds"),
        (' = "even"', "", "Ask now requires odds"),
    ],
)
def test_a_change_that_stops_old_code_is_a_break(load, old, new, fault):
    assert breaks_after(load, old, new) == [f"small.{fault}"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SIDES = 6", "SIDES = 8\nFACES = 6"),
        ("SIDES = 6", "from math import pi as SIDES"),
        ("_hidden", "_secret"),
        ("pool,", "pool=1,"),
        ("bonus=0", "bonus=0, edge=0"),
        ("*, seed", "seed"),
        ("face: int", "face: int\n    draw: int = 0"),
        ("odds: str", "question: str = ''\n    odds: str"),
    ],
)
def test_a_change_that_old_code_survives_is_not(load, old, new):
    assert breaks_after(load, old, new) == []

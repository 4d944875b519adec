"""A short, seeded run of each fuzzer. scripts/fuzz runs them for longer."""

from types import SimpleNamespace

from tests.fuzz.engine import fuzz
from tests.fuzz.imports import Imports
from tests.fuzz.tables import Tables


def assert_survives(target, inputs):
    tally = fuzz(target, 0, lambda tally: tally.inputs < inputs)
    assert tally.faults == {}
    assert inputs / 10 < tally.accepted < inputs * 9 / 10


def test_the_table_reader():
    assert_survives(Tables(), 4_000)


def test_the_importer(api):
    assert_survives(Imports(api, rounds=1), 600)


def test_a_fault_is_reported_once_with_its_case():
    target = SimpleNamespace(seeds=[3], mutate=lambda rng, case: case - 1, check=lambda case: 1 / case)
    ((place, case),) = fuzz(target, 0, lambda tally: tally.inputs < 100).faults.items()
    assert (place.split()[0], case) == ("ZeroDivisionError", 0)

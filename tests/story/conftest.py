from tests.shared.conftest import game, kind  # noqa: F401

from tests.http.conftest import game, kind  # noqa: F401

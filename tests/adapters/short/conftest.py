from tests.http.conftest import keyed, kind, twin  # noqa: F401

from tests.shared.conftest import keyed, kind, twin  # noqa: F401

"""Errors that come from running a server, and that the domain knows nothing about."""

from domain.core.errors import Refusal


class SetupError(Exception):
    """Whoever runs the server must put something right. The message says what, and the command line prints it."""


class RateLimited(Refusal):
    """The caller has sent too many requests, and must wait."""

    seconds = 60
    """How long the caller should wait. It is sent as `Retry-After`."""

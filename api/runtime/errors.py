from domain.core.errors import Refusal


class SetupError(Exception):
    """Something that whoever runs the server must put right. Its text says what."""


class RateLimited(Refusal):
    seconds = 60

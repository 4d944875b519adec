"""Builds the errors that say why a file, or one table in it, cannot be read."""

from domain.core import limits
from domain.core.errors import Fault, InvalidRequest
from domain.core.text.wording import clip
from schemas.requests.faults import make_invalid_error


def make_line_fault(line: int, reason: str) -> Fault:
    """Returns a fault that points at a line. `reason` starts in lower case and has no final full stop."""
    return Fault(pointer="#", detail=f"On line {line}, {reason}.")


def make_line_error(line: int, reason: str) -> InvalidRequest:
    """Returns the error to raise for a single fault on a line."""
    return make_invalid_error([make_line_fault(line, reason)])


def add_table_name(error: InvalidRequest, table_name: str | None, cause: str | None = None) -> InvalidRequest:
    """Returns the error with a sentence that says which table it is about, after any sentence about its cause."""
    sentences = [error.detail]
    if cause:
        sentences.append(cause)
    if table_name:
        sentences.append(f"That is in the table “{clip(table_name, limits.NAME)}”.")
    return InvalidRequest(error.code, " ".join(sentences), error.faults)

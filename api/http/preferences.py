"""Reads the `Prefer` header of RFC 7240, with which a caller asks for an answer that leaves the game out."""

from fastapi import Request

MINIMAL_APPLIED = {"Preference-Applied": "return=minimal"}


def prefers_minimal(request: Request) -> bool:
    """Says whether the first `return` preference is `minimal`. Any other preference is ignored, as the RFC asks."""
    for preference in ",".join(request.headers.getlist("prefer")).split(","):
        without_parameters = preference.partition(";")[0]
        name, _, value = without_parameters.partition("=")
        if name.strip().lower() == "return":
            return value.strip().strip('"').lower() == "minimal"
    return False

"""Small turns of phrase that every summary uses."""

import unicodedata
from collections.abc import Iterable


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    *most, final = list(things) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentences(*parts: str | None) -> str:
    return " ".join(part for part in parts if part)


def stopped(text: str) -> str:
    """A player's words with a full stop, unless they end on their own punctuation."""
    text = text.strip()
    return text if text.endswith((".", "!", "?", "…", '"', "”")) else text + "."


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[0].upper() + text[1:]


def spoken(slug: str) -> str:
    return slug.replace("-", " ")


def folded(text: str) -> str:
    """For matching in any letter case, however an accent was typed."""
    return unicodedata.normalize("NFC", text.casefold())


def holds_text(text: str | None, part: str) -> bool:
    return not part or folded(part) in folded(text or "")

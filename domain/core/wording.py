"""Small turns of phrase that every summary uses."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

_SEPARATORS = re.compile(r"[\s_/-]+")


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


class _Folding(dict[int, str]):
    """A character at a time, since normalising a whole text is quadratic in a run of accents."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        # The classes below 10 are not accents: they make another letter, in kana and the Indic scripts.
        plain = "".join(part for part in parts if unicodedata.combining(part) < 10).translate(_LOOKALIKES)
        if code < 0x10000:
            self[code] = plain
        return plain


_LOOKALIKES = str.maketrans("‘’‚‛ʼ′‹›“”„‟«»łøđħı", "''''''''" + '""""""' + "lodhi")  # noqa: RUF001
_FOLDING = _Folding()


def folded(text: str) -> str:
    """For matching whatever the letter case, the accents and the shape of the quotes."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def canonical(name: Any) -> Any:
    """A name as people type it, such as `Almost Certain`, as its slug."""
    return _SEPARATORS.sub("-", name.strip().lower()) if isinstance(name, str) else name

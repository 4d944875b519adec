"""Small turns of phrase that every summary uses."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

_SEPARATORS = re.compile(r"[\s_/-]+")
_SENTENCE_ENDS = tuple('.!?…"”。！？」』।॥؟۔።։')  # noqa: RUF001
# Folding takes Korean syllables and voiced kana apart, and half of one must not match the whole.
_SPLIT_SYLLABLES = re.compile("[\u1100-\u11ff]+|[\u3041-\u30ff][\u3099\u309a]")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    *most, final = list(things) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def list_ids(ids: Iterable[str], last: str = "and") -> str:
    """Lists them in backticks, which mark a sentence as one for programmers."""
    return listed((f"`{each}`" for each in ids), last)


def sentences(*parts: str | None) -> str:
    return " ".join(part for part in parts if part)


def stopped(text: str) -> str:
    """A player's words with a full stop, unless they end on their own punctuation."""
    text = text.strip()
    return text if text.endswith(_SENTENCE_ENDS) else text + "."


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[0].upper() + text[1:]


def spoken(slug: str) -> str:
    return slug.replace("-", " ")


def _is_accent(character: str) -> bool:
    """Accents, and the optional vowel points of Hebrew and Arabic, may be left out without making another word.

    The other combining classes hold the vowel signs and tone marks of the Indic scripts, Thai, Lao and Tibetan.
    """
    combining_class = unicodedata.combining(character)
    return 10 <= combining_class <= 36 or combining_class >= 200


class _Folding(dict[int, str]):
    """A character at a time, since normalising a whole text is quadratic in a run of accents."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        plain = "".join(part for part in parts if not _is_accent(part)).translate(_LOOKALIKES)
        if code < 0x10000:
            self[code] = plain
        return plain


_LOOKALIKES = str.maketrans("‘’‚‛ʼ′‹›“”„‟«»łøđħı", "''''''''" + '""""""' + "lodhi")  # noqa: RUF001
_FOLDING = _Folding()


def folded(text: str) -> str:
    """For matching whatever the letter case, the accents and the shape of the quotes."""
    if text.isascii():
        return text.lower()
    return _SPLIT_SYLLABLES.sub(lambda found: unicodedata.normalize("NFC", found[0]), text.translate(_FOLDING))


def canonical(name: Any) -> Any:
    """A name as people type it, such as `Almost Certain`, as its slug."""
    return _SEPARATORS.sub("-", name.strip().lower()) if isinstance(name, str) else name

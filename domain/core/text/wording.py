"""Provides small helpers for writing sentences, and for comparing the texts that people type."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

_WORD_SEPARATORS = re.compile(r"[\s_/-]+")
_SENTENCE_ENDS = tuple('.!?…"”。！？」』।॥؟۔።։')  # noqa: RUF001

# Folding takes Korean syllables and voiced kana apart, and half of one must not match the whole.
_SPLIT_SYLLABLES = re.compile("[\u1100-\u11ff]+|[\u3041-\u30ff][\u3099\u309a]")
# Unicode does not decompose these quotation marks and letters, so they are mapped to ASCII by hand.
_LOOKALIKES = str.maketrans("‘’‚‛ʼ′‹›“”„‟«»łøđħı", "''''''''" + '""""""' + "lodhi")  # noqa: RUF001

CACHED_CODE_POINTS = 0x10000
"""A table of characters that is filled on demand keeps only code points below this, which limits its size."""


def clip(text: str, length: int) -> str:
    """Cuts a text to at most this length, ending it with an ellipsis if anything was cut."""
    if len(text) <= length:
        return text
    return text[: length - 1] + "…"


def format_count(number: int, one: str, many: str | None = None) -> str:
    """Writes a number with its noun, such as "1 die" or "2 dice". The plural is `one` plus "s", unless it is given."""
    if number == 1:
        return f"{number} {one}"
    if many:
        return f"{number} {many}"
    return f"{number} {one}s"


def format_list(things: Iterable[str], last: str = "and") -> str:
    """Joins texts as in "a, b and c". `last` is the word that comes before the final one."""
    items = list(things)
    if not items:
        return ""
    if len(items) == 1:
        return items[0]
    all_but_final = ", ".join(items[:-1])
    return f"{all_but_final} {last} {items[-1]}"


def list_ids(ids: Iterable[str], last: str = "and") -> str:
    """Joins ids as in "`a`, `b` and `c`". The backticks mark a sentence as one that is meant for programmers."""
    return format_list([f"`{identifier}`" for identifier in ids], last)


def join_sentences(*parts: str | None) -> str:
    """Joins sentences with spaces, leaving out any that are empty or None."""
    return " ".join(part for part in parts if part)


def add_full_stop(text: str) -> str:
    """Adds a full stop to a player's words, unless they already end in punctuation."""
    text = text.strip()
    if text.endswith(_SENTENCE_ENDS):
        return text
    return text + "."


def capitalise(text: str) -> str:
    """Makes the first letter a capital. Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[0].upper() + text[1:]


def unslugify(slug: str) -> str:
    """Turns a slug such as `face-danger` into words, such as "face danger"."""
    return slug.replace("-", " ")


def normalise_name(name: Any) -> Any:
    """Turns a name as people type it, such as "Almost Certain", into its slug.

    It runs before a request is validated, so anything but a text is passed through for validation to refuse.
    """
    if not isinstance(name, str):
        return name
    return _WORD_SEPARATORS.sub("-", name.strip().lower())


def fold_text(text: str) -> str:
    """Folds a text for matching, so that letter case, accents and the shape of quotation marks make no difference."""
    if text.isascii():
        return text.lower()
    decomposed = text.translate(_FOLDING_TABLE)
    return _SPLIT_SYLLABLES.sub(lambda match: unicodedata.normalize("NFC", match[0]), decomposed)


def _is_accent(character: str) -> bool:
    """Says whether a character is a mark that can be left out without making another word.

    Those are accents, and the optional vowel points of Hebrew and Arabic. The other combining classes hold the vowel
    signs and tone marks of the Indic scripts, Thai, Lao and Tibetan.
    """
    combining_class = unicodedata.combining(character)
    return 10 <= combining_class <= 36 or combining_class >= 200


class _FoldingTable(dict[int, str]):
    """Tells `str.translate` the folded form of each character, which it works out on first use.

    Texts are folded a character at a time, since normalising a whole text takes quadratic time in a run of accents.
    """

    def __missing__(self, code_point: int) -> str:
        lower_case = unicodedata.normalize("NFKD", chr(code_point)).casefold()
        decomposed = unicodedata.normalize("NFKD", lower_case)
        unaccented = "".join(character for character in decomposed if not _is_accent(character))
        result = unaccented.translate(_LOOKALIKES)
        if code_point < CACHED_CODE_POINTS:
            self[code_point] = result
        return result


_FOLDING_TABLE = _FoldingTable()

"""Finds where a text is quoted. A quotation may be cut short, so a text is recognised by its first characters."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator

from domain.core.text.wording import fold_text

PREFIX_LENGTH = 60
_ELLIPSIS = fold_text("…")
_WINDOW_LENGTH = PREFIX_LENGTH + len(_ELLIPSIS)

# Most scripts put no space before a quotation, so only Latin letters and digits are taken to continue a word.
_POSSIBLE_START = re.compile(r"(?<![a-z0-9])\S")
_INSIDE_A_WORD = re.compile(r"(?<=[a-z0-9])[a-z0-9]")


def take_prefix(text: str) -> str:
    """Returns the first characters of a text, by which it is recognised."""
    return text.strip()[:PREFIX_LENGTH]


class PrefixIndex:
    """Holds the prefixes of some texts, and finds them in other texts.

    The prefixes are kept sorted, so a search costs much the same for ten of them as for ten thousand.
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        # These prefixes are not a whole text, and so may end in the middle of a word.
        self._truncated: set[str] = set()
        self._prefixes = sorted(self._register_prefix(text) for text in texts)

    def add(self, text: str) -> None:
        insort(self._prefixes, self._register_prefix(text))

    def remove(self, text: str) -> None:
        position = bisect_left(self._prefixes, self._register_prefix(text))
        del self._prefixes[position]

    def is_any_found_in(self, text: str) -> bool:
        """Says whether the text contains any of the indexed texts as whole words, or the prefix of a long one."""
        return any(self._starts_with_prefix(window) for window in self._list_windows(text))

    def may_be_quoted_in(self, sentence: str) -> bool:
        """Says whether the sentence contains one of the prefixes, or a piece of one that an ellipsis cuts short."""
        for window in self._list_windows(sentence):
            if self._starts_with_prefix(window) or self._starts_with_clipped_prefix(window):
                return True
        return False

    def _register_prefix(self, text: str) -> str:
        """Returns a text's folded prefix, and records whether that is less than the whole text."""
        # Folding can make a text longer, so it is cut again afterwards.
        folded_text = fold_text(take_prefix(text)).strip()
        prefix = folded_text[:PREFIX_LENGTH]
        if len(text.strip()) >= PREFIX_LENGTH or len(folded_text) >= PREFIX_LENGTH:
            self._truncated.add(prefix)
        return prefix

    def _list_windows(self, text: str) -> Iterator[str]:
        """Yields a piece of the folded text from each position at which a quotation could begin."""
        if not self._prefixes:
            return
        folded_text = fold_text(text)
        for match in _POSSIBLE_START.finditer(folded_text):
            yield folded_text[match.start() : match.start() + _WINDOW_LENGTH]

    def _starts_with_prefix(self, window: str) -> bool:
        """Says whether the window starts with one of the prefixes.

        Such a prefix either sorts just before the window, or is the start of the prefix that does. So each round
        shortens the candidate to what it shares with its neighbour, and looks again.
        """
        candidate = window
        while candidate:
            position = bisect_right(self._prefixes, candidate)
            if position == 0:
                return False
            nearest = self._prefixes[position - 1]
            if not nearest or not candidate.startswith(nearest):
                candidate = _find_common_prefix(candidate, nearest)
            elif nearest in self._truncated or not _INSIDE_A_WORD.match(window, len(nearest)):
                return True
            else:
                # This is a whole text that matches only part of a word, but a shorter one may still match.
                candidate = nearest[:-1]
        return False

    def _starts_with_clipped_prefix(self, window: str) -> bool:
        """Says whether the window starts with the beginning of a prefix, followed by an ellipsis."""
        # The text may have dots of its own, so any ellipsis may be the one that cut it.
        end = window.find(_ELLIPSIS, 1)
        while end > 0:
            piece = window[:end]
            position = bisect_left(self._prefixes, piece)
            if position < len(self._prefixes) and self._prefixes[position].startswith(piece):
                return True
            end = window.find(_ELLIPSIS, end + 1)
        return False


def _find_common_prefix(first: str, second: str) -> str:
    for length, (first_character, second_character) in enumerate(zip(first, second, strict=False)):
        if first_character != second_character:
            return first[:length]
    return first[: len(second)]

"""Finding where a text is quoted. A quotation may be cut short, so a text is known by its start."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator

from domain.core.wording import folded

START_LENGTH = 60
_CUT = folded("…")
# Most scripts put no space before a quotation, so only Latin letters and digits are taken to run on.
_MAY_BEGIN_A_TEXT = re.compile(r"(?<![a-z0-9])\S")
_INSIDE_A_WORD = re.compile(r"(?<=[a-z0-9])[a-z0-9]")


def start_of(text: str) -> str:
    return text.strip()[:START_LENGTH]


class TextStarts:
    """The starts of some texts. They are kept sorted, so a search costs much the same for ten or for ten thousand."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._cut_short: set[str] = set()
        """The starts that are not a whole text, and so may end in the middle of a word."""
        self._starts = sorted(map(self._fold, texts))

    def add(self, text: str) -> None:
        insort(self._starts, self._fold(text))

    def remove(self, text: str) -> None:
        del self._starts[bisect_left(self._starts, self._fold(text))]

    def are_found_in(self, text: str) -> bool:
        """Says whether the text holds any of them as whole words, or the start of a long one."""
        return any(map(self._begins_with_one, self._list_windows(text)))

    def may_be_quoted_in(self, sentence: str) -> bool:
        """Says whether the sentence holds one of their starts, or a piece of one that an ellipsis has cut short."""
        return any(self._begins_with_one(each) or self._is_one_cut(each) for each in self._list_windows(sentence))

    def _list_windows(self, text: str) -> Iterator[str]:
        if self._starts:
            plain = folded(text)
            for match in _MAY_BEGIN_A_TEXT.finditer(plain):
                yield plain[match.start() : match.start() + START_LENGTH + len(_CUT)]

    def _begins_with_one(self, window: str) -> bool:
        # A start that the window begins with sorts just before it, or is part of whichever start does.
        piece = window
        while piece:
            position = bisect_right(self._starts, piece)
            if position == 0:
                return False
            nearest = self._starts[position - 1]
            if not (nearest and piece.startswith(nearest)):
                piece = _find_shared_start(piece, nearest)
            elif nearest in self._cut_short or not _INSIDE_A_WORD.match(window, len(nearest)):
                return True
            else:
                piece = nearest[:-1]
        return False

    def _is_one_cut(self, window: str) -> bool:
        # The text may have dots of its own, so any ellipsis may be the one that cut it.
        end = window.find(_CUT, 1)
        while end > 0:
            position = bisect_left(self._starts, window[:end])
            if position < len(self._starts) and self._starts[position].startswith(window[:end]):
                return True
            end = window.find(_CUT, end + 1)
        return False

    def _fold(self, text: str) -> str:
        plain = folded(start_of(text)).strip()
        start = plain[:START_LENGTH]
        if max(len(text.strip()), len(plain)) >= START_LENGTH:
            self._cut_short.add(start)
        return start


def _find_shared_start(one: str, other: str) -> str:
    for length, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return one[:length]
    return one[: len(other)]

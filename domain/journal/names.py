"""Finds a card's name in a text, in any script."""

import re
import unicodedata

from domain.core.wording import folded

_ARTICLES_AND_TITLES = frozenset(
    re.findall(
        r"\w+",
        """a an the of and la le les el los las der die das de du von van
        mr mrs ms mx miss mister madam madame sir dame lord lady dr doc doctor prof professor saint st
        father mother brother sister uncle aunt reverend rev agent detective inspector officer judge mayor
        private corporal sergeant sgt lieutenant lt captain capt major colonel general commander""",
    )
)

# Each of these is the inside of a character class.
_THAI_TO_MYANMAR = "\u0e00-\u109f"
_KHMER = "\u1780-\u17ff"
_KANA = "\u3040-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"
_UNSPACED = _THAI_TO_MYANMAR + _KHMER + _KANA + _HAN
_JOINED = _UNSPACED + _HANGUL
_BENGALI = "\u0980-\u09ff"
_GUJARATI_TO_SINHALA = "\u0a80-\u0dff"
_GEORGIAN = "\u10d0-\u10ff"

_WORD = re.compile(rf"[{_JOINED}]+|[^ '’{_JOINED}]+(?:['’](?!s\b)[^ '’{_JOINED}]+)*")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_IS_JOINED = re.compile(f"[{_JOINED}]")
_TAKES_ENDINGS = re.compile(f"[{_BENGALI}{_GUJARATI_TO_SINHALA}{_GEORGIAN}]")
_MARKS_IN_JOINED_SCRIPTS = "".join(
    chr(code) for code in range(0x0E00, 0x1800) if unicodedata.category(chr(code)) in ("Mn", "Mc")
)
# Hebrew and Arabic write "and", "to", "in" and the like as a letter at the front of the next word.
_PREFIXES = "(?:[\u05d5\u05d1\u05db\u05dc\u05de\u05e9\u05d4\u0648\u0641\u0628\u0643\u0644]{1,2})?"


class _WordCharacters(dict[int, str]):
    """A table for `str.translate` that turns whatever cannot be in a word into a space.

    A regular expression cannot do this, since its idea of a letter leaves out vowel signs and other marks.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if "VARIATION SELECTOR" in unicodedata.name(character, ""):
            result = ""
        elif character.isalnum() or character in "_'’" or unicodedata.category(character) in ("Mn", "Mc"):
            result = character
        else:
            result = " "
        if code < 0x10000:
            self[code] = result
        return result


_WORD_CHARACTERS = _WordCharacters()


def split_words(text: str) -> list[str]:
    """Splits a text into words. A run of text in a script that joins its words counts as one."""
    return _WORD.findall(text.translate(_WORD_CHARACTERS))


class Name:
    """A text mentions a name if it has one of the name's capitalised words, or else the whole name."""

    def __init__(self, name: str) -> None:
        words = split_words(name)
        own_words = [word for word in words if folded(word) not in _ARTICLES_AND_TITLES]
        self._capitalised = {folded(word) for word in own_words if word[0].isupper() and len(word) > 1}
        # Where ordinary words have no spaces between them, a space parts a family name from a given name.
        phrases = [[word] for word in words if _IS_UNSPACED.match(word) and len(word) > 1]
        if not self._capitalised:
            has_no_case = own_words and all(word.lower() == word.upper() for word in own_words)
            is_foreign = has_no_case and not "".join(own_words).isascii()
            phrases.append(own_words if is_foreign else words)
        self._patterns = [_compile_phrase(phrase) for phrase in phrases if folded("".join(phrase))]

    def is_mentioned_in(self, text: str) -> bool:
        words = split_words(text)
        if self._capitalised and any(word[0].isupper() and folded(word) in self._capitalised for word in set(words)):
            return True
        if not self._patterns:
            return False
        line = folded(f" {' '.join(words)} ")
        return any(pattern.search(line) for pattern in self._patterns)


def _compile_phrase(words: list[str]) -> re.Pattern[str]:
    """Makes a pattern that finds these words in a folded line, which has one space on each side of every word."""
    phrase = folded(" ".join(words))
    gap = " ?" if _IS_JOINED.search(phrase) else " "
    middle = gap.join(re.escape(word) for word in phrase.split(" "))

    if _IS_JOINED.match(phrase[0]):
        start = ""
    elif unicodedata.bidirectional(phrase[0]) in ("R", "AL"):
        start = f" {_PREFIXES}"
    else:
        start = " "

    if _IS_JOINED.match(phrase[-1]):
        end = f"(?![{_MARKS_IN_JOINED_SCRIPTS}])"
    elif _TAKES_ENDINGS.match(phrase[-1]):
        end = ""
    else:
        end = " "
    return re.compile(start + middle + end)

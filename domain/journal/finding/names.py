"""Finds a card's name in a text, in any script."""

import re
import unicodedata
from collections.abc import Set
from functools import cached_property

from domain.core.text.wording import CACHED_CODE_POINTS, fold_text

# These words are too common to identify anyone.
_ARTICLES_AND_TITLES = frozenset(
    re.findall(
        r"\w+",
        """a an the of and la le les el los las der die das de du von van
        mr mrs ms mx miss mister madam madame sir dame lord lady dr doc doctor prof professor saint st
        father mother brother sister uncle aunt reverend rev agent detective inspector officer judge mayor
        private corporal sergeant sgt lieutenant lt captain capt major colonel general commander""",
    )
)

# Each script's range is written as the inside of a regular expression's character class.
_THAI_TO_MYANMAR = "\u0e00-\u109f"
_KHMER = "\u1780-\u17ff"
_KANA = "\u3040-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"
_BENGALI = "\u0980-\u09ff"
_GUJARATI_TO_SINHALA = "\u0a80-\u0dff"
_GEORGIAN = "\u10d0-\u10ff"

# These scripts put no spaces between words.
_UNSPACED = _THAI_TO_MYANMAR + _KHMER + _KANA + _HAN
# In these, a name may be joined to other words. Korean has spaces, but attaches particles to a name.
_JOINED = _UNSPACED + _HANGUL

# A word is a run of a joined script, or a run of anything else. It may hold an apostrophe, but not a possessive "'s".
_WORD = re.compile(rf"[{_JOINED}]+|[^ '’{_JOINED}]+(?:['’](?!s\b)[^ '’{_JOINED}]+)*")
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_JOINED_CHARACTER = re.compile(f"[{_JOINED}]")
# These scripts add case endings to a name.
_INFLECTED_CHARACTER = re.compile(f"[{_BENGALI}{_GUJARATI_TO_SINHALA}{_GEORGIAN}]")
_MARK_CATEGORIES = ("Mn", "Mc")
_MARKS_IN_JOINED_SCRIPTS = "".join(
    chr(code_point) for code_point in range(0x0E00, 0x1800) if unicodedata.category(chr(code_point)) in _MARK_CATEGORIES
)
_RIGHT_TO_LEFT_CLASSES = ("R", "AL")
# Hebrew and Arabic write "and", "to", "in" and the like as a letter at the front of the next word.
_ONE_LETTER_PREFIXES = "(?:[\u05d5\u05d1\u05db\u05dc\u05de\u05e9\u05d4\u0648\u0641\u0628\u0643\u0644]{1,2})?"


class _WordCharacterTable(dict[int, str]):
    """Tells `str.translate` to turn whatever cannot be in a word into a space. It is filled on demand.

    A regular expression cannot do this, since its idea of a letter leaves out vowel signs and other marks.
    """

    def __missing__(self, code_point: int) -> str:
        character = chr(code_point)
        if "VARIATION SELECTOR" in unicodedata.name(character, ""):
            result = ""
        elif character.isalnum() or character in "_'’" or unicodedata.category(character) in _MARK_CATEGORIES:
            result = character
        else:
            result = " "
        if code_point < CACHED_CODE_POINTS:
            self[code_point] = result
        return result


_WORD_CHARACTER_TABLE = _WordCharacterTable()


def split_words(text: str) -> list[str]:
    """Splits a text into words. A run of text in a script that joins its words counts as one."""
    return _WORD.findall(text.translate(_WORD_CHARACTER_TABLE))


class SplitText:
    """Holds a text as words, so that it can be searched for many names."""

    def __init__(self, text: str) -> None:
        self._words = split_words(text)

    @cached_property
    def capitalised_words(self) -> set[str]:
        return {fold_text(word) for word in set(self._words) if word[0].isupper()}

    @cached_property
    def line(self) -> str:
        """Returns the folded words, with one space on each side of every word."""
        return fold_text(f" {' '.join(self._words)} ")


def list_telling_words(name: str) -> set[str]:
    """Lists the folded words by which a name is known: the capitalised ones, apart from articles and titles."""
    words = {fold_text(word) for word in split_words(name) if word[0].isupper() and len(word) > 1}
    return words - _ARTICLES_AND_TITLES


class NameMatcher:
    """Finds mentions of one name.

    A text mentions the name if it has any of the name's telling words, other than the `ambiguous_words`. If the name
    has no such word, the text must have the whole name.
    """

    def __init__(self, name: str, ambiguous_words: Set[str] = frozenset()) -> None:
        words = split_words(name)
        distinctive_words = [word for word in words if fold_text(word) not in _ARTICLES_AND_TITLES]
        self._capitalised_words = list_telling_words(name) - ambiguous_words

        # Where ordinary words have no spaces between them, a space separates a family name from a given name.
        phrases = [[word] for word in words if _UNSPACED_CHARACTER.match(word) and len(word) > 1]
        if not self._capitalised_words:
            if _is_in_caseless_script(distinctive_words):
                phrases.append(distinctive_words)
            else:
                phrases.append(words)
        self._patterns = [_compile_phrase(phrase) for phrase in phrases if fold_text("".join(phrase))]

    def is_mentioned_in(self, text: SplitText) -> bool:
        """Says whether a text mentions the name."""
        if self._capitalised_words and not self._capitalised_words.isdisjoint(text.capitalised_words):
            return True
        return any(pattern.search(text.line) for pattern in self._patterns)


def _is_in_caseless_script(words: list[str]) -> bool:
    """Says whether these words are in a script that has no capitals. A number in ASCII digits does not count."""
    if "".join(words).isascii():
        return False
    return all(word.lower() == word.upper() for word in words)


def _compile_phrase(words: list[str]) -> re.Pattern[str]:
    """Makes a pattern that finds these words in a folded line, which has one space on each side of every word."""
    phrase = fold_text(" ".join(words))
    separator = " "
    if _JOINED_CHARACTER.search(phrase):
        separator = " ?"
    middle = separator.join(re.escape(word) for word in phrase.split(" "))
    return re.compile(_choose_start_pattern(phrase[0]) + middle + _choose_end_pattern(phrase[-1]))


def _choose_start_pattern(first_character: str) -> str:
    """Returns the pattern for what must come before a name that starts with this character."""
    if _JOINED_CHARACTER.match(first_character):
        return ""
    if unicodedata.bidirectional(first_character) in _RIGHT_TO_LEFT_CLASSES:
        return f" {_ONE_LETTER_PREFIXES}"
    return " "


def _choose_end_pattern(last_character: str) -> str:
    """Returns the pattern for what must come after a name that ends in this character."""
    if _JOINED_CHARACTER.match(last_character):
        # A vowel sign or a tone mark would make another word of it.
        return f"(?![{_MARKS_IN_JOINED_SCRIPTS}])"
    if _INFLECTED_CHARACTER.match(last_character):
        return ""
    return " "

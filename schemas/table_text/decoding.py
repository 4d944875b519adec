"""From bytes to lines."""

import codecs
import re
from encodings.aliases import aliases

from domain.errors import malformed
from domain.wording import clip
from schemas.table_text.records import unreadable

_MARKS = {
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
    codecs.BOM_UTF8: "utf_8",
}
# Python also has codecs that are no character set, some of them slow, and some that yield lone surrogates.
_FAMILIES = ("utf_8", "utf_16", "utf_32", "cp", "iso8859", "mac", "koi8", "shift_jis", "euc", "gb", "big5")
_CHARSETS = {
    name.replace("_", ""): "cp1252" if codec == "latin_1" else codec
    for alias, codec in aliases.items()
    if codec.startswith((*_FAMILIES, "latin_1", "ascii"))
    for name in (alias, codec)
}
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_ANOTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{5}")
_CUT_SHORT = (b"\xc2", b"\xc3", b"\xe2\x80")
_ADVICE = "Save it as UTF-8, or name its encoding, as in “Content-Type: text/csv; charset=windows-1251”"


def lines_of(content: bytes, charset: str | None) -> list[str]:
    codec = _marked(content) or _wide(content) or _declared(charset) or _narrow(content)
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        line = len(_split(content[: error.start].decode(codec, "replace")))
        raise unreadable(line, f"the file is cut short or is not {codec.replace('_', '-')}. {_ADVICE}") from None
    if control := _CONTROL.search(text.rstrip("\x1a")):
        what = "a NUL" if control[0] == "\0" else "a control character"
        line = len(_split(text[: control.start()]))
        raise unreadable(line, f"there is {what}, which is not text. Remove it, or save a workbook as CSV")
    return _split(text.rstrip("\x1a").replace("\ufeff", ""))


def _split(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _marked(content: bytes) -> str | None:
    return next((codec for mark, codec in _MARKS.items() if content.startswith(mark)), None)


def _wide(content: bytes) -> str | None:
    """UTF-16 without a mark. One stray NUL must not pass for it, so ASCII or the line breaks must line up."""
    if b"\0" not in content:
        return None
    for codec in sorted(("utf_16_le", "utf_16_be"), key=lambda each: -_ascii_in(content.decode(each, "ignore"))):
        text = content.decode(codec, "ignore")
        if _ascii_in(text) > max(1, len(text) / 2) or text.count("\n") > max(1, content.count(b"\n") / 2):
            return codec
    return None


def _ascii_in(text: str) -> int:
    return len(text.replace("\0", "").encode("ascii", "ignore"))


def _declared(charset: str | None) -> str | None:
    if not charset:
        return None
    codec = _CHARSETS.get(re.sub(r"[\W_]", "", charset.lower()))
    if codec is None:
        raise malformed("Content-Type", f"The charset “{clip(ascii(charset)[1:-1], 40)}” is unknown. Send UTF-8.")
    return codec


def _narrow(content: bytes) -> str:
    """Damaged UTF-8 stays UTF-8, to be refused: as Windows-1252 it would be read, and garbled."""
    if content.endswith(_CUT_SHORT) and content[:-2].isascii():
        return "utf_8"
    sound = content.decode("utf_8", "ignore")
    if len(content) - len(sound.encode()) <= 2 * (len(sound) - len(sound.encode("ascii", "ignore"))):
        return "utf_8"
    if run := _ANOTHER_ALPHABET.search(content):
        line = len(_split(content[: run.start()].decode("latin_1")))
        raise unreadable(line, f"the text is neither UTF-8 nor Windows-1252. {_ADVICE}")
    return "cp1252"

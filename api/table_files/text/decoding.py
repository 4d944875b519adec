"""From bytes to lines."""

import re
from encodings.aliases import aliases

from api.table_files.text.records import unreadable
from domain.core.errors import malformed
from domain.core.wording import clip

# Left to choose among all that it knows, chardet misreads short Windows-1252 files.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Python also has codecs that are no character set, some of them slow, and some that yield lone surrogates.
_FAMILIES = ("utf_8", "utf_16", "utf_32", "cp", "iso8859", "mac", "koi8", "shift_jis", "euc", "gb", "big5")
_CHARSETS = {
    name.replace("_", ""): "cp1252" if codec == "latin_1" else codec
    for alias, codec in aliases.items()
    if codec.startswith((*_FAMILIES, "latin_1", "ascii"))
    for name in (alias, codec)
}
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_DOS_END = "\x1a"
_ADVICE = "Save it as UTF-8, or name its encoding, as in “Content-Type: text/csv; charset=windows-1251”"


def lines_of(content: bytes, charset: str | None) -> list[str]:
    codec = _declared(charset) if charset else _detected(content.rstrip(_DOS_END.encode()))
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        line = len(_split(content[: error.start].decode(codec, "replace")))
        raise unreadable(line, f"the file is cut short or is not {codec.replace('_', '-')}. {_ADVICE}") from None
    if control := _CONTROL.search(text.rstrip(_DOS_END)):
        what = "a NUL" if control[0] == "\0" else "a control character"
        line = len(_split(text[: control.start()]))
        raise unreadable(line, f"there is {what}, which is not text. Remove it, or save a workbook as CSV")
    return _split(text.rstrip(_DOS_END).replace("\ufeff", ""))


def _split(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _detected(content: bytes) -> str:
    """Bytes that are no text get no name. As UTF-8 they are refused, with the line."""
    import chardet  # Its 11 MB are spared in a process that reads no file.

    found = chardet.detect(content, include_encodings=_DETECTED, max_bytes=len(content) + 1, compat_names=False)
    return found["encoding"] or _short_utf_16(content) or "utf-8"


def _short_utf_16(content: bytes) -> str | None:
    """A file of a few characters is too short for chardet, but its NULs show the byte order."""
    halves = {"utf-16-be": content[::2], "utf-16-le": content[1::2]}
    fitting = (codec for codec, high in halves.items() if 2 * high.count(0) > len(high))
    return next(fitting, None) if len(content) % 2 == 0 else None


def _declared(charset: str) -> str:
    codec = _CHARSETS.get(re.sub(r"[\W_]", "", charset.lower()))
    if codec is None:
        raise malformed("Content-Type", f"The charset “{clip(ascii(charset)[1:-1], 40)}” is unknown. Send UTF-8.")
    return codec

"""From bytes to lines."""

import re
from encodings.aliases import aliases

from api.table_files.parts import unreadable
from domain.core.errors import Reading, UnclearEncoding, malformed
from domain.core.wording import clip

# Those that Excel and Notepad save in. Left to choose among all that it knows, chardet misreads short files.
_DETECTED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "cp950", "gb18030"),
)
# Python also has codecs that are no character set, some of them slow, and some that yield lone surrogates.
_FAMILIES = ("utf_8", "utf_16", "utf_32", "cp", "iso8859", "mac", "koi8", "shift_jis", "euc", "gb", "big5")
_CHARSETS = {
    name.replace("_", ""): "cp1252" if codec == "latin_1" else codec
    for alias, codec in aliases.items()
    if codec.startswith((*_FAMILIES, "latin_1", "ascii"))
    for name in (alias, codec)
}
CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_READING_LENGTH = 100
_DOS_END = "\x1a"
_ADVICE = "Save it as UTF-8. Or name its encoding, as in `Content-Type: text/csv; charset=windows-1251`"


def lines_of(content: bytes, charset: str | None) -> list[str]:
    codec = _declared(charset) if charset else _detected(content.rstrip(_DOS_END.encode()))
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        line = len(_split(content[: error.start].decode(codec, "replace")))
        raise unreadable(line, f"the file is cut short or is not {codec.replace('_', '-')}. {_ADVICE}") from None
    if control := CONTROL.search(text.rstrip(_DOS_END)):
        what = "a NUL character" if control[0] == "\0" else "a control character"
        line = len(_split(text[: control.start()]))
        raise unreadable(
            line, f"there is {what}, which is not text. Remove it, or if this is a workbook, load it as one. {_ADVICE}"
        )
    return _split(text.rstrip(_DOS_END).replace("\ufeff", ""))


def _split(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _detected(content: bytes) -> str:
    """Bytes that are no text get no name. As UTF-8 they are refused, with the line."""
    import chardet  # Its 11 MB are spared in a process that reads no file.

    best, *others = chardet.detect_all(
        content, ignore_threshold=True, include_encodings=_DETECTED, max_bytes=len(content) + 1, compat_names=False
    )
    codec = best["encoding"] or "utf-8"
    for other in others:
        if other["encoding"] and _is_level(best["confidence"], other["confidence"], (codec, other["encoding"])):
            _check_alike(content, codec, other["encoding"])
    return codec


def _is_level(best: float, other: float, codecs: tuple[str, str]) -> bool:
    """Windows-1252 is the commonest by far, so it gets more leeway. A few Italian words score well as Cyrillic."""
    if codecs[1] == "cp1252":
        return other > best * (0.25 if codecs[0] == "cp1251" else 0.45)
    return other > best / 2 and best - other < max(0.01, best / 10)


def _check_alike(content: bytes, codec: str, other: str) -> None:
    readings = (_split(content.decode(each, "replace")) for each in (codec, other))
    for line, (one, two) in enumerate(zip(*readings, strict=False), 1):
        if one != two and "\ufffd" not in two:
            start = max(next((at for at, (a, b) in enumerate(zip(one, two, strict=False)) if a != b), 0) - 20, 0)
            first = Reading(codec, _cut_reading(one, start))
            second = Reading(other, _cut_reading(two, start))
            raise _explain_unclear_encoding(line, first, second)


def _cut_reading(line: str, start: int) -> str:
    """A long line is shown from a little before the place where its readings part."""
    return line if len(line) <= _READING_LENGTH else line[start : start + _READING_LENGTH]


def _explain_unclear_encoding(line: int, first: Reading, second: Reading) -> UnclearEncoding:
    fault = unreadable(
        line,
        f"the encoding is unclear: the file reads either “{first.text}” or “{second.text}”. Save it as UTF-8. "
        f"Or add `; charset={first.charset}` for the first, or `; charset={second.charset}` for the second, "
        "to the `Content-Type`",
    )
    return UnclearEncoding(fault.code, fault.detail, fault.faults, (first, second))


def _declared(charset: str) -> str:
    codec = _CHARSETS.get(re.sub(r"[\W_]", "", charset.lower()))
    if codec is None:
        raise malformed(
            "Content-Type",
            f"The file's encoding is unknown. Save it as UTF-8. "
            f"There is no `charset={clip(ascii(charset)[1:-1], 40)}`.",
        )
    return codec

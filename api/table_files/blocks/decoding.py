"""Decodes a text file into lines, and detects its encoding if the request does not name one."""

import re
from encodings.aliases import aliases

from api.table_files.blocks.readings import require_one_reading
from api.table_files.errors import make_line_error
from domain.core.errors import make_field_error
from domain.core.text.wording import clip

CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x1f]")
# Excel and Notepad save in these. If chardet may choose among all that it knows, it misreads short files.
_UNICODE_CODECS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY_CODECS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "cp950", "gb18030")
# Python also has codecs that are not character sets. Some of those are slow, and some yield lone surrogates.
_ALLOWED_CODEC_PREFIXES = (
    "utf_8",
    "utf_16",
    "utf_32",
    "cp",
    "iso8859",
    "mac",
    "koi8",
    "shift_jis",
    "euc",
    "gb",
    "big5",
    "latin_1",
    "ascii",
)
_DOS_END_OF_FILE = "\x1a"
_ADVICE = "Save it as UTF-8. Or name its encoding, as in `Content-Type: text/csv; charset=windows-1251`"


def _index_codecs() -> dict[str, str]:
    """Maps each name of each allowed character set, without punctuation, to Python's codec for it."""
    codecs = {}
    for alias, codec in aliases.items():
        if not codec.startswith(_ALLOWED_CODEC_PREFIXES):
            continue
        names = (alias, codec)
        # As in a browser, Latin-1 is taken to mean Windows-1252.
        if codec == "latin_1":
            codec = "cp1252"
        for name in names:
            codecs[name.replace("_", "")] = codec
    return codecs


_CODECS_BY_CHARSET = _index_codecs()


def decode_lines(content: bytes, charset: str | None) -> list[str]:
    """Returns a file's lines, or raises `InvalidRequest` if it is not text or its encoding is unclear."""
    codec = _choose_codec(content, charset)
    try:
        text = content.decode(codec)
    except UnicodeDecodeError as error:
        line = len(_split_lines(content[: error.start].decode(codec, "replace")))
        raise make_line_error(line, f"the file is cut short or is not {codec.replace('_', '-')}. {_ADVICE}") from None
    text = text.rstrip(_DOS_END_OF_FILE)
    _refuse_control_characters(text)
    return _split_lines(text.replace("\ufeff", ""))


def _split_lines(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _refuse_control_characters(text: str) -> None:
    match = CONTROL_CHARACTER.search(text)
    if match is None:
        return
    culprit = "a NUL character" if match[0] == "\0" else "a control character"
    line = len(_split_lines(text[: match.start()]))
    raise make_line_error(
        line, f"there is {culprit}, which is not text. Remove it, or if this is a workbook, load it as one. {_ADVICE}"
    )


def _choose_codec(content: bytes, charset: str | None) -> str:
    if charset:
        return _look_up_codec(charset)
    return _detect_codec(content.rstrip(_DOS_END_OF_FILE.encode()))


def _look_up_codec(charset: str) -> str:
    codec = _CODECS_BY_CHARSET.get(re.sub(r"[\W_]", "", charset.lower()))
    if codec is None:
        escaped_charset = ascii(charset)[1:-1]
        raise make_field_error(
            "Content-Type",
            f"The file's encoding is unknown. Save it as UTF-8. There is no `charset={clip(escaped_charset, 40)}`.",
        )
    return codec


def _detect_codec(content: bytes) -> str:
    """Returns the likeliest codec, or raises `UnclearEncoding` if one that is nearly as likely reads differently."""
    # Importing it here saves 11 MB in a process that never reads a file.
    import chardet

    best, *rivals = chardet.detect_all(
        content,
        ignore_threshold=True,
        include_encodings=_UNICODE_CODECS + _LEGACY_CODECS,
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    # Chardet names no encoding for bytes that are not text. As UTF-8 they are then refused, with a line number.
    codec = best["encoding"] or "utf-8"
    likely_codecs = [codec]
    for rival in rivals:
        rival_codec = rival["encoding"]
        if rival_codec and _is_nearly_as_likely(codec, best["confidence"], rival_codec, rival["confidence"]):
            likely_codecs.append(rival_codec)
    if len(likely_codecs) > 1:
        require_one_reading({name: _split_lines(content.decode(name, "replace")) for name in likely_codecs})
    return codec


def _is_nearly_as_likely(codec: str, confidence: float, rival_codec: str, rival_confidence: float) -> bool:
    # Windows-1252 is by far the commonest, so it gets more leeway.
    if rival_codec == "cp1252":
        # A few Italian words score well as Cyrillic.
        if codec == "cp1251":
            return rival_confidence > confidence * 0.25
        return rival_confidence > confidence * 0.45
    return rival_confidence > confidence / 2 and confidence - rival_confidence < max(0.01, confidence / 10)

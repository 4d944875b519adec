"""What a line is, going by its look: a title, a note that is no part of a table, or the rest of the line above."""

import re
from collections.abc import Sequence

from api.table_files.looks.dice import die_in_title
from api.table_files.looks.headers import is_heading, title_of

BULLET = re.compile(r"[-*+–—]\s+|[•◦▪‣·●]\s*")
RULE = re.compile(r"[-=*_ ]{3,}|```\w*")
BLOCK_ID = re.compile(r"\^([\w-]+)")
_TAGS = re.compile(r"#[^\W\d][\w/-]*(?:,? +#[\w/-]+)*")
_BOLD = re.compile(r"(\*\*|__)\*?[^*_]+\*?\1:?")
_SHEET_COMMENT = re.compile(r"\s*(?://|#(?! *[,;\t|]))")
_PIPED = re.compile(r"`dice[^`]{1,300}`|\[\[[^\[\]]{1,300}\]\]|\{[^{}]{1,300}\}")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_STRONG = re.compile(
    r"(?<![\\*])(\*{2,3})(?=[^\s*])([^*]{1,1000})(?<![\s\\])\1|(?<![\\\w])__(?=[^\s_])([^_]{1,1000})__(?!\w)"
)
_COMMENT_ENDS = {"<!--": "-->", "%%": "%%"}
# Decoding refuses control characters, so no file has one of its own.
_SHIELD = "\x01"
_WRAP_WIDTH = 25
_LONGEST_ROW = 2_000


def shielded(line: str) -> str:
    """Hides the pipe of `[[note|alias]]` or `{this|that}` from whatever splits cells."""
    return _PIPED.sub(lambda held: held[0].replace("|", _SHIELD), line) if "|" in line else line


def unmarked(text: str) -> str:
    """Markdown's words, without its bold, breaks and escapes."""
    return _ESCAPE.sub(r"\1", _BREAK.sub("\n", _STRONG.sub(r"\2\3", text)))


def unshielded(cell: str) -> str:
    return cell.replace(_SHIELD, "|")


def is_sheet_comment(line: str) -> bool:
    """A lone `#` heads a column."""
    return bool(_SHEET_COMMENT.match(line))


def without_notes(lines: Sequence[str]) -> list[str]:
    """Each line of a `//`, `;`, `<!-- -->` or `%% %%` comment becomes a bare `//`, which is not a blank line."""
    kept, opened, end = list(lines), 0, None
    for at, line in enumerate(lines):
        if not (text := line.strip()):
            continue
        if end is None and text.startswith(("<!--", "%%")):
            start = "%%" if text[0] == "%" else "<!--"
            opened, end, text = at, _COMMENT_ENDS[start], text.removeprefix(start)
        if end and end in text:
            if text.endswith(end):
                kept[opened : at + 1] = ["//"] * (at + 1 - opened)
            end = None
        elif _is_note(text) or (text.startswith("# ") and _is_among_notes(lines, at)):
            kept[at] = "//"
    return kept


def _is_note(line: str) -> bool:
    return line.startswith("//") or (line.startswith("; ") and line.count(";") == 1)


def _is_among_notes(lines: Sequence[str], at: int) -> bool:
    return 0 < at < len(lines) - 1 and _is_note(lines[at - 1]) and _is_note(lines[at + 1])


def is_tag(line: str) -> bool:
    """Obsidian's tags and block ids."""
    return bool(_TAGS.fullmatch(line.strip()) or BLOCK_ID.fullmatch(line.strip()))


def is_bold(line: str) -> bool:
    return bool(_BOLD.fullmatch(line.strip()))


def is_label(line: str) -> bool:
    line = line.strip()
    is_set_off = line[:1] + line[-1:] in ("[]", "==", "--", "——") or (line.isupper() and len(line) > 3)
    return is_heading(line) or is_bold(line) or line.endswith(":") or (is_set_off and not ends_a_sentence(line))


def is_marked(line: str, is_underlined: bool) -> bool:
    """Whether it names a table. “**Roll 1d6:**” does not."""
    is_lone = (is_bold(line) or is_underlined) and not line.strip("*_ ").endswith(".")
    return is_heading(line) or (is_lone and die_in_title(line)[0] is not None)


def prose_of(lines: Sequence[str]) -> list[tuple[str, bool]]:
    """The lines that may name a table, each with whether it is underlined."""
    return [
        (line, bool(re.fullmatch(r"={3,}|-{3,}", below.strip())) and not BULLET.match(line))
        for line, below in zip(lines, [*lines[1:], ""], strict=False)
        if line.strip() not in ("", "//") and not is_tag(line) and not RULE.fullmatch(line.strip())
    ]


def name_among(prose: Sequence[tuple[str, bool]]) -> str | None:
    """The nearest line that is marked as a title, or else the first."""
    marked = [line for line, is_underlined in prose if is_marked(line, is_underlined)]
    return title_of(marked[-1:] or [line for line, _ in prose[:1]])


def caption_among(prose: Sequence[tuple[str, bool]]) -> str | None:
    """The last line, if it is a few words and no sentence."""
    line = prose[-1][0].strip() if prose else ""
    is_caption = 0 < len(line.split()) <= 6 and not ends_a_sentence(line) and not re.match(r"\d+[.)]|[-+>!|]|\* ", line)
    return title_of([line]) if is_caption and die_in_title(line)[0] and not is_marked(*prose[-1]) else None


def ends_a_sentence(line: str) -> bool:
    return line.rstrip(" \t\"'”’)*_").endswith((".", "!", "?", "…"))


def runs_on(above: str, line: str) -> bool:
    """Whether `line` is the rest of one that was wrapped."""
    line = line.strip()
    if not _WRAP_WIDTH <= len(above) <= _LONGEST_ROW or BULLET.match(line):
        return False
    if line[0].islower():
        return True
    is_prose = (ends_a_sentence(line) or len(line) >= _WRAP_WIDTH) and not is_label(line)
    return is_prose and (above.endswith(" ") or not ends_a_sentence(above))

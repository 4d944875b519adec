"""Describes an entry from its facts alone, when its own sentences quote words that are erased or hidden.

Such a description is called a plain line. It replaces a whole sentence, and nothing is ever replaced inside one: a
quotation may have been cut short, and a typed word may be one that the sentence would have had anyway.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from domain.core import limits
from domain.core.chance.rolls import OUTCOME_NAMES, describe_dice
from domain.core.history.erasure import ERASED
from domain.core.history.log import NOTE_KINDS, Entry, Telling
from domain.core.text.wording import clip, format_list, join_sentences
from domain.journal.texts.quotations import PrefixIndex

_QUOTATION_LENGTH = 300
_FACES_LENGTH = 80
_QUOTATION_PUNCTUATION = " “”."


def list_sentences(entry: Entry) -> dict[str, str]:
    """Lists by name the texts that the server wrote for an entry. Any of them may quote what people typed."""
    telling = entry.telling or Telling()
    texts = {
        "summary": entry.summary,
        "brief": entry.brief,
        "advice": entry.advice,
        "heading": telling.heading,
        "said": telling.said,
        "who": telling.who,
        "toll": telling.toll,
        "upshot": telling.upshot,
        "chapter": telling.chapter,
    }
    return {name: text for name, text in texts.items() if text}


def replace_sentences(entry: Entry, names: Collection[str], title: str, kept_texts: Sequence[str]) -> Entry:
    """Replaces the named sentences of an entry with plain lines.

    `title` is the name of the entry's move. `kept_texts` are the typed texts that are not being erased: where a
    replaced sentence quoted one of them, its replacement quotes it again.
    """
    old_sentences = list_sentences(entry)
    discarded = {name: text for name, text in old_sentences.items() if name in names}
    if entry.telling:
        telling = _replace_telling(entry, entry.telling, discarded, title, kept_texts)
        entry = replace(entry, telling=telling)

    # The plain line is made from the telling, so that has to be replaced first.
    plain_line = write_plain_line(entry, title)
    new_sentences = dict(old_sentences)
    for name in ("summary", "brief"):
        if name in discarded:
            new_sentences[name] = clip(_add_quotations(plain_line, discarded[name], kept_texts), limits.SUMMARY)

    if "advice" in names:
        entry = replace(entry, advice=None)
    return replace(entry, summary=new_sentences.get("summary", ""), brief=new_sentences.get("brief"))


def write_plain_line(entry: Entry, title: str) -> str:
    """Says what happened, from an entry's facts and from what is left of its telling."""
    if entry.reversed_seq:
        return describe_reversal(entry)
    if entry.kind in NOTE_KINDS:
        if entry.amends is None:
            return "This note was erased."
        return describe_rewrite(entry)
    if entry.card:
        return describe_card_change(entry.kind, entry.card.name)
    return _describe_play(entry, title)


def describe_reversal(entry: Entry) -> str:
    """Describes an undo or a redo, without quoting the play."""
    if entry.undoes:
        return f"Entry {entry.undoes} is undone."
    return f"Entry {entry.redoes} is redone."


def describe_rewrite(entry: Entry) -> str:
    """Describes the rewrite of a note, without quoting either version."""
    return f"Entry {entry.amends} was rewritten."


def describe_card_change(kind: str, card_name: str) -> str:
    """Says what an entry of this kind did to a card, without saying what the card holds."""
    if kind == "add-card":
        return f"{card_name} was added to the dossier."
    if kind == "remove-card":
        return f"{card_name} was removed from the dossier."
    return f"{card_name} was edited."


def _describe_play(entry: Entry, title: str) -> str:
    """Describes a play by its heading, its dice, its result and its bookkeeping."""
    telling = entry.telling or Telling()
    heading = telling.heading or title
    outcome = None
    if entry.roll:
        heading = f"{heading}, {describe_dice(entry.roll)}"
        if telling.is_judged:
            outcome = f"A {OUTCOME_NAMES[entry.roll.outcome]}."
    elif entry.dice:
        faces = ", ".join(str(die.face) for die in entry.dice)
        heading = f"{heading} ({clip(faces, _FACES_LENGTH)})"

    result = entry.describe_result()
    line = join_sentences(f"{heading}.", outcome, result)
    if telling.toll == result:
        return line
    return join_sentences(line, telling.toll)


def _replace_telling(
    entry: Entry, telling: Telling, discarded: Mapping[str, str], title: str, kept_texts: Sequence[str]
) -> Telling:
    """Replaces the discarded parts of an entry's telling. `discarded` has the old text of each, by name."""
    parts = list_sentences(entry)
    whole_quotations = {text.strip(_QUOTATION_PUNCTUATION) for text in kept_texts}
    for name, plain_part in _write_plain_parts(entry, telling, title).items():
        if name not in discarded:
            continue
        old_part = discarded[name]
        if name in ("said", "chapter") and old_part.strip(_QUOTATION_PUNCTUATION) in whole_quotations:
            # This part is nothing but someone else's words, so it matched an erased text only by chance.
            continue
        parts[name] = _add_quotations(plain_part, old_part, kept_texts)

    if telling.toll and not parts["toll"] and not telling.said:
        parts["toll"] = ERASED

    parts = {name: text for name, text in parts.items() if text}
    return replace(
        telling,
        heading=parts.get("heading"),
        said=parts.get("said"),
        who=parts.get("who"),
        toll=parts.get("toll"),
        upshot=parts.get("upshot"),
        chapter=parts.get("chapter"),
    )


def _write_plain_parts(entry: Entry, telling: Telling, title: str) -> dict[str, str]:
    """Writes a replacement for each part of a telling, from the entry's facts alone."""
    result = entry.describe_result()
    # The result is given once: in `said` if the telling has that part, and otherwise in `toll`.
    toll = entry.describe_changes() or ""
    if not telling.said:
        toll = join_sentences(result, toll)
    return {
        "heading": title,
        "said": join_sentences(ERASED, result),
        "who": ERASED,
        "toll": toll,
        "upshot": entry.describe_upshot() or "",
        "chapter": ERASED,
    }


def _add_quotations(line: str, old_sentence: str, kept_texts: Sequence[str]) -> str:
    """Adds to a plain line any of the kept texts that the old sentence quoted and that the line lacks."""
    quotations = []
    for text in kept_texts:
        index = PrefixIndex([text])
        if index.may_be_quoted_in(old_sentence) and not index.is_any_found_in(line):
            quotations.append(f"“{clip(text.strip(), _QUOTATION_LENGTH)}”")
    if not quotations:
        return line
    return join_sentences(line, clip(f"It mentions {format_list(quotations)}.", limits.SUMMARY))

"""Telling an entry from its facts alone, where its own sentences quote words that must go.

Nothing is replaced inside a sentence. A quotation may have been cut short, and a typed word may be one that the
sentence has anyway. So the sentence is thrown away whole.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from domain.core import limits
from domain.core.erasure import ERASED
from domain.core.log import NOTE_KINDS, Entry, Telling
from domain.core.rolls import OUTCOME_NAMES, dice_told
from domain.core.wording import clip, listed, sentences
from domain.journal.quotations import TextStarts

_KEPT_LENGTH = 300
_AROUND_A_QUOTATION = " “”."
_CARD_NEWS = {"add-card": "goes into the dossier", "edit-card": "is edited", "remove-card": "leaves the dossier"}


def list_sentences(entry: Entry) -> dict[str, str]:
    """Lists by name the texts that the server wrote for an entry, which may quote what people typed."""
    telling = entry.telling or Telling()
    written = {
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
    return {name: text for name, text in written.items() if text}


def reword(entry: Entry, thrown: Collection[str], title: str, kept_words: Sequence[str]) -> Entry:
    """Puts plain lines in place of the named sentences. Any of `kept_words` that these quoted are quoted again."""
    old = list_sentences(entry)
    result = entry.tell_result()
    plain = {
        "heading": title,
        "said": sentences(ERASED, result),
        "who": ERASED,
        "toll": sentences(None if "said" in old else result, entry.tell_toll()),
        "upshot": entry.tell_upshot() or "",
        "chapter": ERASED,
    }
    new = dict(old)
    kept_whole = {words.strip(_AROUND_A_QUOTATION) for words in kept_words}
    for name in plain.keys() & set(thrown) & old.keys():
        # A part that only quotes someone else's words was matched by chance.
        if name not in ("said", "chapter") or old[name].strip(_AROUND_A_QUOTATION) not in kept_whole:
            new[name] = _add_kept_words(plain[name], old[name], kept_words)
    if "toll" in old and not (new["toll"] or "said" in old):
        new["toll"] = ERASED
    if entry.telling:
        telling = replace(
            entry.telling,
            heading=new.get("heading"),
            said=new.get("said"),
            who=new.get("who"),
            toll=new.get("toll") or None,
            upshot=new.get("upshot") or None,
            chapter=new.get("chapter"),
        )
        entry = replace(entry, telling=telling)
    line = write_plain_line(entry, title)
    for name in {"summary", "brief"} & set(thrown) & old.keys():
        new[name] = clip(_add_kept_words(line, old[name], kept_words), limits.SUMMARY)
    advice = None if "advice" in thrown else entry.advice
    return replace(entry, summary=new.get("summary", ""), brief=new.get("brief"), advice=advice)


def write_plain_line(entry: Entry, title: str) -> str:
    """Says what happened from an entry's facts, and from the parts of its telling that are left."""
    if entry.undoes or entry.redoes:
        return tell_reversal(entry)
    if entry.kind in NOTE_KINDS:
        return "A note, since erased." if entry.amends is None else f"Entry {entry.amends} is reworded."
    if entry.card:
        return tell_card_news(entry.kind, entry.card.name)
    telling = entry.telling or Telling()
    heading = telling.heading or title
    result = entry.tell_result()
    toll = None if telling.toll == result else telling.toll
    if entry.roll:
        outcome = f"A {OUTCOME_NAMES[entry.roll.outcome]}." if telling.is_judged else None
        return sentences(f"{heading}, {dice_told(entry.roll)}.", outcome, result, toll)
    if entry.dice:
        heading = f"{heading} ({clip(', '.join(str(die.face) for die in entry.dice), 80)})"
    return sentences(f"{heading}.", result, toll)


def tell_reversal(entry: Entry) -> str:
    return f"Entry {entry.undoes} is undone." if entry.undoes else f"Entry {entry.redoes} is redone."


def tell_card_news(kind: str, name: str) -> str:
    return f"{name} {_CARD_NEWS.get(kind, 'is edited')}."


def _add_kept_words(line: str, thrown: str, kept_words: Sequence[str]) -> str:
    quotations = []
    for words in kept_words:
        start = TextStarts([words])
        if start.may_be_quoted_in(thrown) and not start.are_found_in(line):
            quotations.append(f"“{clip(words.strip(), _KEPT_LENGTH)}”")
    if not quotations:
        return line
    return sentences(line, clip(f"It mentions {listed(quotations)}.", limits.SUMMARY))

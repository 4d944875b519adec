"""Builds the results of the short way's search, in which a long text is cut down to the part that matches."""

from bisect import bisect_left
from collections.abc import Sequence

from domain.core.cards import DossierCard
from domain.core.text.wording import clip, fold_text
from domain.journal.finding.search import Query
from domain.journal.story.passages import Afterword, Passage
from schemas.short.answers import FoundCard, FoundEntry, FoundNote, build_sparse

_SNIPPET_LENGTH = 300
_LENGTH_BEFORE_MATCH = 100
_MAX_NOTES = 3
_SHORTEST_SUGGESTION = 3


def build_found_card(card: DossierCard, q: str | None) -> FoundCard:
    """Shows a card with a snippet of its text. If it was asked for by id, `q` is None and its text is whole."""
    values = dict(vars(card))
    if q is not None:
        values["text"] = _cut_snippet(card.text, q)
    return build_sparse(FoundCard, **values)


def build_found_entry(passage: Passage, q: str) -> FoundEntry:
    """Shows a passage, with the first few of the notes that follow it."""
    found_entry: FoundEntry = {"seq": passage.seq, "summary": _cut_snippet(_summarise(passage), q)}
    if passage.note is not None:
        found_entry["note"] = _cut_snippet(passage.note, q)
    if passage.after:
        notes = _choose_notes(passage.after, q)
        found_entry["after"] = [FoundNote(seq=note.seq, text=_cut_snippet(note.text, q)) for note in notes]
    if passage.secret or any(note.secret for note in passage.after):
        found_entry["secret"] = True
    return found_entry


def advise_on_no_results(q: str) -> str:
    """Suggests the start of the longest word, since a word is found only as it is spelt."""
    longest_word = max(q.split(), key=len, default="")
    if len(longest_word) <= _SHORTEST_SUGGESTION:
        return "Try other words, or leave out `q` to list the cards."
    start = longest_word[: max(_SHORTEST_SUGGESTION, len(longest_word) // 2)]
    return f"Try a shorter part of the word, such as “{start}”, or leave out `q` to list the cards."


def _summarise(passage: Passage) -> str:
    if passage.summary:
        return passage.summary
    if passage.chapter:
        return "A chapter."
    return "A note."


def _choose_notes(notes: Sequence[Afterword], q: str) -> Sequence[Afterword]:
    """Returns the first few notes that hold any word of the query or, if none does, the first few of all."""
    matching_notes = [note for note in notes if _find_first_match(note.text, q) is not None]
    if matching_notes:
        return matching_notes[:_MAX_NOTES]
    return notes[:_MAX_NOTES]


def _cut_snippet(text: str, q: str) -> str:
    """Cuts a long text down to the part around the first word of the query that it holds, or to its beginning."""
    if len(text) <= _SNIPPET_LENGTH:
        return text
    start = 0
    folded_index = _find_first_match(text, q)
    if folded_index is not None:
        start = max(0, _find_unfolded_index(text, folded_index) - _LENGTH_BEFORE_MATCH)
    # A long query gets a longer snippet, so that the whole match fits.
    length = max(_SNIPPET_LENGTH, _SNIPPET_LENGTH // 2 + len(q))
    snippet = clip(text[start:], length)
    if start > 0:
        return "…" + snippet
    return snippet


def _find_first_match(text: str, q: str) -> int | None:
    """Returns the earliest index in the folded text at which any word of the query is found."""
    folded_text = fold_text(text)
    indexes = [folded_text.find(word) for word in Query(q).parts]
    return min((index for index in indexes if index >= 0), default=None)


def _find_unfolded_index(text: str, folded_index: int) -> int:
    """Converts an index in the folded text to one in the text itself, since folding can change a text's length."""
    return bisect_left(range(len(text)), folded_index, key=lambda end: len(fold_text(text[:end])))

"""The fields and the behaviour that a session's log entries add to those of every game."""

from dataclasses import dataclass, replace
from typing import Self

from domain.core.chance.rolls import Devil
from domain.core.history.erasure import ERASED
from domain.core.history.log import Entry, Report
from domain.core.text.wording import add_full_stop, capitalise, join_sentences
from domain.devils_dice.character import ATTRIBUTES
from domain.oracles.catalogue import YES_FROM
from domain.oracles.price import Price

REROLL_OPENER = "No, not that."
"""The words that begin the brief of a price that was rolled again. They are stored data: see `replaces_a_price`."""
MEETING_OPENER = "You meet "
"""The words before the handler's name in the opening's telling. They are stored data: see `own_voice.py`."""

RULED_FIELDS = (*ATTRIBUTES, "contacts")
"""The fields of the sheet that the rules decide, so that to edit one is to override the rules."""

_METHODS_WITH_TYPED_ANSWERS = ("pick-two", "conclusion")


@dataclass(frozen=True, kw_only=True)
class SessionReport(Report):
    """A move's account of itself, with the results that only Devil's Dice has."""

    price: tuple[Price, ...] | None = None
    """On `pay-the-price`, these are the one or two things that go wrong. It is null for other kinds."""
    answer: str | None = None
    """On `ask-the-devil`, this is `yes`, `no`, the option that was picked, or the player's own conclusion. It is null
    for a `spark`, whose answer is in `oracle`, and for other kinds."""
    devil: Devil | None = None
    """The Devil rolled these dice to answer yes or no, or to pick one of two. It is null otherwise, and the dice that
    he rolls beside a pool are in `roll.devil`."""

    def list_faces_shown(self) -> list[int]:
        if self.devil:
            return [self.devil.value]
        return super().list_faces_shown()


@dataclass(frozen=True, kw_only=True)
class SessionEntry(SessionReport, Entry):
    """An entry records one command in a session's log."""

    @property
    def ends_the_story(self) -> bool:
        return any(change.field == "/phase" and change.after == "ended" for change in self.changes)

    @property
    def replaces_a_price(self) -> bool:
        """Says whether this price was paid in place of one that had just been rolled.

        No field of an entry records that, in any release, and the choice that it replaced is private to the engine and
        so is not in `changes`. The opening words of the brief are the only record.
        """
        return self.brief is not None and self.brief.startswith(REROLL_OPENER)

    def is_override(self) -> bool:
        if self.kind == "edit":
            return any(_is_ruled_field(change.field) for change in self.changes)
        return self.kind == "waive"

    def describe_result(self) -> str | None:
        results = [price.text for price in self.price or ()]
        if self.answer:
            results.append(capitalise(self.answer))
        readable_results = [add_full_stop(result) for result in results if result != ERASED]
        if readable_results:
            return join_sentences(*readable_results)
        return super().describe_result()

    def list_copied_inputs(self) -> list[tuple[tuple[str | int, ...], str]]:
        copies: list[tuple[tuple[str | int, ...], str]] = []
        for index, price in enumerate(self.price or ()):
            was_named_by_player = price.row is None
            if was_named_by_player:
                copies.append((("price", index, "text"), price.text))
        if self.answer and self._has_typed_answer():
            copies.append((("answer",), self.answer))
        return copies

    def without_question(self) -> Self:
        if self.kind != "ask-the-devil":
            return self
        entry = self.without_inputs(("question", "likely", "otherwise", "answer"))
        if entry is not self and self._has_typed_answer():
            return replace(entry, answer=None)
        return entry

    def with_secret_restored(self) -> Self:
        """Also puts back an answer that was hidden with its question.

        `secret` does not hold that answer, since the request there gives it.
        """
        entry = super().with_secret_restored()
        if self.secret is None or self.kind != "ask-the-devil" or self.answer is not None:
            return entry
        answer = entry.request.get(self._name_answering_input())
        if isinstance(answer, str):
            return replace(entry, answer=answer)
        return entry

    def _has_typed_answer(self) -> bool:
        return self.request.get("method") in _METHODS_WITH_TYPED_ANSWERS

    def _name_answering_input(self) -> str:
        """Returns the name of the input whose text became the answer."""
        if self.devil is None:
            return "answer"
        if self.devil.value >= YES_FROM["likely"]:
            return "likely"
        return "otherwise"


def _is_ruled_field(pointer: str) -> bool:
    """Says whether a JSON Pointer leads to one of the sheet's `RULED_FIELDS`, or into one."""
    steps = pointer.split("/")[1:]
    return len(steps) >= 2 and steps[0] == "character" and steps[1] in RULED_FIELDS

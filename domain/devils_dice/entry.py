"""What a session's entries add to the shared ones."""

from dataclasses import dataclass, replace
from typing import Self

from domain.core.erasure import ERASED
from domain.core.log import Entry, Report
from domain.core.rolls import Devil
from domain.core.wording import capitalised, sentences, stopped
from domain.devils_dice.character import CONDITIONS
from domain.oracles.catalogue import YES_FROM
from domain.oracles.price import Price

_ANSWERED_IN_OWN_WORDS = ("pick-two", "conclusion")


@dataclass(frozen=True, kw_only=True)
class SessionReport(Report):
    price: tuple[Price, ...] | None = None
    """On Pay the Price, what happens."""
    answer: str | None = None
    """On Ask the Devil: `yes`, `no`, the option picked, or the conclusion."""
    devil: Devil | None = None
    """The Devil's dice, where they answered a question."""

    def faces_shown(self) -> list[int]:
        return [self.devil.value] if self.devil else super().faces_shown()


@dataclass(frozen=True, kw_only=True)
class SessionEntry(SessionReport, Entry):
    """One command in a session's log."""

    def is_override(self) -> bool:
        fields = [change.field.split("/")[1:3] for change in self.changes] if self.kind == "edit" else []
        return self.kind == "waive" or any(["character", name] in fields for name in (*CONDITIONS, "contacts"))

    @property
    def ends_the_story(self) -> bool:
        return any(change.field == "/phase" and change.after == "ended" for change in self.changes)

    def tell_result(self) -> str | None:
        results = [price.text for price in self.price or ()]
        if self.answer:
            results.append(capitalised(self.answer))
        return sentences(*(stopped(each) for each in results if each != ERASED)) or super().tell_result()

    def list_copied_inputs(self) -> list[tuple[tuple[str | int, ...], str]]:
        prices = enumerate(self.price or ())
        named = [(("price", position, "text"), price.text) for position, price in prices if price.row is None]
        if self.answer and self.request.get("method") in _ANSWERED_IN_OWN_WORDS:
            return [*named, (("answer",), self.answer)]
        return [*named]

    def without_question(self) -> Self:
        if self.kind != "ask-the-devil":
            return self
        entry = self.without_inputs(("question", "likely", "otherwise", "answer"))
        if entry is not self and self.request.get("method") in _ANSWERED_IN_OWN_WORDS:
            return replace(entry, answer=None)
        return entry

    def unfolded(self) -> Self:
        """An answer that was hidden with its question is not in `secret`, since the request there gives it."""
        entry = super().unfolded()
        if self.secret is None or self.kind != "ask-the-devil" or self.answer is not None:
            return entry
        picked = "answer"
        if self.devil:
            picked = "likely" if self.devil.value >= YES_FROM["likely"] else "otherwise"
        answer = entry.request.get(picked)
        return replace(entry, answer=answer) if isinstance(answer, str) else entry

"""Entries as passages of Markdown, for the journal and the recap."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from domain import markdown
from domain.log import Entry, Narrated, Telling
from domain.rolls import OUTCOME_NAMES, faces_told
from domain.wording import capitalised, sentences

Style = Literal["full", "story"]
Prose = Literal["text", "markdown"]
_SLOT = re.compile(r"\{(who|Who|said)\}")


@dataclass(frozen=True)
class Pen:
    """How the players' words are written down."""

    inline: Callable[[str], str]
    paragraphs: Callable[[str], str]


PENS: dict[Prose, Pen] = {
    "text": Pen(markdown.inline, markdown.paragraphs),
    "markdown": Pen(lambda text: markdown.contained(" ".join(text.split())), markdown.contained),
}


@dataclass
class Passage:
    before: str = ""
    lines: list[str] = field(default_factory=list)
    after: str = ""
    thread: int | None = None
    asides: list[str] = field(default_factory=list)


class Narrator:
    """It remembers what it has said, so that it says a thing another way the next time."""

    def __init__(self, beats: Mapping[str, Sequence[str]], style: Style, pen: Pen) -> None:
        self.passages: list[Passage] = []
        self._beats, self._style, self._pen = beats, style, pen
        self._times_told: Counter[str] = Counter()

    def hear(self, told: Narrated) -> None:
        entry = told.entry
        if entry.withdrawn or entry.amends:
            return
        if told.is_chapter and told.note:
            self.passages.append(Passage(f"## {self._pen.inline(told.note)}"))
            return
        narration, telling = self._pen.paragraphs(told.note or ""), entry.telling
        if telling and (chapter := telling.chapter):
            self.passages.append(Passage(f"## {self._pen.inline(chapter)}"))
        line, thread = self._line(entry, bool(narration)), telling.thread if telling else None
        earlier = next((each for each in reversed(self.passages) if thread and each.thread == thread), None)
        if earlier and not narration:
            earlier.lines += [line] if line else []
            earlier.asides += _asides(entry)
        elif line or narration:
            # What was written after the roll is told after it.
            before, after = (narration, "") if entry.note else ("", narration)
            self.passages.append(
                Passage(before, [line] if line else [], after, None if after else thread, _asides(entry))
            )
            if earlier:
                earlier.thread = None

    def blocks(self, keep: int = 0) -> Iterator[str]:
        """Gives up all but the last few passages, which a later entry may still add to."""
        while len(self.passages) > keep:
            passage = self.passages.pop(0)
            asides = capitalised("; ".join(dict.fromkeys(passage.asides))) if passage.asides else None
            told = " ".join(passage.lines) and sentences(*passage.lines, asides and f"({asides}.)")
            yield from filter(None, [passage.before, told and self._set_apart(told), passage.after])

    def _set_apart(self, told: str) -> str:
        return f"> {told}" if self._style == "full" else told

    def _line(self, entry: Entry, is_narrated: bool) -> str:
        telling = entry.telling
        if telling is None:
            return self._pen.inline(entry.brief or "")
        if self._style == "story":
            return self._pen.inline(sentences(*self._beats_of(telling, repeats=not is_narrated), telling.upshot))
        rest = sentences(_result(entry, telling), *self._beats_of(telling, repeats=False), telling.toll)
        rest = self._pen.inline(rest)
        return f"**{self._pen.inline(telling.heading)}:** {rest}" if telling.heading else rest

    def _beats_of(self, telling: Telling, *, repeats: bool) -> list[str | None]:
        """Once every way of saying a beat is used up, it is left out wherever something else tells it."""
        who, ways = telling.who or "them", []
        for beat in telling.beats:
            known, times = self._beats.get(beat, ()), self._times_told[beat]
            self._times_told[beat] += 1
            if known and (repeats or times < len(known)):
                ways.append(known[times % len(known)])
        if self._style == "full":
            ways = [way for way in ways if "{said}" not in way]
        slots = {"who": who, "Who": capitalised(who), "said": telling.said or ""}
        is_taken_in = any("{said}" in way for way in ways)
        return [None if is_taken_in else telling.said, *(_SLOT.sub(lambda slot: slots[slot[1]], way) for way in ways)]


def _result(entry: Entry, telling: Telling) -> str | None:
    if entry.roll is None:
        return None
    faces = faces_told(entry.roll)
    if not telling.is_judged:
        return f"rolled {faces}."
    return f"a {OUTCOME_NAMES[entry.roll.outcome]}" + (f" ({faces})." if entry.dice else ".")


def _asides(entry: Entry) -> list[str]:
    return [
        *(["no dice, so the lower die counted"] if entry.roll and entry.dice and not entry.roll.pool else []),
        *(["dice entered by hand"] if any(die.draw is None for die in entry.dice) else []),
    ]

"""Passages as paragraphs of Markdown, for the journal and the recap."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.core import markdown, own_markdown
from domain.core.game import Rules
from domain.core.log import Entry, Telling
from domain.core.rolls import OUTCOME_NAMES, faces_told
from domain.core.wording import capitalised, sentences
from domain.journal.passages import Told

Style = Literal["full", "story"]
Prose = Literal["text", "markdown"]
_NO_DICE, _BY_HAND = "no dice, so the lower die counted", "dice entered by hand"
_DISCLOSURES = {_NO_DICE: "Where a pool was empty, the lower die counted.", _BY_HAND: "Some dice were entered by hand."}
_TYPED = ("question", "answer", "task", "reason", "outcome", "likely", "otherwise", "goal", "text")
_SLOT = re.compile(r"\{(who|Who|said)\}")


@dataclass(frozen=True)
class Pen:
    """How the players' words are written down."""

    inline: Callable[[str], str]
    paragraphs: Callable[[str], str]


PENS: dict[Prose, Pen] = {
    "text": Pen(markdown.inline, markdown.paragraphs),
    "markdown": Pen(own_markdown.inline, own_markdown.paragraphs),
}


@dataclass
class _Scene:
    """A roll and what it cost, between the words that were written before and after."""

    before: str = ""
    lines: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    thread: int | None = None
    asides: list[str] = field(default_factory=list)
    spoken: list[str] = field(default_factory=list)
    """Those parts of the lines that are a player's own words."""
    is_a_failure: bool = False


class Narrator:
    """It remembers what it has said, so that it says a thing another way the next time."""

    def __init__(self, rules: Rules[Any], style: Style, pen: Pen) -> None:
        self._rules, self._style, self._pen = rules, style, pen
        self._scenes: list[_Scene] = []
        self._times_told: Counter[str] = Counter()
        self._asides_left_out: set[str] = set()

    def hear(self, told: Told) -> None:
        (passage, entry), pen = told, self._pen
        after = [self._words(each.text, is_secret=each.secret) for each in passage.after]
        if passage.chapter:
            self._scenes.append(_Scene(f"## {pen.inline(passage.note or '')}", after=after))
            return
        telling = self._rules.story_telling(entry) if self._style == "story" else entry.telling
        if telling and telling.chapter:
            self._scenes.append(_Scene(f"## {pen.inline(telling.chapter)}"))
        scene = self._scene_for(entry, telling, self._words(passage.note or "", is_secret=passage.secret))
        scene.is_a_failure = bool(entry.roll and entry.roll.outcome == "failure")
        scene.asides += _asides(entry)
        if line := self._line(entry, telling, is_narrated=bool(passage.note or after)):
            scene.lines.append(f"{line} (In secret.)" if passage.secret and not passage.note else line)
        if telling and telling.said and _quotes_the_player(entry, telling.said):
            scene.spoken.append(pen.inline(telling.said))
        if after:
            scene.after, scene.thread = after, None

    def blocks(self, keep: int = 0) -> Iterator[str]:
        """Gives up all but the last few scenes, which a later entry may still add to."""
        while len(self._scenes) > keep:
            scene = self._scenes.pop(0)
            yield from filter(None, [scene.before, self._told(scene), *scene.after])

    def disclosures(self) -> list[str]:
        """What the story owns up to at its foot, since no teller would stop to say it."""
        told = [sentence for aside, sentence in _DISCLOSURES.items() if aside in self._asides_left_out]
        return [f"*{sentences(*told)}*"] if told else []

    def _words(self, text: str, *, is_secret: bool) -> str:
        words = self._pen.paragraphs(text)
        return f"*In secret:* {words}" if words and is_secret else words

    def _scene_for(self, entry: Entry, telling: Telling | None, before: str) -> _Scene:
        thread, last = telling.thread if telling else None, self._scenes[-1] if self._scenes else _Scene()
        if entry.kind in self._rules.sequels and last.is_a_failure and not last.after:
            last.thread = thread
        earlier = next((each for each in reversed(self._scenes) if thread and each.thread == thread), None)
        if earlier and not before:
            return earlier
        if earlier:
            earlier.thread = None
        if self._scenes and self._scenes[-1] == _Scene():
            self._scenes.pop()
        self._scenes.append(_Scene(before, thread=thread))
        return self._scenes[-1]

    def _told(self, scene: _Scene) -> str:
        if self._style == "story":
            self._asides_left_out.update(scene.asides)
            # Whoever has told how it came out has done so better than a stock line could.
            return " ".join(scene.spoken if scene.after else scene.lines)
        asides = capitalised("; ".join(dict.fromkeys(scene.asides))) if scene.asides else None
        return f"> {sentences(*scene.lines, asides and f'({asides}.)')}" if scene.lines else ""

    def _line(self, entry: Entry, telling: Telling | None, *, is_narrated: bool) -> str:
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
            known, times = self._rules.beats.get(beat, ()), self._times_told[beat]
            self._times_told[beat] += 1
            if known and (repeats or times < len(known)):
                ways.append(known[times % len(known)])
        if self._style == "full":
            ways = [way for way in ways if "{said}" not in way]
        slots = {"who": who, "Who": capitalised(who), "said": telling.said or ""}
        is_taken_in = any("{said}" in way for way in ways)
        return [None if is_taken_in else telling.said, *(_SLOT.sub(lambda slot: slots[slot[1]], way) for way in ways)]


def _quotes_the_player(entry: Entry, said: str) -> bool:
    typed = (str(entry.request.get(name) or "").strip() for name in _TYPED)
    return any(words and words in said for words in typed)


def _result(entry: Entry, telling: Telling) -> str | None:
    # A roll that release 1.2 erased has no brief, and has its dice in its toll.
    if entry.roll is None or entry.brief is None:
        return None
    faces = faces_told(entry.roll)
    if not telling.is_judged:
        return f"rolled {faces}."
    return f"a {OUTCOME_NAMES[entry.roll.outcome]}" + (f" ({faces})." if entry.dice else ".")


def _asides(entry: Entry) -> list[str]:
    return [
        *([_NO_DICE] if entry.roll and entry.dice and not entry.roll.pool else []),
        *([_BY_HAND] if any(die.draw is None for die in entry.dice) else []),
    ]

"""Writes passages as paragraphs of Markdown, for the journal and the recap.

The full style gives each play's dice and bookkeeping in a block quote. The story style leaves those out, and reads as
prose.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from domain.core.chance.rolls import OUTCOME_NAMES, describe_faces
from domain.core.game import Rules
from domain.core.history.log import Entry, Telling
from domain.core.text import markdown, player_markdown
from domain.core.text.wording import capitalise, join_sentences
from domain.journal.story.passages import PassageWithEntry

Style = Literal["full", "story"]
Prose = Literal["text", "markdown"]

# A telling quotes the player if it contains what they typed into one of these inputs.
_QUOTABLE_INPUTS = ("question", "answer", "task", "reason", "outcome", "likely", "otherwise", "goal", "text")
_PLACEHOLDER = re.compile(r"\{(who|Who|said)\}")
_SAID_PLACEHOLDER = "{said}"


@dataclass(frozen=True)
class TextFormatter:
    """Holds the two functions that write a player's words as Markdown: on one line, or as paragraphs."""

    inline: Callable[[str], str]
    paragraphs: Callable[[str], str]


FORMATTERS: dict[Prose, TextFormatter] = {
    "text": TextFormatter(inline=markdown.format_inline, paragraphs=markdown.format_paragraphs),
    "markdown": TextFormatter(inline=player_markdown.format_inline, paragraphs=player_markdown.format_paragraphs),
}


class _Caveat(NamedTuple):
    """Holds the two wordings of something that a reader should know about how dice were rolled."""

    aside: str
    """The full journal puts this in brackets after the roll."""
    footnote: str
    """The story journal has this once, at its foot."""


_EMPTY_POOL = _Caveat(
    aside="no dice, so the lower die counted", footnote="Where a pool was empty, the lower die counted."
)
_ENTERED_DICE = _Caveat(aside="dice entered by hand", footnote="Some dice were entered by hand.")


@dataclass
class _Scene:
    """Collects the lines of one paragraph, such as a roll and what it cost, and the narration on each side of it."""

    before: str = ""
    lines: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    thread: int | None = None
    """Later entries with this thread join the scene. It is None once the scene is closed to them."""
    caveats: list[_Caveat] = field(default_factory=list)
    quotations: list[str] = field(default_factory=list)
    """The sentences of the lines that hold a player's own words."""
    ending: str = ""
    """The sentence that says how the story ended, which comes after any narration."""
    is_failure: bool = False


class Narrator:
    """Takes passages in order, and turns them into blocks of Markdown.

    It remembers which phrases it has used, so that it says a thing another way the next time.
    """

    def __init__(self, rules: Rules[Any], style: Style, formatter: TextFormatter, *, chapter_level: int = 2) -> None:
        self.has_told_ending = False
        self._rules = rules
        self._style = style
        self._formatter = formatter
        self._chapter_hashes = "#" * chapter_level
        self._scenes: list[_Scene] = []
        self._uses_by_beat: Counter[str] = Counter()
        self._caveats_left_out: set[_Caveat] = set()
        self._later_headings: list[str] = []

    def add_passage(self, passage_with_entry: PassageWithEntry) -> None:
        """Adds the next passage of the story."""
        passage = passage_with_entry.passage
        self.add_later_headings()
        afterwords = []
        for afterword in passage.after:
            if afterword.chapter:
                self._later_headings.append(afterword.text)
            else:
                afterwords.append(self._write_narration(afterword.text, is_secret=afterword.secret))

        if passage.chapter:
            self.add_heading(passage.note or "")
            self._scenes[-1].after = afterwords
        else:
            self._add_play(passage_with_entry, afterwords)

    def add_heading(self, title: str) -> None:
        """Begins a chapter here. Nothing in it joins a paragraph of the chapter before."""
        for scene in self._scenes:
            scene.thread = None
        self._scenes.append(_Scene(before=f"{self._chapter_hashes} {self._formatter.inline(title)}"))

    def add_later_headings(self) -> None:
        """Adds the headings that follow the last passage. They are held back, since a part may end before them."""
        for title in self._later_headings:
            self.add_heading(title)
        self._later_headings.clear()

    def take_blocks(self, keep: int = 0) -> Iterator[str]:
        """Yields the blocks of the scenes so far, and forgets them.

        The last `keep` scenes are held back, since a later entry may still add to them.
        """
        while len(self._scenes) > keep:
            scene = self._scenes.pop(0)
            for block in (scene.before, self._write_paragraph(scene), *scene.after, scene.ending):
                if block:
                    yield block

    def list_disclosures(self) -> list[str]:
        """Returns the story's footnote about its dice, if it needs one. A storyteller would not stop to give these."""
        footnotes = [caveat.footnote for caveat in (_EMPTY_POOL, _ENTERED_DICE) if caveat in self._caveats_left_out]
        if not footnotes:
            return []
        return [f"*{join_sentences(*footnotes)}*"]

    def _add_play(self, passage_with_entry: PassageWithEntry, afterwords: list[str]) -> None:
        """Adds any passage but a heading."""
        passage, entry = passage_with_entry
        telling = self._choose_telling(entry)
        if telling and telling.chapter:
            self.add_heading(telling.chapter)

        narration = self._write_narration(passage.note or "", is_secret=passage.secret)
        is_narrated = bool(narration or afterwords)
        if telling and (is_narrated or self._style == "full"):
            telling = self._tell_turn_first(telling)
        scene = self._choose_scene(entry, telling, narration)
        scene.is_failure = entry.roll is not None and entry.roll.outcome == "failure"
        scene.caveats += _list_caveats(entry)

        line = self._formatter.inline(entry.brief or "")
        if telling:
            sentences = self._write_beats(telling, may_repeat=self._style == "story" and not is_narrated)
            line = self._write_line(entry, telling, sentences)
            if telling.said and _quotes_the_player(entry, telling.said):
                scene.quotations += [self._formatter.inline(text) for text in sentences if telling.said in text]
        if line:
            if passage.secret and not narration:
                line += " (In secret.)"
            scene.lines.append(line)
        ending = self._rules.story_ending(entry)
        if ending:
            self.has_told_ending = True
            if self._style == "story":
                scene.ending = ending
        if afterwords:
            scene.after = afterwords
            scene.thread = None

    def _tell_turn_first(self, telling: Telling) -> Telling:
        """Tells a play's turn straight after what it takes back, and returns the rest of the telling.

        After the play's own narration, the turn would seem to take that back. So it would after the new outcome, with
        which the full style begins a line, and that style leaves it out.
        """
        turns = tuple(beat for beat in telling.beats if beat in self._rules.turning_beats)
        if not turns:
            return telling
        if self._style == "story":
            if not self._scenes or self._scenes[-1].after:
                self._scenes.append(_Scene())
            last_scene = self._scenes[-1]
            last_scene.lines += self._write_beats(Telling(beats=turns), may_repeat=True)
            last_scene.is_failure = False
        return replace(telling, beats=tuple(beat for beat in telling.beats if beat not in turns))

    def _choose_telling(self, entry: Entry) -> Telling | None:
        if self._style == "story":
            return self._rules.story_telling(entry)
        return entry.telling

    def _choose_scene(self, entry: Entry, telling: Telling | None, narration: str) -> _Scene:
        """Returns the scene that an entry belongs in: an earlier one on the same thread, or else a new one."""
        thread = None
        if telling:
            thread = telling.thread

        if self._scenes and entry.kind in self._rules.aftermaths:
            # An aftermath joins the failure just before it, unless narration has come between them.
            last_scene = self._scenes[-1]
            if last_scene.is_failure and not last_scene.after:
                last_scene.thread = thread

        earlier_scene = self._find_scene_on_thread(thread)
        if earlier_scene:
            if not narration:
                return earlier_scene
            # Narration has to come before this entry's line, so the thread goes on in a new scene.
            earlier_scene.thread = None

        empty_scene = _Scene()
        if self._scenes and self._scenes[-1] == empty_scene:
            self._scenes.pop()
        scene = _Scene(before=narration, thread=thread)
        self._scenes.append(scene)
        return scene

    def _find_scene_on_thread(self, thread: int | None) -> _Scene | None:
        if not thread:
            return None
        for scene in reversed(self._scenes):
            if scene.thread == thread:
                return scene
        return None

    def _write_narration(self, text: str, *, is_secret: bool) -> str:
        narration = self._formatter.paragraphs(text)
        if narration and is_secret:
            return f"*In secret:* {narration}"
        return narration

    def _write_paragraph(self, scene: _Scene) -> str:
        """Joins a scene's lines into one paragraph, which may be empty."""
        if self._style == "story":
            self._caveats_left_out.update(scene.caveats)
            if scene.after:
                # A player has narrated how it came out, and has done so better than a stock phrase could.
                return " ".join(scene.quotations)
            return " ".join(scene.lines)

        if not scene.lines:
            return ""
        paragraph = f"> {join_sentences(*scene.lines)}"
        if scene.caveats:
            asides = "; ".join(caveat.aside for caveat in dict.fromkeys(scene.caveats))
            paragraph += f" ({capitalise(asides)}.)"
        return paragraph

    def _write_line(self, entry: Entry, telling: Telling, sentences: list[str]) -> str:
        """Writes what one entry adds to its scene's paragraph, around the sentences for its beats."""
        if self._style == "story":
            return self._formatter.inline(join_sentences(*sentences, telling.upshot))

        line = self._formatter.inline(join_sentences(_describe_roll(entry, telling), *sentences, telling.toll))
        if telling.heading:
            return f"**{self._formatter.inline(telling.heading)}:** {line}"
        return line

    def _write_beats(self, telling: Telling, *, may_repeat: bool) -> list[str]:
        """Writes a telling's `said` and a phrase for each of its beats. A phrase may have `said` inside it."""
        phrases = self._choose_phrases(telling, may_repeat=may_repeat)
        if self._style == "full":
            phrases = [phrase for phrase in phrases if _SAID_PLACEHOLDER not in phrase]

        who = telling.who or "somebody"
        values = {"who": who, "Who": capitalise(who), "said": telling.said or ""}
        filled_phrases = [_PLACEHOLDER.sub(lambda match: values[match[1]], phrase) for phrase in phrases]
        if not telling.said or any(_SAID_PLACEHOLDER in phrase for phrase in phrases):
            return filled_phrases
        return [telling.said, *filled_phrases]

    def _choose_phrases(self, telling: Telling, *, may_repeat: bool) -> list[str]:
        """Takes the next phrase for each beat.

        Once all of a beat's phrases have been used, the beat is left out, unless `may_repeat` is set because nothing
        else would say what happened. A phrase that brings in `said` is never left out.
        """
        phrases = []
        for beat in telling.beats:
            choices = self._rules.phrases.get(beat, ())
            uses = self._uses_by_beat[beat]
            self._uses_by_beat[beat] += 1
            if not choices:
                continue
            phrase = choices[uses % len(choices)]
            if may_repeat or uses < len(choices) or _SAID_PLACEHOLDER in phrase:
                phrases.append(phrase)
        return phrases


def _quotes_the_player(entry: Entry, said: str) -> bool:
    """Says whether a telling's `said` contains anything that the player typed."""
    for name in _QUOTABLE_INPUTS:
        typed_text = str(entry.request.get(name) or "").strip()
        if typed_text and typed_text in said:
            return True
    return False


def _describe_roll(entry: Entry, telling: Telling) -> str | None:
    """Describes how an entry's roll came out, as in "a mixed success (5, 4)." An entry with no roll gives None."""
    # A roll that release 1.2 erased has no brief, and has its dice in its toll.
    if entry.roll is None or entry.brief is None:
        return None
    faces = describe_faces(entry.roll)
    if not telling.is_judged:
        return f"rolled {faces}."
    outcome = OUTCOME_NAMES[entry.roll.outcome]
    if entry.dice:
        return f"a {outcome} ({faces})."
    return f"a {outcome}."


def _list_caveats(entry: Entry) -> list[_Caveat]:
    caveats = []
    if entry.roll and entry.dice and not entry.roll.pool:
        caveats.append(_EMPTY_POOL)
    if any(die.draw is None for die in entry.dice):
        caveats.append(_ENTERED_DICE)
    return caveats

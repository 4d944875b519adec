"""A consequence that lands, and one that the game master opens without a roll."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, get_args

from domain.band_of_blades.legion.clocks import give_back_all, give_back_one, tick_clock
from domain.band_of_blades.legion.numbered import find, named_in_body, without
from domain.band_of_blades.legion.soldier import Soldier, corrupted, harmed
from domain.band_of_blades.legion.state import WEIGHT_SPAN, CampaignState, Consequence, Origin, Suffering
from domain.band_of_blades.moves.base import CampaignMove, Character, Now, who
from domain.band_of_blades.rolls.consequences import (
    PLAYERS_MAY,
    Settling,
    faced_by,
    has_room_for_consequence,
    opening,
    require_room_for_consequence,
    settlings_for,
    ticks_a_clock,
)
from domain.band_of_blades.rolls.summaries import consequence_named, consequence_told, quoted, told
from domain.band_of_blades.rolls.warnings import suffering_warning
from domain.core.errors import Forbidden, Refused
from domain.core.forms import Fixed, Only
from domain.core.inputs import IDS, Ask
from domain.core.moves import words
from domain.core.offers import LABEL_LENGTH, Offer
from domain.core.turns import Result, Turn
from domain.core.wording import clip, list_ids, listed, sentences, spoken

_TOLD: dict[Settling, str] = {
    "harm": "takes the harm",
    "take": "takes what is coming",
    "complication": "runs into a complication",
    "reduced-effect": "gets less done than they hoped",
    "worse-position": "ends up in a worse position",
    "withdraw": "pulls back, gives up what they gained, and may try another way",
    "risky-opportunity": "presses on, and may roll again from a risky position",
    "lost-opportunity": "has lost this chance, and must find another way",
    "none": "gets away with it",
}
_LABELS = {each: spoken(each).capitalize() for each in get_args(Settling)} | {"take": "Take it", "none": "Nothing"}


class Inflict(CampaignMove, id="inflict", title="Inflict a consequence", needs="owner"):
    """Opens a consequence without a roll."""

    example = {"character": 1, "harm": 2, "corruption": 1, "text": "A hex out of the fog"}

    character: Character
    harm: Annotated[int, Ask(span=WEIGHT_SPAN)] = 0
    corruption: Annotated[int, Ask(span=WEIGHT_SPAN)] = 0
    severity: Annotated[int, Ask(span=WEIGHT_SPAN)] = 0
    text: Annotated[str | None, words("What it is", blank=True)] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if now.active and has_room_for_consequence(now.legion):
            yield cls.offer(character=who(now.active))

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        legion.active(self.character)
        require_room_for_consequence(legion)
        after, opened = opening(
            legion,
            Consequence(0, self.character, ("take",), self.harm, self.severity, self.corruption, False, self.text),
        )
        story = {
            "said": quoted(self.text),
            "toll": f"It threatens {legion.active(self.character).called}.",
            "thread": opened.id,
        }
        return told(legion, after, sentences(quoted(self.text), consequence_told(after, opened)), opened.id, **story)


class Suffer(CampaignMove, id="suffer", title="Suffer a consequence"):
    """Applies a consequence and closes it. A player may pick only `harm`, `take`, `withdraw` or `risky-opportunity`."""

    example = {"consequence": 1, "option": "take", "text": "Cracked rib"}

    consequence: Annotated[int, Ask(span=IDS)]
    option: Annotated[
        Settling, Ask("What happens", labels=_LABELS, about="One of its `options`, or the game master's `none`.")
    ]
    text: Annotated[str | None, words("In a few words", blank=True)] = None
    clock: Annotated[
        int | None,
        Ask(
            "Clock that a complication ticks",
            IDS,
            about="The clock that `complication` or `take` ticks by the severity.",
        ),
    ] = None
    also: Annotated[
        tuple[Suffering, ...] | None,
        Ask(
            "And also",
            labels={each: _LABELS[each] for each in get_args(Suffering)},
            about="More of its `options`, which are the game master's to add.",
        ),
    ] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        for each in now.faced:
            if warnings := {
                option: suffering_warning(now.legion, each, option) for option in settlings_for(now.caller, each)
            }:
                yield cls.offer(
                    clip(f"Suffer: {consequence_named(now.legion, each)}", LABEL_LENGTH),
                    way=each.id,
                    warning=next(filter(None, warnings.values()), None),
                    consequence=Fixed(each.id),
                    option=Only(list(warnings), warning=warnings.get),
                    clock=ticks_a_clock(each, warnings) and now.clocks_to_tick,
                    also=now.is_master and len(each.options) > 1 and Only(each.options, warning=warnings.get),
                )

    def play(self, legion: CampaignState, turn: Turn) -> Result[CampaignState]:
        number, option, also = self.consequence, self.option, self.also or ()
        if turn.caller.role != "owner" and (also or option not in PLAYERS_MAY):
            raise Forbidden(
                "forbidden",
                "That outcome is the game master's to grant. Ask them, or pick another. "
                f"Only they may send `{'also' if also else option}`.",
            )
        consequence, soldier = faced_by(legion, turn.caller, number)
        options = list(dict.fromkeys([option, *also]))
        if not set(options) <= set(offered := settlings_for(turn.caller, consequence)):
            if not offered:
                raise Refused("option-not-offered", f"Consequence {number} is the game master's to settle.")
            raise Refused(
                "option-not-offered",
                f"Consequence {number} cannot end that way. It offers you {list_ids(offered, 'or')}.",
            )
        legion.require_clock(self.clock)
        if self.clock and not ticks_a_clock(consequence, options):
            raise Refused(
                "nothing-to-tick", "Only a complication's severity ticks a clock, and this has none. Leave it out."
            )
        origin = find(legion.engine.origins, number)
        after = _given_back(legion, origin, options).closing(number)
        after = tick_clock(after, self.clock, consequence.severity)
        after = after.with_soldier(_marked(soldier, consequence, origin, options, self.text))
        after, again = _retaken(after, origin, turn.seq) if "risky-opportunity" in options else (after, None)
        is_unhurt = option == "none" or (options == ["harm"] and not consequence.harm)
        what = "comes through unhurt" if is_unhurt and option == "harm" else listed(_TOLD[each] for each in options)
        # A wound keeps its own words, but a death leaves none on the sheet.
        is_dead = named_in_body(after.characters, soldier.id, "character").status == "dead"
        said = quoted(self.text) if is_dead or not ({"harm", "take"} & set(options) and consequence.harm) else None
        story = {
            "beats": ("unhurt",) if is_unhurt else tuple(options[:4]),
            "said": said,
            "who": soldier.called,
            "thread": number,
        }
        summary = sentences(
            f"{soldier.called} {what}.",
            None if option == "harm" else quoted(self.text),
            f"Attempt {again} is ready to roll." if again else None,
        )
        return told(legion, after, summary, again, **story)


def _marked(
    soldier: Soldier, consequence: Consequence, origin: Origin | None, options: Sequence[Settling], text: str | None
) -> Soldier:
    if "worse-position" in options:
        # A consequence that keeps no position has that position's number as its severity.
        was_controlled = origin.position == "controlled" if origin and origin.position else consequence.severity <= 1
        soldier = replace(soldier, footing="risky" if was_controlled else "desperate")
    if "harm" in options or "take" in options:
        soldier = harmed(soldier, consequence.harm, text or consequence.text or "")
    return corrupted(soldier, consequence.corruption) if "take" in options else soldier


def _retaken(legion: CampaignState, origin: Origin | None, seq: int) -> tuple[CampaignState, int | None]:
    roll = origin.roll if origin else None
    roller = find(legion.characters, roll.character) if roll else None
    if not (roll and roll.terms and roller and roller.status == "active") or legion.attempt_of(roller.id):
        return legion, None
    legion, number = legion.numbering("attempt")
    terms = replace(roll.terms, seq=seq, clock=roll.terms.clock if find(legion.clocks, roll.terms.clock) else None)
    legion = replace(legion, attempts=(*legion.attempts, replace(roll, id=number, terms=terms)))
    return legion.noting(retaken=(*legion.engine.retaken, number)), number


def _given_back(legion: CampaignState, origin: Origin | None, options: Sequence[Settling]) -> CampaignState:
    if origin and "withdraw" in options:
        return replace(give_back_all(legion, origin), setups=without(legion.setups, origin.setup))
    if origin and "reduced-effect" in options:
        return give_back_one(legion, origin)
    return legion

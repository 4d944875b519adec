"""Holds the moves that open a consequence without a roll, that edit one, and that make one land."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, get_args

from domain.band_of_blades.forms.choices import label_by_name, label_consequence, label_soldiers
from domain.band_of_blades.forms.roll_inputs import CharacterInput
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.numbered import find_by_id, get_item_in_path
from domain.band_of_blades.legion.soldier import Harm, Soldier
from domain.band_of_blades.legion.state import CampaignState, Consequence, Suffering
from domain.band_of_blades.moves.base import CampaignMove, Edit, IdInPath
from domain.band_of_blades.reports.edits import describe_edited_fields
from domain.band_of_blades.reports.results import build_edit_result, build_result, make_sentence
from domain.band_of_blades.rolls.consequences import (
    PLAYERS_OPTIONS,
    Settlement,
    brings_harm,
    can_tick_a_clock,
    get_own_consequence,
    has_room_for_consequence,
    list_settlements,
    open_consequence,
    require_room_for_consequence,
)
from domain.band_of_blades.rolls.settling import reopen_attempt, settle_consequence
from domain.band_of_blades.rolls.summaries import describe_consequence
from domain.band_of_blades.rolls.warnings import warn_of_suffering
from domain.core.access import Caller
from domain.core.errors import Forbidden, RuleConflict
from domain.core.history.log import Telling
from domain.core.limits import get_limit
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import IDS, Ask
from domain.core.play.offers import LABEL_LENGTH, Offer
from domain.core.play.read_only import OwnId, require_unchanged
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import clip, format_list, join_sentences, list_ids, unslugify

_SUMMARIES: dict[Settlement, str] = {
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
_SUFFERING_LABELS = {option: unslugify(option).capitalize() for option in get_args(Suffering)}
_SUFFERING_LABELS["take"] = "Take it"
_SETTLEMENT_LABELS = {**_SUFFERING_LABELS, "none": "Nothing"}
_MOST_BEATS = 4
"""An import refuses a telling with more beats than this."""


class Inflict(CampaignMove, id="inflict", title="Inflict a consequence", needs="owner"):
    """Opens a consequence without a roll."""

    conflicts = ["unknown-character", "not-active"]
    fills = ("created_id",)
    example = {"character": 1, "harm": 2, "corruption": 1, "text": "A hex out of the fog"}
    limits_from = Consequence
    phrases = {}

    character: CharacterInput
    """The consequence threatens the active character with this id."""
    harm: Annotated[int, Ask()] = 0
    """Suffering the consequence gives a wound of this level."""
    corruption: Annotated[int, Ask()] = 0
    severity: Annotated[int, Ask()] = 0
    """Suffering the consequence puts this many ticks on a clock, if you name one then."""
    text: Annotated[str | None, Ask("What it is", typed=True)] = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.active_soldiers and has_room_for_consequence(situation.legion):
            yield cls.offer(character=label_soldiers(situation.active_soldiers))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        soldier = legion.get_active_soldier(self.character)
        require_room_for_consequence(legion)
        consequence = Consequence(
            id=0,
            character=soldier.id,
            options=("take",),
            harm=self.harm,
            severity=self.severity,
            corruption=self.corruption,
            resisted=False,
            text=self.text,
        )
        after, consequence = open_consequence(legion, consequence)
        own_words = make_sentence(self.text)
        summary = join_sentences(own_words, describe_consequence(after, consequence))
        telling = Telling(said=own_words, toll=f"It threatens {soldier.short_name}.", thread=consequence.id)
        return build_result(legion, after, summary, telling, created_id=consequence.id)


class ConsequenceEdit(Edit, id="edit-consequence", title="Edit a consequence", path="/consequences/{n}"):
    """Adjusts an open consequence."""

    conflicts = ["unknown-character", "not-active"]
    example = {"harm": 1}
    limits_from = Consequence

    character: Annotated[int | None, Ask(span=IDS)] = None
    options: Annotated[tuple[Suffering, ...] | None, Ask()] = None
    harm: Annotated[int | None, Ask()] = None
    severity: Annotated[int | None, Ask()] = None
    corruption: Annotated[int | None, Ask()] = None
    resisted: Annotated[bool | None, Ask()] = None
    text: Annotated[str | None, Ask(typed=True)] = None
    id: OwnId = None
    consequence: IdInPath

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if not situation.legion.consequences:
            return
        names = label_by_name(situation.active_soldiers)
        labels = {
            consequence.id: f"No. {consequence.id}, on {names[consequence.character]}"
            for consequence in situation.legion.consequences
        }
        yield cls.offer(consequence=labels, character=names)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        edits = self.get_edits()
        old = get_item_in_path(legion.consequences, self.consequence, "consequence")
        require_unchanged(self, {"id": old.id})
        new = replace(old, **edits)
        # This refuses to hand the consequence to anyone who is not active.
        legion.get_active_soldier(new.character)
        after = legion.update_consequence(new)
        summary = join_sentences(
            "The game master thinks again.", describe_edited_fields(old, new, edits), describe_consequence(after, new)
        )
        return build_edit_result(legion, after, summary)


class Suffer(CampaignMove, id="suffer", title="Suffer a consequence"):
    """Applies a consequence and closes it. A player may pick only `harm`, `take`, `withdraw` or `risky-opportunity`."""

    conflicts = ["unknown-consequence", "option-not-offered", "nothing-to-tick", "unknown-clock", "not-active"]
    fills = ("created_id",)
    example = {"consequence": 1, "option": "harm", "text": "Cracked rib"}
    # The beats `harm` and `take` have no phrases, since the story tells of the wound itself.
    phrases = {
        "complication": [
            "Then things got complicated for {who}.",
            "That brought fresh trouble down on {who}.",
        ],
        "reduced-effect": [
            "{Who} got less done than was hoped.",
            "The work was left half finished.",
        ],
        "worse-position": [
            "It left {who} in a worse spot.",
            "{Who} had less room now, and fewer ways out.",
        ],
        "withdraw": [
            "{Who} pulled back, to try another way.",
            "{Who} thought better of it.",
        ],
        "risky-opportunity": [
            "{Who} pressed on regardless.",
            "{Who} saw one more chance, and a worse one.",
        ],
        "lost-opportunity": [
            "That chance would not come again.",
            "{Who} would have to find another way.",
        ],
        "unhurt": [
            "{Who} came through it unhurt.",
            "Somehow, {who} got away with it.",
            "It came to nothing.",
        ],
    }

    consequence: Annotated[int, Ask(span=IDS)]
    """Send the id of one of the campaign's open `consequences`. A player may name only one that threatens their own
    character."""
    option: Annotated[
        Settlement,
        Ask(
            "What happens",
            labels=_SETTLEMENT_LABELS,
            about="Pick one of the consequence's `options`. After a roll, `harm` wounds the soldier, and the others "
            "are setbacks in its place. A consequence that the game master inflicted has only `take`. The game master "
            "may also send `none`, which closes it with no effect.",
        ),
    ]
    text: Annotated[
        str | None,
        Ask(
            "In a few words",
            limit=get_limit(Harm, "text"),
            typed=True,
            about="Describe what happens in your own words. If the character is wounded, the wound takes this text.",
        ),
    ] = None
    clock: Annotated[
        int | None,
        Ask(
            "Clock that a complication ticks",
            IDS,
            about="With `complication` or `take`, the clock with this id gains as many ticks as the consequence's "
            "`severity`.",
        ),
    ] = None
    also: Annotated[
        tuple[Suffering, ...] | None,
        Ask(
            "And also",
            labels=_SUFFERING_LABELS,
            about="These further `options` of the consequence apply too. Only the game master may send them.",
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        for consequence in situation.own_consequences:
            options = list_settlements(situation.caller, consequence)
            if options:
                yield cls._build_offer(situation, consequence, options)

    @classmethod
    def _build_offer(cls, situation: CampaignSituation, consequence: Consequence, options: list[Settlement]) -> Offer:
        legion = situation.legion
        warnings = {option: warn_of_suffering(legion, consequence, option) for option in options}
        first_warning = next((warning for warning in warnings.values() if warning), None)
        clock: Narrowing = False
        if can_tick_a_clock(consequence, options):
            clock = situation.clock_choice
        also: Narrowing = False
        if situation.is_game_master and len(consequence.options) > 1:
            also = Only(consequence.options, warning=warnings.get)
        return cls.offer(
            clip(f"Suffer: {label_consequence(legion, consequence)}", LABEL_LENGTH),
            way=consequence.id,
            warning=first_warning,
            consequence=Fixed(consequence.id),
            option=Only(options, warning=warnings.get),
            clock=clock,
            also=also,
        )

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        self._require_permission(turn.caller)
        consequence, soldier = get_own_consequence(legion, turn.caller, self.consequence)
        options = self._list_options()
        _require_options_on_offer(turn.caller, consequence, options)
        legion.require_clock(self.clock)
        if self.clock and not can_tick_a_clock(consequence, options):
            raise RuleConflict(
                "nothing-to-tick",
                "Only a complication with some severity can tick a clock, and this outcome has none. "
                "Leave the clock out.",
            )
        after = settle_consequence(legion, consequence, options, clock_id=self.clock, text=self.text)
        attempt_id = None
        if "risky-opportunity" in options:
            after, attempt_id = reopen_attempt(after, find_by_id(legion.engine.origins, consequence.id), turn.seq)
        summary = self._write_summary(soldier, consequence, attempt_id)
        telling = self._build_telling(after.get_soldier(soldier.id), consequence)
        return build_result(legion, after, summary, telling, created_id=attempt_id)

    def _list_options(self) -> list[Settlement]:
        """Returns `option` and then those in `also`, with none twice."""
        options = [self.option]
        if self.also:
            options.extend(option for option in self.also if option != self.option)
        return options

    def _require_permission(self, caller: Caller) -> None:
        if caller.role == "owner":
            return
        if self.also:
            reserved = "also"
        elif self.option not in PLAYERS_OPTIONS:
            reserved = self.option
        else:
            return
        raise Forbidden(
            "forbidden",
            "Only the game master may choose that outcome. Ask them, or pick another outcome. "
            f"Only they may send `{reserved}`.",
        )

    def _takes_only_zero_harm(self, consequence: Consequence) -> bool:
        return self._list_options() == ["harm"] and not consequence.harm

    def _write_summary(self, soldier: Soldier, consequence: Consequence, attempt_id: int | None) -> str:
        outcome = format_list(_SUMMARIES[option] for option in self._list_options())
        if self._takes_only_zero_harm(consequence):
            outcome = "comes through unhurt"
        parts: list[str | None] = [f"{soldier.short_name} {outcome}."]
        if self.option != "harm":
            parts.append(make_sentence(self.text))
        if attempt_id is not None:
            parts.append(f"Attempt {attempt_id} is ready to roll.")
        return join_sentences(*parts)

    def _build_telling(self, soldier_after: Soldier, consequence: Consequence) -> Telling:
        options = self._list_options()
        beats: tuple[str, ...] = tuple(options[:_MOST_BEATS])
        if self.option == "none" or self._takes_only_zero_harm(consequence):
            beats = ("unhurt",)
        # A wound keeps the player's words on the sheet, and the story tells them from there. A death leaves no wound.
        leaves_a_wound = brings_harm(options) and consequence.harm > 0 and soldier_after.status != "dead"
        own_words = None
        if not leaves_a_wound:
            own_words = make_sentence(self.text)
        return Telling(beats=beats, said=own_words, who=soldier_after.short_name, thread=consequence.id)


def _require_options_on_offer(caller: Caller, consequence: Consequence, options: Sequence[Settlement]) -> None:
    offered = list_settlements(caller, consequence)
    if not offered:
        raise RuleConflict("option-not-offered", f"Only the game master may settle consequence {consequence.id}.")
    if any(option not in offered for option in options):
        raise RuleConflict(
            "option-not-offered",
            f"Consequence {consequence.id} cannot end that way. You can choose {list_ids(offered, 'or')}.",
        )

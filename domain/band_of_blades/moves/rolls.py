"""Holds the rolls that are framed and made in one move (an action roll, teamwork, a setup), and removing a setup."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Annotated, Any, ClassVar, Literal

from domain.band_of_blades.forms.choices import (
    build_push_choice,
    build_specialist_choice,
    has_anyone_but,
    label_soldiers,
    list_bargain_prices,
    put_last,
)
from domain.band_of_blades.forms.roll_inputs import (
    ADVANCED_ROLL_INPUTS,
    BENEFIT_LABELS,
    FORTUNE_POOLS,
    ActionInput,
    BargainRequest,
    BonusDiceInput,
    BonusEffectInput,
    CharacterInput,
    ClockInput,
    EffectInput,
    Opposition,
    PositionInput,
    PotencyInput,
    PushInput,
    ScaleInput,
    SetupInput,
    SpecialistInput,
    TradeInput,
    ask_for_ignored_harm,
    ask_for_member_push,
    check_one_extra_die,
)
from domain.band_of_blades.forms.situation import CampaignSituation
from domain.band_of_blades.legion.declarations import BARGAIN_AMOUNTS, Benefit, MemberPush, OpenAttempt
from domain.band_of_blades.legion.numbered import get_item_in_path, remove_by_id
from domain.band_of_blades.legion.soldier import ACTIONS, ActionName
from domain.band_of_blades.legion.specialists import ACTION_ROLL_BONUSES, get_ready_action
from domain.band_of_blades.legion.state import CampaignState
from domain.band_of_blades.moves.base import CampaignMove, IdInPath, Removal
from domain.band_of_blades.reports.results import build_result
from domain.band_of_blades.rolls.action_rolls import (
    ROLL_CONFLICTS,
    has_room_for_setup,
    make_action_roll,
    make_fortune_setup,
)
from domain.band_of_blades.rolls.before_the_dice import Effort, RollPlan
from domain.band_of_blades.rolls.phrases import ACTION_ROLL_PHRASES
from domain.band_of_blades.rolls.rolling import Preview, preview_action_roll, preview_fortune_setup
from domain.band_of_blades.rolls.warnings import warn_of_bargain, warn_of_bargain_amount
from domain.core import limits
from domain.core.access import Caller
from domain.core.chance.rolls import OUTCOMES
from domain.core.limits import get_limit
from domain.core.play.forms import Narrowing, Only, get_form
from domain.core.play.inputs import Ask, Inputs, WrongInput
from domain.core.play.moves import Rolling
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext

_NOT_FOR_FORTUNE = (
    "push",
    "bargain",
    "trade",
    "setup",
    "bonus_dice",
    "against",
    "potency",
    "ignore_harm",
    "specialist",
)
"""The inputs that a setup by fortune refuses."""
_REST_OF_THE_FORM = (
    "goal",
    "position",
    "effect",
    "against",
    "push",
    "setup",
    "specialist",
    "potency",
    "trade",
    "scale",
    "bonus_dice",
    "bonus_effect",
    "ignore_harm",
    "bargain",
)
"""The order in which each of these rolls' forms goes on, after its own first inputs."""


class RollerInputs(Inputs):
    """The inputs that the leader of a roll and each member of a team have in common."""

    character: CharacterInput
    bonus_dice: BonusDiceInput = 0
    ignore_harm: Annotated[
        tuple[int, ...], ask_for_ignored_harm("The character's wounds at these levels do not hinder this roll.")
    ] = ()


class Member(RollerInputs):
    """A member is another of your characters, who rolls beside the leader."""

    push: Annotated[
        tuple[MemberPush, ...],
        ask_for_member_push(
            "Each push costs the member 2 stress. `die` adds a die to their pool, and `act` lets them roll "
            "despite level 3 harm."
        ),
    ] = ()

    def to_effort(self) -> Effort:
        return Effort(
            character=self.character, push=self.push, bonus_dice=self.bonus_dice, ignore_harm=self.ignore_harm
        )


class DirectRoll(RollerInputs, Rolling, CampaignMove, governed_by=("terms",)):
    """A roll whose terms come in the same request, so the house rule on terms says who may make it."""

    conflicts = [*ROLL_CONFLICTS]

    fills: ClassVar[tuple[str, ...]] = ("roll", "assessment", "created_id")
    advanced = ADVANCED_ROLL_INPUTS
    phrases = ACTION_ROLL_PHRASES

    goal: Annotated[
        str | None,
        Ask(
            "Goal",
            limit=get_limit(OpenAttempt, "goal"),
            typed=True,
            about="Say what the character is trying to achieve. The journal quotes it.",
        ),
    ] = None
    position: PositionInput = "risky"
    effect: EffectInput = "standard"
    against: Annotated[
        Opposition | None,
        Ask(about="Rate the opposition, to have its threat and scale change the effect and the harm."),
    ] = None
    scale: ScaleInput = None
    potency: PotencyInput = False
    push: PushInput = ()
    bargain: Annotated[
        BargainRequest | None,
        Ask(about="Take a devil's bargain, which adds a die for a price that is paid whatever the outcome."),
    ] = None
    trade: TradeInput = False
    setup: SetupInput = None
    specialist: SpecialistInput = False
    bonus_effect: BonusEffectInput = 0
    clock: ClockInput = None

    @classmethod
    def list_beats(cls) -> Iterable[str]:
        return [*ACTIONS, *OUTCOMES]

    def check(self) -> None:
        check_one_extra_die(self.push, takes_bargain=self.bargain is not None)

    def plan_roll(self, action: ActionName) -> RollPlan:
        """Returns the plan of one soldier rolling this action on the request's terms."""
        against = self.against
        if against is None:
            against = Opposition()
        bargain = None
        if self.bargain is not None:
            bargain = self.bargain.to_bargain()
        return RollPlan(
            character=self.character,
            action=action,
            goal=self.goal,
            position=self.position,
            effect=self.effect,
            their_threat=against.threat,
            their_scale=against.scale,
            scale=self.scale,
            potency=self.potency,
            push=self.push,
            bargain=bargain,
            trade=self.trade,
            setup=self.setup,
            specialist=self.specialist,
            bonus_dice=self.bonus_dice,
            bonus_effect=self.bonus_effect,
            ignore_harm=self.ignore_harm,
            clock=self.clock,
        )


class ActionRoll(DirectRoll, id="action-roll", title="Make an action roll"):
    """Rolls an action. A failure or a mixed success opens a consequence."""

    example = {"character": 1, "action": "skirmish", "goal": "Hold the gate", "against": {"threat": 2}}
    form_order = ("character", "action", "clock", *_REST_OF_THE_FORM)

    action: ActionInput

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if situation.rollers:
            yield cls.offer("Action roll", _narrow_roll_form(situation))

    def preview(self, legion: CampaignState, caller: Caller) -> Preview:
        return preview_action_roll(legion, caller, self.plan_roll(self.action))

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        return make_action_roll(legion, turn, self.plan_roll(self.action))


class Teamwork(DirectRoll, id="teamwork", title="Roll as a team"):
    """Everyone rolls, and the best result counts, with +1 effect. The leader takes 1 stress for each failure."""

    fills = ("roll", "rolls", "assessment", "created_id")
    example = {"character": 1, "action": "scout", "members": [{"character": 2}]}
    form_order = ("character", "members", "action", "clock", *_REST_OF_THE_FORM)

    action: ActionInput
    members: Annotated[
        tuple[Member, ...],
        Ask(
            "The rest of the team",
            count=range(1, limits.OF_EACH + 1),
            about="These characters each roll the same action beside the leader, who is `character`. A player may "
            "name only their own.",
        ),
    ]

    def check(self) -> None:
        super().check()
        if len({member.character for member in self.members}) < len(self.members):
            raise WrongInput("members", why="must not name a character twice")

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        leaders = situation.rollers
        members = [soldier for soldier in situation.own_soldiers if has_anyone_but(leaders, soldier.id)]
        if not members:
            return
        narrowings = dict(_narrow_roll_form(situation))
        narrowings["character"] = Only(label_soldiers(leaders), label="Leader")
        narrowings["members.character"] = label_soldiers(put_last(members, leaders[0].id))
        yield cls.offer("Teamwork", narrowings)

    def preview(self, legion: CampaignState, caller: Caller) -> Preview:
        return preview_action_roll(legion, caller, self._plan_teamwork())

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        return make_action_roll(legion, turn, self._plan_teamwork())

    def _plan_teamwork(self) -> RollPlan:
        members = tuple(member.to_effort() for member in self.members)
        return replace(self.plan_roll(self.action), members=members)


class SetupRoll(DirectRoll, id="setup", title="Set someone up"):
    """Rolls an action, or fortune, to give a later roll a safer position or +1 effect."""

    example = {"character": 2, "action": "shoot", "benefit": "position"}
    form_order = ("character", "benefit", "action", "fortune", *_REST_OF_THE_FORM)

    benefit: Annotated[
        Benefit,
        Ask(
            "Benefit",
            labels=BENEFIT_LABELS,
            about="Unless this roll fails, a later one can spend the setup for a safer `position` or for 1 more "
            "`effect`.",
        ),
    ]
    action: Annotated[
        Literal[ActionName, "fortune"] | None,
        Ask(
            "Action",
            about="The character rolls their rating in this action. To make a fortune roll instead, which risks no "
            "consequence, send `fortune` here or as a number of dice.",
        ),
    ] = None
    fortune: Annotated[
        int | None,
        Ask(
            "Dice, where the action is Fortune",
            FORTUNE_POOLS,
            about="A fortune roll of this many dice takes the place of an action. It is 1 by default where `action` "
            "is `fortune`.",
        ),
    ] = None

    def check(self) -> None:
        super().check()
        if self.action is None and self.fortune is None:
            raise WrongInput("action", why="is required, unless “fortune” gives the dice of a fortune roll")
        if self.action in (None, "fortune"):
            given = self.get_given()
            for name in _NOT_FOR_FORTUNE:
                if given.get(name):
                    raise WrongInput(name, why="belongs to an action roll. Leave it out of a fortune roll")
        elif self.fortune is not None:
            raise WrongInput("fortune", why="cannot be used together with an action. Choose one of the two")

    @classmethod
    def list_offers(cls, situation: CampaignSituation) -> Iterator[Offer]:
        if not situation.own_soldiers or not has_room_for_setup(situation.legion):
            return
        if not situation.rollers:
            # Fortune opens no consequence, so it is open even to those who may not roll an action.
            everything_left_out = dict.fromkeys(get_form(cls), False)
            characters = label_soldiers(situation.own_soldiers)
            yield cls.offer(None, everything_left_out, character=characters, benefit=True, fortune=Only(required=True))
            return
        characters = label_soldiers(situation.rollers)
        for soldier in situation.own_soldiers:
            if soldier.id not in characters:
                characters[soldier.id] = f"{soldier.short_name} (by fortune only)"
        narrowings = _narrow_roll_form(situation)
        yield cls.offer(None, narrowings, character=characters, action=Only(required=True), clock=False)

    @classmethod
    def adapt_for_replay(cls, request: Mapping[str, Any], legion: CampaignState) -> Mapping[str, Any]:
        """Adds the action that a form requires, since a setup by fortune may have been sent without one."""
        return {"action": "fortune", **request}

    def preview(self, legion: CampaignState, caller: Caller) -> Preview:
        plan = self._plan_setup()
        if plan is None:
            return preview_fortune_setup(legion, caller, self.character, self._count_fortune_dice())
        return preview_action_roll(legion, caller, plan)

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        plan = self._plan_setup()
        if plan is None:
            dice = self._count_fortune_dice()
            return make_fortune_setup(
                legion, turn, character_id=self.character, benefit=self.benefit, dice=dice, clock_id=self.clock
            )
        return make_action_roll(legion, turn, plan)

    def _plan_setup(self) -> RollPlan | None:
        """Returns the plan of the action roll, or None if the setup is by fortune."""
        if self.action is None or self.action == "fortune":
            return None
        return replace(self.plan_roll(self.action), benefit=self.benefit)

    def _count_fortune_dice(self) -> int:
        if self.fortune is None:
            return 1
        return self.fortune


class SetupRemoval(Removal, id="remove-setup", title="Remove a setup", path="/setups/{n}", listed=None):
    """Removes a setup. You can undo this. The setup's id is never used again."""

    setup: IdInPath

    def play(self, legion: CampaignState, turn: TurnContext) -> Result[CampaignState]:
        setup = get_item_in_path(legion.setups, self.setup, "setup")
        after = replace(legion, setups=remove_by_id(legion.setups, setup.id))
        return build_result(legion, after, f"Setup {setup.id} goes to waste.")


@lru_cache(maxsize=1)
def _narrow_roll_form(situation: CampaignSituation) -> Mapping[str, Narrowing]:
    """Narrows the inputs that every direct roll has. It is cached, since each `next` needs it three times."""
    legion = situation.legion
    rollers = situation.rollers
    ready_actions = [get_ready_action(soldier) for soldier in rollers]
    return {
        "character": label_soldiers(rollers),
        "clock": situation.clock_choice,
        "push": build_push_choice(legion, rollers),
        "setup": situation.setup_labels,
        "specialist": build_specialist_choice(ready_actions, ACTION_ROLL_BONUSES),
        "bargain.price": Only(
            list_bargain_prices(legion),
            label="Devil's bargain, for +1 die",
            warning=cache(partial(warn_of_bargain, rollers)),
        ),
        "bargain.amount": Only(
            list(BARGAIN_AMOUNTS),
            label="The bargain's harm, corruption or ticks",
            warning=cache(partial(warn_of_bargain_amount, rollers)),
        ),
        "bargain.clock": situation.clock_choice._replace(label="The bargain's troublesome clock"),
    }

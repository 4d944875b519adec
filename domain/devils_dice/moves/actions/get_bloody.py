"""The action move Get Bloody, which starts a fight or goes on with one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core.limits import get_limit
from domain.core.play.forms import Narrowing, Only
from domain.core.play.inputs import Ask
from domain.core.play.turns import Result, TurnContext
from domain.devils_dice.choices import Choice, ChoiceOption, build_cost, scale_costs
from domain.devils_dice.moves.actions.base import PAY_THE_PRICE, Effect, RolledAction, build_effects, build_meanings
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_action_pool
from domain.devils_dice.state import HARM_BY_RANK, Foe, OpenChoice, Rank, SessionState

_USUAL_RANK: Rank = "dangerous"
_RANK_LABELS = {rank: f"{rank.title()} ({harm} harm)" for rank, harm in HARM_BY_RANK.items()}


class _BlowsChoice(Choice):
    """The choice of where a blow lands. Each cost is as great as the foe's harm."""

    def list_options(self, session: SessionState, open_choice: OpenChoice, amount: int) -> list[ChoiceOption]:
        harm = session.foe.harm if session.foe else 0
        return scale_costs(super().list_options(session, open_choice, amount), harm)


_BLOWS = _BlowsChoice(
    kind="blows",
    prompt="Choose where it hurts.",
    options=(
        build_cost("health"),
        build_cost("soul"),
        build_cost("gear"),
        build_cost("vices"),
        build_cost("resonance"),
        ChoiceOption(id="lose-initiative", label="End up on the ropes", summary="They have you on the ropes."),
    ),
)


class GetBloody(RolledAction, id="get-bloody", title="Get Bloody"):
    """Fight, with fists, bullets or worse. The foe's rank sets how hard they hit back."""

    guidance = "Rank the foe first. After a mixed success, hit again, run with Face Danger, or talk with Compel."
    meanings = build_meanings(
        failure="you swing at air, and now they have you where they want you.",
        mixed="you draw blood, and so do they. The fight goes on.",
        success="they go down, and the fight is over.",
        critical_extra="Word of this will get around, and it will open a door.",
    )
    example = {"rank": "dangerous", "foe": "the cultists"}
    pool = build_action_pool(health=(2, 3), soul=(2, 3), gear=(2, 3), vices=(2, 3))
    effects = build_effects(failure=PAY_THE_PRICE, mixed=Effect(choice=_BLOWS), success=Effect(ends_fight=True))
    is_fight_move = True
    foe_descriptions = {
        "troublesome": (
            "One or two ordinary people, such as a doorman or a beat cop, or a creature no bigger than you."
        ),
        "dangerous": (
            "A crowd, a professional or a real monster: a cell of cultists, a hired killer, a vampire, a witch."
        ),
        "extraordinary": (
            "What you should be running from: a demon, a god from elsewhere, a whole mob, the Devil himself."
        ),
    }
    phrases = {
        "get-bloody:failure": [
            "I go for {who}, and come off worse.",
            "I miss, and now I am just where I was wanted.",
            "It turns out that I am the one being taught a lesson.",
            "Everything I try has been seen before.",
            "The fight turns against me.",
        ],
        "get-bloody:mixed": [
            "I trade blows with {who}, and the fight goes on.",
            "I land a good one, and it costs me.",
            "Nobody is winning yet.",
            "Neither side is done.",
            "I rattle {who}, and pay for the privilege.",
            "Another round, and nothing is settled.",
        ],
        "get-bloody:success": [
            "I put {who} down, and the fight is over.",
            "It ends, and I am the one still standing.",
            "One opening is all I need.",
            "When I am through, there is no fight left in {who}.",
            "I finish it.",
        ],
        "lose-initiative": [
            "They have me on the ropes.",
            "I lose the upper hand.",
            "Now I am only trying to stay in it.",
        ],
    }

    rank: Annotated[
        Rank | None,
        Ask(
            "How tough they are",
            labels=_RANK_LABELS,
            about="Sending a rank starts a fight with a new foe, who deals 1, 2 or 3 harm. Without it she fights "
            "the present foe, or else a `dangerous` one.",
        ),
    ] = None
    foe: Annotated[
        str | None,
        Ask(
            "Who you are fighting",
            limit=get_limit(Foe, "name"),
            blank=False,
            typed=True,
            about="The foe goes by this name. If it is sent without `rank` during a fight, it renames the present foe.",
        ),
    ] = None

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        if session.foe:
            return {"rank": Only(label="If this is a new foe, how tough")}
        return {"rank": Only(default=_USUAL_RANK)}

    @classmethod
    def adapt_for_replay(cls, request: Mapping[str, Any], session: SessionState) -> Mapping[str, Any]:
        """Leaves out the rank that the log holds for a fight that went on. Sending it would set a new, nameless foe."""
        if session.foe and session.foe.rank == request.get("rank") and "foe" not in request:
            return {name: value for name, value in request.items() if name != "rank"}
        return request

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        foe = self._choose_foe(session.foe)
        # An imported foe may have an empty name, which counts as none.
        result = self.resolve(replace(session, foe=foe), turn, who=foe.name or None)
        return replace(result, understood={"rank": foe.rank})

    def _choose_foe(self, present_foe: Foe | None) -> Foe:
        """Returns whoever she is fighting. A rank sets a new foe, and a name alone renames the present one."""
        if self.rank is not None:
            return Foe(name=self.foe, rank=self.rank, harm=HARM_BY_RANK[self.rank])
        if present_foe is None:
            return Foe(name=self.foe, rank=_USUAL_RANK, harm=HARM_BY_RANK[_USUAL_RANK])
        if self.foe:
            return replace(present_foe, name=self.foe)
        return present_foe

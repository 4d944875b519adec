"""The eight action moves."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.cards import CardKind
from domain.core.errors import Refused, game_full
from domain.core.forms import Fixed, Narrowing, Only
from domain.core.inputs import Ask
from domain.core.log import Envision
from domain.core.moves import words
from domain.core.offers import Offer
from domain.core.rolls import Outcome
from domain.core.turns import Result, Turn
from domain.core.wording import clip, stopped
from domain.devils_dice.character import CONTACT_ROLES, ContactRole
from domain.devils_dice.moves.base import Now
from domain.devils_dice.moves.outcomes import ActionRoll, Effect, by_outcome, meaning
from domain.devils_dice.moves.rolling import retold
from domain.devils_dice.pending import require_open
from domain.devils_dice.pools import action_pool, promised_contact
from domain.devils_dice.state import HARM, MOST_CONTRACTS, Contract, Foe, Rank, SessionIds, SessionState

USUAL_RANK: Rank = "dangerous"
_NOTHING, _BONUS, _PRICE = Effect(), Effect(bonus=True), Effect(owes="pay-the-price")
_LOOSENED_TONGUE = Effect(bonus=True, only_for="gather-information")
_WITH_A_CONTACT = "With a contact, for +1 die"
_RANKS = {rank: f"{rank.title()} ({harm} harm)" for rank, harm in HARM.items()}


def _on_a_hit(question: str, card: CardKind | None = None) -> dict[Outcome, Envision]:
    return {"success": Envision(question, card), "critical": Envision(question, card)}


class _WayOut(ActionRoll):
    to_end_fight: Annotated[
        bool | None,
        Ask(
            "To get out of the fight",
            suggests=False,
            about="With it, 4 or more ends the fight. With no fight on it does nothing.",
        ),
    ] = None

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {"to_end_fight": bool(session.foe) and session.phase == "play"}

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, self.slug())
        return self.resolve(session, turn, to_end_fight=bool(self.to_end_fight and session.foe))


class _TakesTime(ActionRoll):
    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        result = super().play(session, turn)
        if session.foe and session.phase == "play":
            advice = f"{self.spec.title} takes time and a quiet corner, so the fight is taken as over."
            return replace(result, report=replace(result.report, advice=advice))
        return result


class FaceDanger(_WayOut, id="face-danger", title="Face Danger"):
    """Take a risk, or deal with a threat that won't wait. The catch-all, when no other move fits."""

    guidance = (
        "Use it when there is no time to think, or nothing else on the menu fits. If a lock or a guard "
        "matters, deal with that here before you Change the Scene. In a fight, it can get you out."
    )
    meanings = meaning(
        failure="you flinch at the wrong moment, and it all comes apart.",
        mixed="you pull it off, but not for free.",
        success="you pull it off, and the next move is yours.",
        more="You even come away with something extra.",
    )
    example = {"note": "I go out the window before the door comes in."}
    pool = action_pool(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2))
    effects = by_outcome(_NOTHING, Effect(choice="danger"), _PRICE)


class StakeOut(_TakesTime, id="stake-out", title="Stake Out"):
    """Watch a person or a place, size things up, or get ready. It takes time and somewhere safe to sit."""

    guidance = (
        "For sizing up a mark or a building, when what you want is a weak spot. Never mid-fight. If you are "
        "after facts instead, Gather Information."
    )
    meanings = meaning(
        failure="you read it all wrong, or somebody was watching you.",
        mixed="there's your opening, and it is closing fast.",
        success="the waiting pays off, and you have the edge.",
        more="You also catch something that nobody was meant to see.",
    )
    pool = action_pool(soul=(3, 3), gear=(2, 3), vices=(2, 3), resonance=(1, 5))
    effects = by_outcome(_BONUS, Effect(bonus=True, only_for="change-the-scene", owes="change-the-scene"), _PRICE)
    questions = _on_a_hit("What do you see that gives you the edge?")


class ChangeTheScene(ActionRoll, id="change-the-scene", title="Change the Scene"):
    """Walk into somewhere strange or unfriendly. Skip the trip: you are already inside."""

    guidance = "Only for somewhere new that could bite. Going home, or back to a place that you know, takes no roll."
    meanings = meaning(
        failure="the place is nothing like you figured, and the door just shut behind you.",
        mixed="you're in, but something is off.",
        success="you're in clean, and the room is yours.",
        more="Something useful is lying right where you can reach it.",
    )
    pool = action_pool(health=(3, 3), soul=(2, 3), gear=(2, 3), resonance=(1, 3))
    effects = by_outcome(_NOTHING, Effect(choice="scene"), _PRICE)
    questions = {
        **_on_a_hit("Where are you, and what do you notice first?", "place"),
        "mixed": Envision("Where are you, and what feels wrong about it?", "place"),
        "failure": Envision("What is this place really, and what have you walked into?", "place"),
    }


class GatherInformation(ActionRoll, id="gather-information", title="Gather Information"):
    """Dig for clues, toss a room or ask around. Asking one of your contacts adds a die."""

    guidance = (
        "For slow legwork, above all when a contract's trail is cold. Spotting a threat in the moment is Face "
        "Danger, and waiting for an opening is Stake Out."
    )
    meanings = meaning(
        failure="you turn over the wrong stone, and what's under it is bad news for you.",
        mixed="you learn something, and it makes the job messier.",
        success="you find a solid lead, and you know where it points.",
        more="It also answers a question you hadn't thought to ask.",
    )
    example = {"contact": "handler"}
    pool = action_pool(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2), contact=True)
    effects = by_outcome(_BONUS, _NOTHING, _PRICE)
    questions = {
        **_on_a_hit("What do you learn, and where does it point?", "clue"),
        "mixed": Envision("What do you learn, and how does it make things worse?", "clue"),
    }

    contact: Annotated[ContactRole | None, Ask(_WITH_A_CONTACT, about="The contact that she asks, for +1 die.")] = None

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {"contact": _loyal(session)}

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, self.slug())
        _require_contact(session, self.contact)
        return self.resolve(session, turn, _name_of(session, self.contact), self.contact)


class Compel(_WayOut, id="compel", title="Compel"):
    """Talk someone round, with charm, threats, a trade or a lie. You need some leverage to try."""

    guidance = (
        "Don't roll with nothing to offer or to threaten, nor for a deal that they would take anyway. If you "
        "can't tell whether they would listen, Ask the Devil. It can end a fight, if they have cause to stop."
    )
    meanings = meaning(
        failure="they won't budge, or they name a price that stings.",
        mixed="they'll play along, but they want something for it.",
        success="they fold, and give you what you came for.",
        more="They throw in a little more than you asked.",
    )
    pool = action_pool(health=(3, 3), soul=(3, 3), vices=(1, 2), resonance=(1, 3))
    effects = by_outcome(_LOOSENED_TONGUE, _LOOSENED_TONGUE, _PRICE)
    questions = {"mixed": Envision("What do they want in return?", "thread")}


class GetBloody(ActionRoll, id="get-bloody", title="Get Bloody"):
    """Fight, with fists, bullets or worse. The foe's rank sets how hard they hit back."""

    guidance = "Rank the foe first. After a mixed success, hit again, run with Face Danger, or talk with Compel."
    meanings = meaning(
        failure="you swing at air, and now they have you where they want you.",
        mixed="you draw blood, and so do they. The fight goes on.",
        success="they go down, and the fight is over.",
        more="Word of this will get around, and it will open a door.",
    )
    example = {"rank": "dangerous", "foe": "the cultists"}
    pool = action_pool(health=(2, 3), soul=(2, 3), gear=(2, 3), vices=(2, 3))
    effects = by_outcome(Effect(ends_fight=True), Effect(choice="blows"), _PRICE)

    rank: Annotated[
        Rank | None,
        Ask(
            "How tough they are",
            labels=_RANKS,
            about="Sending it sets a new foe. By default it is the present foe's, or else `dangerous`.",
        ),
    ] = None
    foe: Annotated[str | None, Ask("Who you are fighting", length=limits.NAME, typed=True, about="The foe's name.")] = (
        None
    )

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {"rank": Only(label="If this is a new foe, how tough") if session.foe else Only(default=USUAL_RANK)}

    @classmethod
    def recall(cls, request: Mapping[str, Any], session: SessionState) -> Mapping[str, Any]:
        """The log has a rank even for a fight that went on. Sending it would set a new foe, with no name."""
        if session.foe and session.foe.rank == request.get("rank") and "foe" not in request:
            return {name: value for name, value in request.items() if name != "rank"}
        return request

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, self.slug())
        if session.foe and self.rank is None:
            foe = replace(session.foe, name=self.foe or session.foe.name)
        else:
            foe = Foe(self.foe, self.rank or USUAL_RANK, HARM[self.rank or USUAL_RANK])
        return replace(self.resolve(replace(session, foe=foe), turn, foe.name), understood={"rank": foe.rank})


class Reflect(_TakesTime, id="reflect", title="Reflect"):
    """Sit with a drink and your wall of red string, and look for the pattern."""

    guidance = "For a quiet hour, when you hold the clues already and can't see how they join."
    meanings = meaning(
        failure="the string leads somewhere ugly, and someone close to you is tangled in it.",
        mixed="a piece falls into place, and it brings a new complication with it.",
        success="a piece falls into place, and it matters.",
        more="For a moment you can see the whole picture.",
    )
    pool = action_pool(health=(3, 3), soul=(3, 3), gear=(3, 3), vices=(2, 3))
    effects = by_outcome(_BONUS, _BONUS, _PRICE)
    questions = {
        **_on_a_hit("What falls into place?", "clue"),
        "mixed": Envision("What falls into place, and what trouble comes with it?", "clue"),
    }


class SignAContract(ActionRoll, id="sign-a-contract", title="Sign a Contract"):
    """Put your name to a job, a mystery or a favour. Signing with one of your contacts adds a die."""

    guidance = "For any promise that she means to be held to. The game opens with one from her handler."
    meanings = meaning(
        failure="the ink isn't dry and there is already an obstacle in your way.",
        mixed="you're on the job, with a pocket full of questions and nowhere obvious to start.",
        success="you feel the old spark, and you know just where to start.",
        more="The fine print even runs in your favour.",
    )
    example = {"task": "Find the missing archivist", "contact": "handler"}
    pool = action_pool(soul=(3, 3), gear=(2, 3), vices=(2, 2), resonance=(1, 5), contact=True)
    effects = by_outcome(_BONUS, _NOTHING, _NOTHING)
    questions = {
        **_on_a_hit("Where do you start?"),
        "mixed": Envision("How do you go looking for a way in?", None),
        "failure": Envision("What stands in your way before you can even begin?", "thread"),
    }

    task: Annotated[str, words("The task")]
    contact: Annotated[
        ContactRole | None, Ask(_WITH_A_CONTACT, about="The contact that she signs with, for +1 die.")
    ] = None

    @classmethod
    def offers(cls, now: Now) -> Iterator[Offer]:
        if len(now.session.contracts) < MOST_CONTRACTS:
            yield from super().offers(now)

    @classmethod
    def form_in(cls, session: SessionState) -> Mapping[str, Narrowing]:
        if promised := promised_contact(session.engine.debt, cls.slug()):
            return {"contact": Fixed(promised)}
        loyal = _loyal(session)
        if session.opening is None or session.contracts:
            return {"contact": loyal}
        handler = "handler" if "handler" in loyal else None
        return {"task": Only(default=session.opening.job), "contact": Only(loyal, default=handler)}

    def play(self, session: SessionState, turn: Turn) -> Result[SessionState]:
        require_open(session, "sign-a-contract")
        if len(session.contracts) >= MOST_CONTRACTS:
            raise game_full(f"she has signed {MOST_CONTRACTS} contracts")
        promised = promised_contact(session.engine.debt, "sign-a-contract")
        if promised is None:
            _require_contact(session, self.contact)
        elif self.contact not in (None, promised):
            raise Refused("pending", f"This contract is owed to her {promised}. Name that contact, or none.")
        contract = Contract(session.engine.last_ids.contract + 1, self.task, promised or self.contact, "open")
        session = replace(session, contracts=(*session.contracts, contract)).noting(last_ids=SessionIds(contract.id))
        result = self.resolve(session, turn, _name_of(session, contract.contact), contract.contact)
        report = replace(
            result.report,
            summary=f"{result.report.summary} The job: {stopped(clip(self.task, 250))}",
            brief=f"{result.report.brief} The job: {stopped(self.task)}",
            created_id=contract.id,
        )
        report = retold(report, said=f"The job: {stopped(self.task)}")
        return Result(result.state, report, {"contact": contract.contact} if contract.contact else {})


def _loyal(session: SessionState) -> dict[ContactRole, str]:
    return {
        role: f"{each.name} ({role})" for role in CONTACT_ROLES if not (each := session.kassandra.contacts[role]).lost
    }


def _name_of(session: SessionState, role: ContactRole | None) -> str | None:
    return session.kassandra.contacts[role].name if role else None


def _require_contact(session: SessionState, role: ContactRole | None) -> None:
    if role and session.kassandra.contacts[role].lost:
        raise Refused("contact-lost", f"Her {role} is done with her. Name another contact, or none.")

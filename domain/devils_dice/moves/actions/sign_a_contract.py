"""The action move Sign a Contract, which gives her a job."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from domain.core.errors import RuleConflict, make_game_full_error
from domain.core.history.log import Envision, Report
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import Ask
from domain.core.play.offers import Offer
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, clip
from domain.devils_dice.catalogue import WhenOwed
from domain.devils_dice.character import ContactRole
from domain.devils_dice.moves.actions.base import BONUS_DIE, NO_EFFECT, RolledAction, build_effects, build_meanings
from domain.devils_dice.moves.actions.contacts import (
    CONTACT_LABEL,
    find_contact_name,
    label_loyal_contacts,
    require_loyal_contact,
)
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_action_pool, find_promised_contact
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import MAX_CONTRACTS, Contract, SessionIds, SessionState

_START_QUESTION = Envision(question="Where do you start?", card=None)


class SignAContract(RolledAction, id="sign-a-contract", title="Sign a Contract"):
    """Put your name to a job, a mystery or a favour. Signing with one of your contacts adds a die."""

    conflicts = ["contact-lost"]
    fills = ("roll", "envision", "created_id")
    guidance = "For any promise that she means to be held to. The game opens with one from her handler."
    meanings = build_meanings(
        failure="the ink isn't dry and there is already an obstacle in your way.",
        mixed="you're on the job, with a pocket full of questions and nowhere obvious to start.",
        success="you feel the old spark, and you know just where to start.",
        critical_extra="The fine print even runs in your favour.",
    )
    example = {"task": "Find the missing archivist", "contact": "handler"}
    pool = build_action_pool(soul=(3, 3), gear=(2, 3), vices=(2, 2), resonance=(1, 5), contact=True)
    effects = build_effects(failure=NO_EFFECT, mixed=NO_EFFECT, success=BONUS_DIE)
    when_owed = WhenOwed(prompt="Sign a Contract for the favour that you promised {contact}.", is_owed_to_contact=True)
    questions = {
        "failure": Envision(question="What stands in your way before you can even begin?", card="thread"),
        "mixed": Envision(question="How do you go looking for a way in?", card=None),
        "success": _START_QUESTION,
        "critical": _START_QUESTION,
    }
    phrases = {
        "sign-a-contract:failure": [
            "The ink isn't dry and there is already an obstacle in my way.",
            "I say yes, and the trouble starts at once.",
            "I should have asked more questions first.",
        ],
        "sign-a-contract:mixed": [
            "I'm in, with a pocket full of questions and nowhere obvious to start.",
            "I put my name to it, knowing next to nothing.",
            "I say yes. How is a problem for later.",
        ],
        "sign-a-contract:success": [
            "I feel the old spark, and I know just where to start.",
            "I take it on, and I can already see the first step.",
            "It is my kind of job, and I know which door to knock on.",
        ],
    }
    limits_from = Contract

    task: Annotated[str, Ask("The task", typed=True)]
    contact: Annotated[
        ContactRole | None,
        Ask(
            CONTACT_LABEL,
            about="She signs with this contact, which adds a die. If she has promised the contract to a contact, it "
            "must be that one.",
        ),
    ] = None

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        if situation.session.has_room_for_contract():
            yield from super().list_offers(situation)

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        """Settles a contact that she has promised. For her first contract, it suggests the job from the opening."""
        promised_contact = find_promised_contact(session, cls.spec.id)
        if promised_contact:
            return {"contact": Fixed(promised_contact)}
        contacts = label_loyal_contacts(session)
        if session.opening is None or session.contracts:
            return {"contact": contacts}
        usual_contact = "handler" if "handler" in contacts else None
        return {"task": Only(default=session.opening.job), "contact": Only(contacts, default=usual_contact)}

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        if not session.has_room_for_contract():
            raise make_game_full_error(f"Kassandra has signed {MAX_CONTRACTS} contracts, which is the limit")
        contact = self._choose_contact(session)
        contract = Contract(id=session.engine.last_ids.contract + 1, task=self.task, contact=contact, status="open")
        session = replace(session, contracts=(*session.contracts, contract))
        session = session.with_engine(last_ids=SessionIds(contract=contract.id))

        result = self.resolve(session, turn, who=find_contact_name(session, contact), contact=contact)
        result = replace(result, report=_add_contract_to_report(result.report, contract))
        if contact:
            return replace(result, understood={"contact": contact})
        return result

    def _choose_contact(self, session: SessionState) -> ContactRole | None:
        """Returns the contact that she signs with. If she has promised one a contract, it must be that one."""
        promised_contact = find_promised_contact(session, self.spec.id)
        if promised_contact is None:
            require_loyal_contact(session, self.contact)
            return self.contact
        if self.contact not in (None, promised_contact):
            raise RuleConflict(
                "pending", f"This contract is owed to her {promised_contact}. Name that contact, or none."
            )
        return promised_contact


def _add_contract_to_report(report: Report, contract: Contract) -> Report:
    assert report.telling is not None
    job = f"The job: {add_full_stop(contract.task)}"
    return replace(
        report,
        summary=f"{report.summary} The job: {add_full_stop(clip(contract.task, 250))}",
        brief=f"{report.brief} {job}",
        telling=replace(report.telling, said=job),
        created_id=contract.id,
    )

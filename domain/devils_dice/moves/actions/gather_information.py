"""The action move Gather Information."""

from collections.abc import Mapping
from typing import Annotated

from domain.core.history.log import Envision
from domain.core.play.forms import Narrowing
from domain.core.play.inputs import Ask
from domain.core.play.turns import Result, TurnContext
from domain.devils_dice.character import ContactRole
from domain.devils_dice.moves.actions.base import (
    BONUS_DIE,
    NO_EFFECT,
    PAY_THE_PRICE,
    RolledAction,
    build_effects,
    build_meanings,
)
from domain.devils_dice.moves.actions.contacts import (
    CONTACT_LABEL,
    find_contact_name,
    label_loyal_contacts,
    require_loyal_contact,
)
from domain.devils_dice.pending import require_open_roll
from domain.devils_dice.pools import build_action_pool
from domain.devils_dice.state import SessionState

_LEAD_QUESTION = Envision(question="What do you learn, and where does it point?", card="clue")


class GatherInformation(RolledAction, id="gather-information", title="Gather Information"):
    """Dig for clues, toss a room or ask around. Asking one of your contacts adds a die."""

    conflicts = ["contact-lost"]
    guidance = (
        "For slow legwork, above all when a contract's trail is cold. Spotting a threat in the moment is Face "
        "Danger, and waiting for an opening is Stake Out."
    )
    meanings = build_meanings(
        failure="you turn over the wrong stone, and what's under it is bad news for you.",
        mixed="you learn something, and it makes the job messier.",
        success="you find a solid lead, and you know where it points.",
        critical_extra="It also answers a question you hadn't thought to ask.",
    )
    example = {"contact": "handler"}
    pool = build_action_pool(health=(2, 3), soul=(3, 3), gear=(2, 3), vices=(2, 2), contact=True)
    effects = build_effects(failure=PAY_THE_PRICE, mixed=NO_EFFECT, success=BONUS_DIE)
    questions = {
        "mixed": Envision(question="What do you learn, and how does it make things worse?", card="clue"),
        "success": _LEAD_QUESTION,
        "critical": _LEAD_QUESTION,
    }
    phrases = {
        "gather-information:failure": [
            "I turn over the wrong stone, and what's under it is bad news for me.",
            "I go looking for answers, and find trouble.",
            "I dig, and hit something that digs back.",
            "The truth turns up, and I liked it better missing.",
            "All that I learn is how much trouble I am in.",
        ],
        "gather-information:mixed": [
            "I learn something, and it makes the job messier.",
            "I get an answer, with two more questions stapled to it.",
            "There is a lead, and it runs somewhere I'd rather not go.",
            "Half a story comes loose, and it is the worse half.",
            "The piece fits, but it changes the picture.",
        ],
        "gather-information:success": [
            "I find a solid lead, and I know where it points.",
            "The right question, for once, in the right place.",
            "It was there all along, for anyone stubborn enough to look.",
            "One loose end, one good pull, and I have my answer.",
            "The trail is warm.",
        ],
    }

    contact: Annotated[
        ContactRole | None,
        Ask(CONTACT_LABEL, about="She asks this contact, which adds a die. The contact must not be lost."),
    ] = None

    @classmethod
    def narrow_inputs(cls, session: SessionState) -> Mapping[str, Narrowing]:
        return {"contact": label_loyal_contacts(session)}

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        require_open_roll(session, self.spec.id)
        require_loyal_contact(session, self.contact)
        return self.resolve(session, turn, who=find_contact_name(session, self.contact), contact=self.contact)

"""The move that closes, reopens or rewords a contract."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core.errors import NotFound
from domain.core.history.log import Telling
from domain.core.play.inputs import IDS, Ask, InPath
from domain.core.play.offers import Offer
from domain.core.play.read_only import OwnId, read_only, require_unchanged
from domain.core.play.turns import Result, TurnContext
from domain.core.text.wording import add_full_stop, format_list
from domain.devils_dice.character import ContactRole
from domain.devils_dice.moves.overrides.base import SessionEdit, finish_override, require_unfinished
from domain.devils_dice.situation import SessionSituation
from domain.devils_dice.state import Contract, ContractStatus, SessionState

_STATUS_VERBS: dict[ContractStatus, str] = {"open": "reopened", "fulfilled": "fulfilled", "abandoned": "abandoned"}


class ContractEdit(SessionEdit, id="edit-contract", title="Edit a contract", path="/contracts/{n}"):
    """Closes, reopens or rewords a contract."""

    example = {"status": "fulfilled"}
    phrases = {
        "contract:fulfilled": [
            "One job is done: {said}",
            "I can cross this one off: {said}",
            "That closes a job: {said}",
        ],
        "contract:abandoned": [
            "I walk away from a job: {said}",
            "This one goes in the drawer: {said}",
        ],
        "contract:open": [
            "An old job won't stay buried: {said}",
        ],
    }
    limits_from = Contract

    status: Annotated[ContractStatus | None, Ask()] = None
    task: Annotated[str | None, Ask(typed=True)] = None
    id: OwnId = None
    contact: Annotated[ContactRole | None, read_only(may_be_null=True)] = None
    contract: Annotated[int, Ask(span=IDS, in_path=InPath())]

    @classmethod
    def list_offers(cls, situation: SessionSituation) -> Iterator[Offer]:
        session = situation.session
        if session.contracts and session.phase != "ended":
            yield cls.offer(contract={contract.id: contract.task for contract in session.contracts})

    def play(self, session: SessionState, turn: TurnContext) -> Result[SessionState]:
        index = self._find_index(session)
        require_unfinished(session)
        before = session.contracts[index]
        require_unchanged(self, {"id": before.id, "contact": before.contact})

        after = replace(before, **self.get_edits())
        if after == before:
            return finish_override(session, session, brief=None)
        contracts = list(session.contracts)
        contracts[index] = after
        edited_session = replace(session, contracts=tuple(contracts))

        heading = _describe_edit(before, after)
        telling = None
        if after.status != before.status:
            telling = Telling(heading=heading, said=add_full_stop(after.task), beats=(f"contract:{after.status}",))
        return finish_override(session, edited_session, f"{heading}: {add_full_stop(after.task)}", telling)

    def _find_index(self, session: SessionState) -> int:
        """Returns the position of the contract that the route's path names."""
        for index, contract in enumerate(session.contracts):
            if contract.id == self.contract:
                return index
        raise NotFound("not-found", f"There is no contract {self.contract}. Use an id from the session's `contracts`.")


def _describe_edit(before: Contract, after: Contract) -> str:
    """Returns a heading such as `Contract abandoned and rewritten`."""
    verbs = []
    if after.status != before.status:
        verbs.append(_STATUS_VERBS[after.status])
    if after.task != before.task:
        verbs.append("rewritten")
    return f"Contract {format_list(verbs)}"

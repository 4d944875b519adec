"""The move that begins Kassandra's next case. The book has no sequel, so what it carries over is our ruling."""

from dataclasses import replace

from domain.core.errors import RuleConflict
from domain.core.play.starting import Sequel
from domain.core.play.turns import Result
from domain.core.text.wording import format_count, join_sentences
from domain.devils_dice.character import STATS, Character
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.journal import describe_last_case
from domain.devils_dice.state import LastCase, SessionState

_SCENE = "The same red vinyl booth at the Crossroads 24/7 Cafe, and the Devil has kept the dice warm."


class NewSequel(Sequel[SessionState], id="sequel", title="Start a sequel"):
    """Starts Kassandra's next case as a new session, and leaves this one as it is. It carries over her sheet, open
    contracts, cards, tables and house rules. Keep the `token` in the answer: it is shown only once."""

    conflicts = ["wrong-phase"]
    example = {"title": "The Second Lantern"}

    def carry_over(self, first: SessionState, first_id: str, /) -> Result[SessionState]:
        if first.character is None:
            raise RuleConflict("wrong-phase", "A sequel needs Kassandra's sheet. Finish the prologue first.")
        fate = None
        if first.ending:
            fate = first.ending.outcome
        last_ids = first.engine.last_ids
        session = SessionState(
            phase="play",
            character=_rest(first.character),
            contracts=tuple(contract for contract in first.contracts if contract.status == "open"),
            house_rules=first.house_rules,
            continues=first_id,
        )
        session = session.with_engine(last_ids=last_ids, last_case=LastCase(fate=fate, last_contract=last_ids.contract))
        return Result(session, SessionReport(summary=_write_summary(session)))


def _rest(kassandra: Character) -> Character:
    """Returns her sheet as it is between cases: with no resonance, and with no attribute at 0."""
    for stat in STATS:
        kassandra = kassandra.with_rating(stat, max(kassandra[stat], 1))
    return replace(kassandra, resonance=0)


def _write_summary(session: SessionState) -> str:
    ratings = ", ".join(session.kassandra.describe_rating(stat) for stat in STATS)
    next_step = "It begins with a job: Sign a Contract."
    if session.contracts:
        next_step = f"She still has {format_count(len(session.contracts), 'open contract')}."
    return join_sentences(describe_last_case(session), _SCENE, f"{ratings}.", next_step)

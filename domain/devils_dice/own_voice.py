"""The story is Kassandra's, told to the Devil. The table is told “you”, and the journal “I”."""

from dataclasses import replace

from domain.core.log import Telling
from domain.core.wording import capitalised, sentences, stopped
from domain.devils_dice.entry import SessionEntry
from domain.devils_dice.moves.outcomes import FATES
from domain.devils_dice.pending import POOL_MOVES
from domain.devils_dice.state import Fate
from domain.oracles.price import Price

_PRICES = {
    "1-2": "Something dreadful happens, and the job will never be the same.",
    "3-5": "People I counted on stop believing in me.",
    "6-9": "Trouble comes knocking for people who matter to me.",
    "10-16": "I get cut off from something that I need.",
    "17-23": "What I did sets off something I never meant.",
    "24-32": "Something worth keeping is gone.",
    "33-41": "Bad gets worse.",
    "42-50": "A fresh threat steps out of the shadows.",
    "51-59": "I lose time, and my edge with it.",
    "60-68": "It hurts, and it will leave a mark.",
    "69-77": "It gets under my skin.",
    "78-85": "A turn I never saw coming tangles the job.",
    "86-90": "I burn through supplies with nothing to show for it.",
    "91-94": "I am cornered into doing what I swore I wouldn't.",
    "95-98": "Someone on my side ends up in the line of fire.",
}
_FATES: dict[Fate, str] = {
    "soul-regained": "I walk out of the Crossroads with my soul, and leave the Devil the bill.",
    "regained-at-a-cost": "I get out with my soul, but the Devil keeps something, and one day I'll find out what.",
    "soul-lost": "The door won't open. The Devil folds my contract into his pocket.",
}


def in_her_own_voice(entry: SessionEntry) -> Telling | None:
    telling = entry.telling or (_from_its_facts(entry) if entry.brief else None)
    if telling is None:
        return None
    if entry.price:
        again = "No, not that." if (entry.brief or "").startswith("No, not that.") else None
        return replace(telling, said=sentences(again, *map(_price_told, entry.price)))
    if entry.kind == "opening" and telling.said:
        return replace(telling, said=telling.said.replace("You meet ", "I meet ", 1))
    if entry.roll and entry.ends_the_story:
        return replace(telling, said=_FATES[FATES[entry.roll.outcome]])
    return telling


def _price_told(price: Price) -> str:
    return sentences(_PRICES.get(price.row or "") or stopped(price.text), "Worse than that, even." * price.worse)


def _from_its_facts(entry: SessionEntry) -> Telling:
    """An entry of format 1 has no telling."""
    request = entry.request
    if entry.roll and entry.ends_the_story:
        return Telling()
    if entry.roll and entry.kind in (*POOL_MOVES, "devils-bargain"):
        outcome = "success" if entry.roll.outcome == "critical" else entry.roll.outcome
        job = f"The job: {stopped(str(request['task']))}" if "task" in request else None
        beat = "bargain" if entry.kind == "devils-bargain" else f"{entry.kind}:{outcome}"
        return Telling(beats=(beat,), said=job, who=str(request.get("foe") or "") or None)
    if entry.answer and request.get("question"):
        return Telling(beats=("ask",), said=f"“{request['question']}” {stopped(capitalised(entry.answer))}")
    if "reason" in request:
        return Telling(beats=("confession",), said=stopped(str(request["reason"])))
    return Telling(beats=(str(request.get("option", entry.kind)),))

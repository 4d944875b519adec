"""Retells entries for the story journal, in which Kassandra tells her story to the Devil.

An entry addresses the table as “you”, and the story says “I”.
"""

from dataclasses import replace

from domain.core.chance.rolls import Roll
from domain.core.history.log import Telling
from domain.core.text.wording import add_full_stop, capitalise, join_sentences
from domain.devils_dice.entry import MEETING_OPENER, REROLL_OPENER, SessionEntry
from domain.devils_dice.ids import POOL_MOVES
from domain.devils_dice.moves.pay_the_price import WORSE
from domain.devils_dice.state import FATE_BY_OUTCOME, Fate
from domain.journal.texts.typed_words import has_words
from domain.oracles.price import Price

_PRICES_BY_ROW = {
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


def retell_in_her_own_voice(entry: SessionEntry) -> Telling | None:
    """Returns an entry's telling in the first person, or None if the entry is no part of the story."""
    telling = entry.telling
    if telling is None:
        if not entry.brief:
            return None
        telling = _rebuild_telling(entry)

    if entry.price:
        return replace(telling, said=_retell_prices(entry.price, is_replacement=entry.replaces_a_price))
    if entry.kind == "opening" and telling.said:
        return replace(telling, said=_retell_meeting(telling.said))
    if entry.kind == "ask-the-devil" and entry.oracle:
        return _retell_spark(entry)
    if entry.ends_the_story:
        return Telling()
    return telling


def tell_her_fate(entry: SessionEntry) -> str | None:
    """Says in her words whether she kept her soul, if this is the roll that decided it."""
    if entry.roll is None or not entry.ends_the_story:
        return None
    return _FATES[FATE_BY_OUTCOME[entry.roll.outcome]]


def _retell_spark(entry: SessionEntry) -> Telling:
    """Tells only the question. A spark's words are prompts for the player, and mean nothing to a reader."""
    question = entry.request.get("question")
    if not has_words(question):
        return Telling()
    return Telling(beats=("ask",), said=f"“{question}”")


def _retell_prices(prices: tuple[Price, ...], *, is_replacement: bool) -> str:
    """Puts the price table's rows into her words. A price that the player named stays in the player's."""
    parts = []
    if is_replacement:
        parts.append(REROLL_OPENER)
    for price in prices:
        if price.row is not None and price.row in _PRICES_BY_ROW:
            parts.append(_PRICES_BY_ROW[price.row])
        else:
            parts.append(add_full_stop(price.text))
        if price.worse:
            parts.append(WORSE)
    return join_sentences(*parts)


def _retell_meeting(meeting: str) -> str:
    """Puts the opening's stored sentence into the first person.

    It cannot be built again from facts. No release stores the handler's name anywhere else in the entry, and the sheet
    may have been given another name since.
    """
    return meeting.replace(MEETING_OPENER, "I meet ", 1)


def _rebuild_telling(entry: SessionEntry) -> Telling:
    """Builds a telling from the facts of an entry of format 1, which was stored without one."""
    request = entry.request
    if entry.roll and (entry.kind in POOL_MOVES.ids or entry.kind == "devils-bargain"):
        return _rebuild_telling_of_roll(entry, entry.roll)
    if entry.answer and request.get("question"):
        return Telling(beats=("ask",), said=f"“{request['question']}” {add_full_stop(capitalise(entry.answer))}")
    if "reason" in request:
        return Telling(beats=("confession",), said=add_full_stop(str(request["reason"])))
    beat = str(request.get("option", entry.kind))
    return Telling(beats=(beat,))


def _rebuild_telling_of_roll(entry: SessionEntry, roll: Roll) -> Telling:
    if entry.kind == "devils-bargain":
        beat = "bargain"
    elif roll.outcome == "critical":
        beat = f"{entry.kind}:success"
    else:
        beat = f"{entry.kind}:{roll.outcome}"
    telling = Telling(beats=(beat,))
    if "task" in entry.request:
        telling = replace(telling, said=f"The job: {add_full_stop(str(entry.request['task']))}")
    if entry.request.get("foe"):
        telling = replace(telling, who=str(entry.request["foe"]))
    return telling

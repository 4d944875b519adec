"""Answering an open choice."""

from dataclasses import replace

from domain.devils_dice.character import MENDED_BY, ratings_told
from domain.devils_dice.entry import SessionReport
from domain.devils_dice.options import PRICE_CHOICES, USUAL_PRICE, Option, options_of
from domain.devils_dice.pending import prompt_after
from domain.devils_dice.story import Debt, Story
from domain.errors import Refused, malformed
from domain.game import Result, require_meant
from domain.log import Telling
from domain.wording import listed, sentences


def choose(story: Story, option_id: str, amount: int | None, for_seq: int | None) -> Result[Story]:
    choice = story.engine.choice
    require_meant(for_seq, choice.seq if choice else None)
    if choice is None:
        raise Refused("no-choice", "No choice is open. See `next` for what can be done.")
    if amount is not None and choice.kind not in PRICE_CHOICES:
        raise malformed("amount", "Only a price's cost takes an amount; the move sets this one. Leave it out.")
    options = {option.id: option for option in options_of(story, choice, amount or USUAL_PRICE)}
    if option_id not in options:
        raise Refused("option-not-offered", f"That option is not on offer. Choose {listed(options, 'or')}.")
    option = options[option_id]
    promised = MENDED_BY[choice.attribute] if choice.attribute and option.id == "sign-contract" else None
    after = _shifted(story, option).noting(
        choice=None, bargain=None, debt=Debt("sign-a-contract", promised) if promised else None
    )
    ratings = ratings_told(story.kassandra, after.kassandra)
    told = sentences(option.told, ratings)
    beat = "night-out" if choice.kind == "night-out" else option.id
    telling = Telling(beats=(beat,), toll=ratings or None, thread=choice.seq)
    understood = {"amount": amount or USUAL_PRICE} if choice.kind in PRICE_CHOICES and option.shifts else {}
    return Result(
        after, SessionReport(summary=sentences(told, prompt_after(after)), brief=told, telling=telling), understood
    )


def _shifted(story: Story, option: Option) -> Story:
    for attribute, shift in option.shifts.items():
        if attribute == "resonance":
            story = story.resonating(shift)
        else:
            story = replace(story, character=story.kassandra.rated(attribute, story.kassandra[attribute] + shift))
    return story

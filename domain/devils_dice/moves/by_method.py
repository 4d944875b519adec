"""The parts that Pay the Price and Ask the Devil share. Each can be made by one of several methods."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, ClassVar

from domain.core.chance.dice import Dice
from domain.core.chance.rolls import Devil, split_d100
from domain.core.play.forms import Fixed, Narrowing, Only
from domain.core.play.inputs import Ask, WrongInput
from domain.core.play.moves import Rolling, ask_for_words
from domain.core.play.offers import Offer
from domain.devils_dice.moves.base import SessionMove
from domain.oracles.catalogue import YES_FROM, Likelihood

MATCH_ADVICE = "His dice match: take it to an extreme, or give it a twist."


class MoveByMethod(Rolling, SessionMove):
    """This is one of the Devil's moves, whose `method` input says how it is made. Each method has inputs of its own."""

    menu_kind = "devil"
    method_labels: ClassVar[Mapping[str, str]]
    """Each method's label, in the order in which the methods are offered."""
    methods_by_input: ClassVar[Mapping[str, str]]
    """The method that each input belongs to. An input that is not here goes with any method."""
    optional_inputs: ClassVar[tuple[str, ...]] = ()
    """The inputs that their own method can do without."""
    methods_without_dice: ClassVar[tuple[str, ...]] = ()

    method: Annotated[str, Ask(typed=False)]
    likely: Annotated[
        str | None,
        ask_for_words(
            "The likely one",
            about="The dice pick this option three times in four. The method `pick-two` requires it, and the others "
            "refuse it.",
        ),
    ] = None
    otherwise: Annotated[
        str | None,
        ask_for_words(
            "The other one",
            about="The dice pick this option one time in four. The method `pick-two` requires it, and the others "
            "refuse it.",
        ),
    ] = None

    def check(self) -> None:
        """Refuses an input that belongs to another method, and the lack of one that this method requires."""
        given = self.get_given()
        for name, method in self.methods_by_input.items():
            if method != self.method and name in given:
                raise WrongInput(
                    name, why=f"belongs to another way of making this move. Leave it out, or send the method `{method}`"
                )
            if method == self.method and name not in given and name not in self.optional_inputs:
                raise WrongInput(
                    name, why=f"is required for this way of making the move. Send it with the method `{method}`"
                )

    @classmethod
    @cache
    def offer_each_method(cls) -> tuple[Offer, ...]:
        """Returns one offer for each method. They are built once, since they do not depend on the state."""
        return tuple(cls._offer_method(method) for method in cls.method_labels)

    @classmethod
    def _offer_method(cls, method: str) -> Offer:
        narrowings: dict[str, Narrowing] = {}
        for name, own_method in cls.methods_by_input.items():
            if own_method == method:
                narrowings[name] = Only(required=name not in cls.optional_inputs)
            else:
                narrowings[name] = False
        return cls.offer(
            f"{cls.spec.title}: {cls.method_labels[method]}",
            narrowings,
            way=method,
            rolls=method not in cls.methods_without_dice,
            method=Fixed(method),
        )


def roll_devils_dice(dice: Dice) -> Devil:
    return split_d100(dice.roll(100))


def is_yes(devil: Devil, odds: Likelihood) -> bool:
    """Says whether the Devil's dice give a yes at these odds."""
    return devil.value >= YES_FROM[odds]

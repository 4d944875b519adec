"""Any dice, on a game's own checkable dice."""

from typing import Annotated, Any

from domain.core import limits
from domain.core.dice import Dice
from domain.core.errors import Refused
from domain.core.expressions import LONGEST, NotDice, expression_told, rolled, split_comment, terms_of
from domain.core.game import Game
from domain.core.inputs import Ask, WrongInput
from domain.core.log import Report, Telling
from domain.core.moves import MaybeSecret, Rolling
from domain.services.commands import CommandContext, Decision, SharedCommand


class DiceRequest(
    MaybeSecret,
    Rolling,
    SharedCommand,
    id="dice",
    title="Roll any dice",
    path="/rolls",
    operation="roll{Noun}Dice",
    undoable=True,
):
    """Rolls an expression on the game's dice and into its log. It changes nothing else."""

    example = {"expression": "4d6kh3+2"}

    expression: Annotated[
        str,
        Ask(
            length=LONGEST,
            typed=False,
            about="Such as `2d6+1`, `4d6kh3`, `2d20kl`, `3d6!`, `4dF` or `d66`. What follows a `#` is narration.",
        ),
    ]

    def check(self) -> None:
        super().check()
        try:
            terms_of(self.expression)
        except NotDice as why:
            raise WrongInput("expression", why=str(why)) from None
        if len(self.narration() or "") > limits.NARRATION:
            raise WrongInput("note", why=f"must have at most {limits.NARRATION:,} characters, with what follows the #")

    def narration(self) -> str | None:
        _, comment = split_comment(self.expression)
        if comment and self.note and self.note.strip():
            return f"{self.note}\n\n{comment}"
        return comment or self.note

    def request(self) -> dict[str, Any]:
        """The comment is kept only as the narration, so that whatever hides or erases that leaves no copy."""
        dice, _ = split_comment(self.expression)
        return super().request() | {"expression": dice}

    @classmethod
    def is_open(cls, game: Game[Any]) -> bool:
        return not game.rules.is_over(game.state)

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        if not self.is_open(context.game):
            raise Refused("wrong-phase", "The game has ended, and the dice are put away. Undo to play on.")
        return Decision(context.game, self.report(context.turn.dice))

    def report(self, dice: Dice) -> Report:
        expression = rolled(terms_of(self.expression), dice.roll)
        told = expression_told(expression)
        return Report(
            summary=f"Rolls {told}", brief=told, expression=expression, telling=Telling(heading="Dice", toll=told)
        )

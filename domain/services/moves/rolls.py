"""Defines the move that rolls any dice expression, on a game's own dice so that the roll can be checked."""

from typing import Annotated, Any

from domain.core import limits
from domain.core.chance.dice import Dice
from domain.core.chance.expressions import (
    MAX_EXPRESSION_LENGTH,
    NotDice,
    describe_expression,
    parse_expression,
    roll_expression,
    split_comment,
)
from domain.core.errors import RuleConflict
from domain.core.game import AnyGame
from domain.core.history.log import Report, Telling
from domain.core.play.inputs import Ask, WrongInput
from domain.core.play.moves import MaybeSecret, Rolling
from domain.core.play.turns import S
from domain.core.text.wording import join_sentences
from domain.services.commands import CommandContext, Decision, SharedCommand
from domain.services.moves.undo import advise_undo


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
    """Rolls dice such as `2d6+1` with the game's dice, and logs the result. It changes nothing else."""

    conflicts = ["wrong-phase"]
    fills = ("expression",)
    example = {"expression": "4d6kh3+2"}

    expression: Annotated[
        str,
        Ask(
            length=MAX_EXPRESSION_LENGTH,
            typed=False,
            about="Such as `2d6+1`, `4d6kh3`, `2d20kl`, `3d6!`, `4dF` or `d66`. What follows a `#` is narration.",
        ),
    ]
    """Write the dice to roll, such as `2d6+1`, `4d6kh3`, `2d20kl`, `3d6!`, `4dF` or `d66`. Whatever follows a `#`
    becomes narration."""

    def check(self) -> None:
        super().check()
        try:
            parse_expression(self.expression)
        except NotDice as error:
            raise WrongInput("expression", why=str(error)) from None
        narration = self.get_narration()
        if narration and len(narration) > limits.NARRATION:
            raise WrongInput(
                "note", why=f"must have at most {limits.NARRATION:,} characters, including the comment after the #"
            )

    def get_narration(self) -> str | None:
        """Returns the note, followed by any comment in the expression."""
        _, comment = split_comment(self.expression)
        if not comment:
            return self.note
        if self.note and self.note.strip():
            return f"{self.note}\n\n{comment}"
        return comment

    def to_logged_request(self) -> dict[str, Any]:
        """Leaves out the comment. It is kept only as narration, so whatever hides or erases that leaves no copy."""
        notation, _ = split_comment(self.expression)
        request = super().to_logged_request()
        request["expression"] = notation
        return request

    @classmethod
    def is_open(cls, game: AnyGame) -> bool:
        return not game.rules.is_over(game.state)

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        if not self.is_open(context.game):
            detail = join_sentences("The game has ended, so you can no longer roll dice in it.", advise_undo(context))
            raise RuleConflict("wrong-phase", detail)
        return Decision(game=context.game, report=self.report(context.turn.dice))

    def report(self, dice: Dice) -> Report:
        """Rolls the expression on these dice, which need not be a game's, and reports the result."""
        expression = roll_expression(parse_expression(self.expression), dice.roll)
        description = describe_expression(expression)
        return Report(
            summary=f"Rolls {description}",
            brief=description,
            expression=expression,
            telling=Telling(heading="Dice", toll=description),
        )

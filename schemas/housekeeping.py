"""The commands that every game shares."""

from dataclasses import replace
from typing import Any, ClassVar

from domain.core.access import Role
from domain.core.game import Who
from domain.oracles.catalogue import Likelihood
from domain.services import undo as housekeeping
from domain.services.play import Command, CommandContext, Decision
from domain.services.tables import roll_oracle
from schemas.commands import CommandBody, MaybeSecret, Rolling
from schemas.fields import Body, Name, Seq, Title, Typed, example


class HouseRulesEdit(Body):
    entered_dice: Typed[Who] | None = None
    """Who may send `dice`: `players` by default."""
    undo: Typed[Who] | None = None
    """Who may undo and redo: `players` by default."""

    def applied_to(self, state: Any) -> Any:
        return replace(state, house_rules=replace(state.house_rules, **self.given()))


class GameEdit(CommandBody):
    """Sets a game's title or external id. Undo passes over it."""

    model_config = example(title="The Lantern Job")
    needs: ClassVar[Role] = "owner"
    title: Title | None = None
    """Null clears it."""
    external_id: Name | None = None
    """Needs an API key. Null frees it."""

    def names(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in ("title", "external_id") if name in self.model_fields_set}

    def command(self) -> Command[Any]:
        # A full game must still be able to give up its external id, or its channel could never start another.
        frees = self.model_fields_set == {"external_id"}
        return self.as_command("settings", self.decide, undoable=False, when_full="for-a-while" if frees else "refused")

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        return housekeeping.rename(context, self.names())


class Undo(CommandBody):
    """Withdraws the latest entry in force and restores the game before it. It passes over notes, cards, reveals, table
    changes and settings, and stops where the game started or was imported. Dice are not rewound."""

    model_config = example()
    governed_by: ClassVar[tuple[str, ...]] = ("undo",)
    for_seq: Seq | None = None
    """The entry that you mean to withdraw. If it is another's turn, the answer is `stale-action`."""

    def command(self) -> Command[Any]:
        return self.as_command(
            "undo", lambda context: housekeeping.undo(context, self.for_seq), undoable=False, when_full="for-a-while"
        )


class Reveal(CommandBody):
    """Logs the seed that has rolled so far, so that anyone can check the dice, and commits to a new one."""

    model_config = example()
    needs: ClassVar[Role] = "owner"

    def command(self) -> Command[Any]:
        return self.as_command("reveal", housekeeping.reveal, undoable=False, when_full="for-a-while")


class Redo(CommandBody):
    """Puts back the play that was last undone, with the same dice. Any new play ends the chance."""

    model_config = example()
    governed_by: ClassVar[tuple[str, ...]] = ("undo",)
    for_seq: Seq | None = None
    """The entry that you mean to put back. If it is another's turn, the answer is `stale-action`."""

    def command(self) -> Command[Any]:
        return self.as_command(
            "redo", lambda context: housekeeping.redo(context, self.for_seq), undoable=False, when_full="for-a-while"
        )


class OracleRequest(MaybeSecret, Rolling):
    """Rolls a built-in oracle or one of the game's own tables, on the game's dice and into its log."""

    model_config = example()
    odds: Typed[Likelihood] | None = None
    """For `yes-no` only: the odds of a yes, `50-50` by default."""

    def command(self, slug: str) -> Command[Any]:
        return self.as_command("oracle", lambda context: roll_oracle(context, slug, self.odds or "50-50"), oracle=slug)

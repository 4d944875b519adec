"""What the owner sets for a whole game: its title, its external id, its house rules and its seed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import require_key_for_external_id
from domain.core.house_rules import HouseRulesEdit, apply_house_rules
from domain.core.inputs import Ask, fields_of
from domain.core.log import Report
from domain.core.moves import AnyMove, Narrated, WhenFull
from domain.core.patches import differences
from domain.core.turns import S
from domain.core.wording import sentences
from domain.services.commands import CommandContext, Decision, SharedCommand


class SettingsEdit(Narrated, SharedCommand, needs="owner", method="PATCH", listed=None):
    """The base class of the move that changes a game's settings.

    Each input that a subclass adds sets the field of the state that has the same name.
    """

    title: Annotated[
        str | None, Ask(length=limits.NAME, typed=True, blank=True, clears=True, about="Null clears it.")
    ] = None
    external_id: Annotated[
        str | None, Ask(length=limits.NAME, typed=False, clears=True, about="Needs an API key. Null frees it.")
    ] = None

    def when_full(self) -> WhenFull:
        """A full game must still be able to give up its external id, or its channel could never start another."""
        return "for-a-while" if self.edits().keys() == {"external_id"} and not self.note else "refused"

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        names = {name: value for name, value in self.edits().items() if name in ("title", "external_id")}
        return _with_rules(_renamed(context, names), self._apply_to(context.game.state))

    def _apply_to(self, state: Any) -> Any:
        settings = self.given(but=[*fields_of(SettingsEdit), "house_rules"])
        return apply_house_rules(replace(state, **settings), self)


class StandardSettings(
    SettingsEdit, id="settings", title="Change the game's settings", path="", operation="edit{Noun}"
):
    """Sets a game's title, its external id or its house rules. Undo passes over it."""

    example = {"title": "Saturday night"}

    house_rules: Annotated[HouseRulesEdit | None, Ask()] = None


def index_moves(moves: Iterable[AnyMove]) -> dict[str, AnyMove]:
    """Returns a game's moves by id, with the standard `settings` unless the game has its own among them."""
    moves_by_id = {move.spec.id: move for move in moves}
    moves_by_id.setdefault("settings", StandardSettings)
    return moves_by_id


class Reveal(
    Narrated,
    SharedCommand,
    id="reveal",
    title="Reveal the seed",
    path="/reveal",
    operation="reveal{Noun}Seed",
    needs="owner",
    when_full="for-a-while",
):
    """Logs the seed that has rolled so far, so that anyone can check the dice, and commits to a new one."""

    def decide(self, context: CommandContext[Any]) -> Decision[Any]:
        game = replace(context.game, seed=context.system.new_seed())
        summary = "The seed is on the table: anyone can now check the dice so far. A new secret seed rolls from here."
        return Decision(game, Report(summary=summary, seed=context.game.seed, commitment=game.commitment))


def _renamed(context: CommandContext[S], names: Mapping[str, str | None]) -> Decision[S]:
    """Sets `title` and `external_id`. The log never tells the latter, since exports must not."""
    if "external_id" in names:
        require_key_for_external_id(context.turn.caller.key_name)
    title = names.get("title", context.game.title)
    game = replace(context.game, title=title, external_id=names.get("external_id", context.game.external_id))
    context.uow.games.publish(game)
    if "title" not in names:
        return Decision(
            game, Report(summary="The game's external id is changed." if names else "The game's settings are saved.")
        )
    summary = f"The game is now called “{title}”." if title else "The game no longer has a title."
    summary = sentences(summary, "Its external id is changed too." if "external_id" in names else None)
    return Decision(game, Report(summary=summary), {"title": title})


def _with_rules(decision: Decision[S], state: S) -> Decision[S]:
    """Adds to a change of settings those that are kept in the state, such as the house rules."""
    told = [
        f"The rule on {str(each.path[-1]).replace('_', ' ').removesuffix(' on')} is now “{str(each.after).lower()}”."
        for each in differences(decision.game.state, state)
    ]
    report = replace(decision.report, summary=sentences(decision.report.summary, *told))
    return replace(decision, game=replace(decision.game, state=state), report=report)

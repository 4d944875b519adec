"""Defines the moves by which an owner sets a game's title, its external id, its house rules and its seed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from domain.core import limits
from domain.core.access import require_key_for_external_id
from domain.core.history.log import Report
from domain.core.history.patches import Difference, find_differences
from domain.core.play.house_rules import HouseRulesEdit, apply_house_rules
from domain.core.play.inputs import Ask, get_input_fields
from domain.core.play.move_loading import index_by_id
from domain.core.play.moves import AnyMove, Narrated, WhenFull
from domain.core.play.turns import S
from domain.core.text.wording import join_sentences
from domain.services.commands import CommandContext, Decision, SharedCommand


class SettingsEdit(Narrated, SharedCommand, needs="owner", method="PATCH", listed=None):
    """This is the base class of the move that changes a game's settings.

    Each input that a subclass adds sets the field of the state that has the same name.
    """

    conflicts = ["external-id-taken"]

    title: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=True,
            blank=True,
            clears=True,
            about="People see the game under this title, such as at the head of its journal. Null clears it.",
        ),
    ] = None
    external_id: Annotated[
        str | None,
        Ask(
            length=limits.NAME,
            typed=False,
            clears=True,
            about="This is your own id for the game, and must be unique among your API key's games. It needs that "
            "key. Null frees the id for another game.",
        ),
    ] = None

    def get_rule_when_full(self) -> WhenFull:
        """Lets a full game give up its external id, since otherwise its channel could never start another game."""
        if self.get_edits().keys() == {"external_id"} and not self.note:
            return "for-a-while"
        return "refused"

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        edits = self.get_edits()
        game = context.game
        understood = {}
        if "title" in edits:
            game = replace(game, title=self.title)
            understood["title"] = self.title
        if "external_id" in edits:
            require_key_for_external_id(context.caller.key_name)
            game = replace(game, external_id=self.external_id)
        context.uow.games.publish(game)

        state = self._apply_to(game.state)
        rule_changes = [_describe_rule_change(difference) for difference in find_differences(game.state, state)]
        report = Report(summary=join_sentences(self._describe_renaming(edits), *rule_changes))
        return Decision(game=replace(game, state=state), report=report, understood=understood)

    def _apply_to(self, state: Any) -> Any:
        """Returns the state with those of the new settings that are kept in it, such as the house rules."""
        settings = self.get_given(without=[*get_input_fields(SettingsEdit), "house_rules"])
        return apply_house_rules(replace(state, **settings), self)

    def _describe_renaming(self, edits: Mapping[str, object]) -> str:
        """Describes the change of title or external id. It never gives the latter, which must stay out of exports."""
        if "title" not in edits:
            if "external_id" in edits:
                return "The game's external id is changed."
            return "The game's settings are saved."

        description = "The game no longer has a title."
        if self.title:
            description = f"The game is now called “{self.title}”."
        if "external_id" in edits:
            description += " Its external id is changed too."
        return description


class StandardSettings(
    SettingsEdit, id="settings", title="Change the game's settings", path="", operation="edit{Noun}"
):
    """Sets a game's title, its external id or its house rules. Undo skips this change."""

    example = {"title": "Saturday night"}

    house_rules: Annotated[HouseRulesEdit | None, Ask(about="Only the house rules that you send here change.")] = None


def index_moves(moves: Iterable[AnyMove]) -> dict[str, AnyMove]:
    """Returns a game's moves by id, with the standard `settings` unless the game has its own among them."""
    moves_by_id = index_by_id(moves)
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
    """Reveals the secret seed behind the dice so far, so that anyone can check them. Later dice use a new seed."""

    fills = ("seed", "commitment")

    def decide(self, context: CommandContext[S]) -> Decision[S]:
        game = replace(context.game, seed=context.system.make_seed())
        summary = "The seed is on the table: anyone can now check the dice so far. A new secret seed rolls from here."
        report = Report(summary=summary, seed=context.game.seed, commitment=game.commitment)
        return Decision(game=game, report=report)


def _describe_rule_change(difference: Difference) -> str:
    """Describes one changed setting. A switch such as `trauma_on` is called by the name of what it switches."""
    field_name = str(difference.path[-1])
    rule = field_name.removesuffix("_on").replace("_", " ")
    value = str(difference.after).lower()
    return f"The rule on {rule} is now “{value}”."

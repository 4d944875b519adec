"""The move that changes a session's settings, and the house rules that only this game has."""

from typing import Annotated

from domain.core.play.house_rules import HouseRulesEdit, Who
from domain.core.play.inputs import Ask
from domain.devils_dice.state import LastStraw
from domain.services.moves.settings import SettingsEdit


class SessionHouseRulesEdit(HouseRulesEdit):
    """Changes to a session's house rules. Only the keys that are sent change."""

    overrides: Annotated[
        Who | None, Ask(about="Who may waive, and edit the sheet's numbers and contacts: `players` by default.")
    ] = None
    last_straw: Annotated[
        LastStraw | None,
        Ask(about="After a failed Heart to Heart, which later ones become Face to Face: `that-contact` by default."),
    ] = None


class GameEdit(SettingsEdit, id="settings", title="Change the session's settings", path="", operation="editSession"):
    """Sets a session's title, its external id or its house rules. Undo passes over it."""

    example = {"title": "The Lantern Job"}

    house_rules: Annotated[SessionHouseRulesEdit | None, Ask()] = None

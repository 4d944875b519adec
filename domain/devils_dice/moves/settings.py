"""The move that changes a session's settings, and the house rules that only this game has."""

from typing import Annotated

from domain.core.play.house_rules import HouseRulesEdit, Who
from domain.core.play.inputs import Ask
from domain.devils_dice.state import LastStraw
from domain.services.moves.settings import SettingsEdit


class SessionHouseRulesEdit(HouseRulesEdit):
    """This sets a session's house rules. Only the keys that are sent change."""

    overrides: Annotated[
        Who | None,
        Ask(
            about="This says who may waive what is owed, and edit the sheet's ratings and contacts. A new session "
            "has `players`, which includes the owner."
        ),
    ] = None
    last_straw: Annotated[
        LastStraw | None,
        Ask(
            about="With `that-contact`, as in a new session, a lost contact leaves only their own attribute without "
            "help, so that it leads to Face to Face at 0. With `every-contact`, losing the medic, the "
            "supplier or the haunt does so for all three attributes."
        ),
    ] = None


class GameEdit(SettingsEdit, id="settings", title="Change the session's settings", path="", operation="editSession"):
    """Sets a session's title, its external id or its house rules. Undo skips this change."""

    example = {"title": "The Lantern Job"}

    house_rules: Annotated[
        SessionHouseRulesEdit | None, Ask(about="Only the house rules that you send here change.")
    ] = None

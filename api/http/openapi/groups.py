"""Sorts the operations into the groups of the reference.

The routes themselves are in the order in which it is quickest to try them, which is no order to read them in.
"""

from dataclasses import replace
from typing import Any

from api.http.openapi.declarations import JsonObject
from schemas.game_types import GameType, GameTypes
from schemas.openapi import Group

_GROUPS_OF_EVERY_GAME = (
    Group(
        "Notes",
        "A note adds the players' own words to the story. It can be secret, and it can be rewritten or erased later.",
        ["add{Noun}Note", "edit{Noun}Note", "remove{Noun}Note", "erase{Noun}Words"],
    ),
    Group(
        "Dossier",
        "The dossier is a game's memory. It has a card for each person, place or clue that the players want to keep.",
        ["add{Noun}Card", "list{Noun}Cards", "get{Noun}Card", "edit{Noun}Card", "remove{Noun}Card", "draw{Noun}Card"],
    ),
    Group(
        "Log",
        "Every command adds one entry to the game's log. You can read the log, follow it live, and undo its plays.",
        ["get{Noun}Log", "get{Noun}Entry", "stream{Noun}Events", "undo{Noun}", "redo{Noun}"],
    ),
    Group(
        "Story",
        "The story is the log as a reader wants it, with undone plays left out and rewrites applied.",
        ["list{Noun}Passages", "get{Noun}Recap", "get{Noun}Journal", "list{Noun}Chapters", "list{Noun}Outtakes"],
    ),
    Group(
        "Seats",
        "A seat is one person's place in a game. Its token lets them in, and its role says what they may do.",
        ["issue{Noun}Token", "list{Noun}Tokens", "edit{Noun}Token", "revoke{Noun}Token", "list{Noun}Seats"],
    ),
    Group(
        "Dice in a game",
        "Roll an oracle or any dice as part of a game. The roll is logged, and players can check it was fair.",
        ["roll{Noun}Oracle", "roll{Noun}Dice", "reveal{Noun}Seed"],
    ),
    Group(
        "Tables",
        "A game can have random tables of its own, from JSON or from a file. Roll one as you would an oracle.",
        ["add{Noun}Tables", "list{Noun}Tables", "put{Noun}Table", "get{Noun}Table", "remove{Noun}Table"],
    ),
)
_GROUPS_OUTSIDE_A_GAME = (
    Group(
        "The short way",
        "These six operations play any game, with small answers that suit a script or a language model. "
        "They are also the MCP tools at `/mcp`.",
        ["newGame", "listGames", "look", "act", "explain", "search"],
    ),
    Group(
        "Oracles and dice",
        "An oracle is a random table that suggests what happens next. These operations need no game and no token.",
        [
            "listOracles",
            "rollOracle",
            "rollYesNo",
            "getOracleTables",
            "rollPool",
            "getPoolOdds",
            "getExpressionOdds",
        ],
    ),
    Group(
        "Webhooks",
        "A webhook sends each new entry of an API key's games to a URL of yours.",
        ["createWebhook", "listWebhooks", "editWebhook", "removeWebhook"],
    ),
    Group(
        "Integrations",
        "These operations serve other programs: Foundry VTT, Iron Vault and Discord.",
        ["exportFoundryTable", "exportDatasworn", "answerDiscord"],
    ),
    Group("Service", "Whoever runs the server can monitor it here.", ["getHealth", "getMetrics"]),
)
_OPERATIONS_ON_A_WHOLE_GAME = (
    "create{Noun}",
    "list{Noun}s",
    "get{Noun}",
    "edit{Noun}",
    "delete{Noun}",
    "export{Noun}",
    "import{Noun}",
)


def sort_into_groups(document: JsonObject, games: GameTypes) -> None:
    """Declares the tags, gives each operation its own, and puts the operations in the order of the groups."""
    places_by_id = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            places_by_id[operation["operationId"]] = (path, method)

    sorted_paths: JsonObject = {}
    groups = _list_groups(document["paths"], games)
    for group in groups:
        for operation_id in group.operations:
            path, method = places_by_id.pop(operation_id)
            operation = {"tags": [group.name], **document["paths"][path][method]}
            sorted_paths.setdefault(path, {})[method] = operation
    # An operation that no group lists comes last, with whatever tags its route has.
    for path, method in places_by_id.values():
        sorted_paths.setdefault(path, {})[method] = document["paths"][path][method]

    document["paths"] = sorted_paths
    document["tags"] = [{"name": group.name, "description": group.description} for group in groups]


def _list_groups(paths: JsonObject, games: GameTypes) -> list[Group]:
    """Lists every group, each with the ids of all of its operations."""
    groups = []
    for game_type in games:
        groups.extend(_list_own_groups(paths, game_type))
    for group in _GROUPS_OF_EVERY_GAME:
        operation_ids = [game_type.fill_in(template) for game_type in games for template in group.operations]
        groups.append(replace(group, operations=operation_ids))
    return [*groups, *_GROUPS_OUTSIDE_A_GAME]


def _list_own_groups(paths: JsonObject, game_type: GameType[Any]) -> list[Group]:
    """Lists one game's groups. The first opens with the operation that starts the game."""
    noun = game_type.noun
    first_group = Group(
        f"{noun.title()}s",
        f"A {noun} is one game of *{game_type.rules.name}*. Start here: creating one gives you its id and its token.",
        [game_type.fill_in(template) for template in _OPERATIONS_ON_A_WHOLE_GAME],
    )
    own_groups = list(game_type.groups)
    if not own_groups:
        own_groups = [Group(f"{noun.title()} moves", f"These operations play a {noun}.", takes_the_rest=True)]

    listed_ids: set[str] = set()
    for group in (first_group, *own_groups, *_GROUPS_OF_EVERY_GAME):
        listed_ids.update(game_type.fill_in(template) for template in group.operations)
    other_ids = [each for each in _list_operation_ids(paths, game_type.base) if each not in listed_ids]

    groups = [first_group]
    for group in own_groups:
        if group.takes_the_rest:
            group = replace(group, operations=[*group.operations, *other_ids])
        groups.append(group)
    return groups


def _list_operation_ids(paths: JsonObject, base: str) -> list[str]:
    """Lists the ids of the operations under a game's base path."""
    operation_ids: list[str] = []
    for path, operations in paths.items():
        if path.startswith(f"{base}/"):
            operation_ids.extend(operation["operationId"] for operation in operations.values())
    return operation_ids

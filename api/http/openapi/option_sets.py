"""Gives each set of options a named schema, so that a generated client has one type for it.

The domain declares options as `Literal` types, whose names are lost by the time that pydantic sees them.
"""

from collections.abc import Iterator

from api.http.openapi.declarations import JsonObject, make_schema_ref
from domain.core.play.moves import DeclarationError
from schemas.game_types import GameTypes
from schemas.openapi import OptionSet

_SHARED_OPTION_SETS = (
    OptionSet("GameSlug", "GameRequest.game", "Each slug names a kind of game that this server referees."),
    OptionSet(
        "Role",
        "Token.role",
        "An `owner` may do everything in a game, and a `player` may play. A `spectator` may only read, and a `reader` "
        "may read only the journal.",
    ),
    OptionSet("Outcome", "Roll.outcome", "A kept die of 1 to 3 fails, 4 or 5 is mixed, and 6 succeeds. Two 6s crit."),
    OptionSet("Likelihood", "OracleRequest.odds", "These are the odds that the yes-no oracle answers yes."),
    OptionSet("CardKind", "NewCard.kind", "A card's kind says what it is about. A `thread` is an open question."),
    OptionSet("CardStatus", "NewCard.status", "A card is open until the story has finished with it."),
    OptionSet("InputType", "Input.type", "The type says what kind of value an input takes."),
    OptionSet("OuttakeReason", "Outtake.reason", "The reason says why something is no longer in the story."),
    OptionSet("WebhookStatus", "Webhook.status", "A failing webhook is still tried, and a disabled one is not."),
    OptionSet("WebhookSwitch", "WebhookEdit.status", "These are the statuses to which you can set a webhook."),
    OptionSet("SortOrder", "order", "`asc` is oldest first, and `desc` is newest first."),
    OptionSet("JournalStyle", "style", "The `full` journal shows the dice and the bookkeeping, and `story` does not."),
    OptionSet("JournalFormat", "format", "The journal can be Markdown, or a web page to share."),
    OptionSet("ProseFormat", "prose", "The players' words can be treated as plain text, or as Markdown."),
    OptionSet("ColumnLayout", "columns", "A file's columns of results can make one table, or a table each."),
)


def name_option_sets(document: JsonObject, games: GameTypes) -> None:
    """Moves each declared set of options to a schema of its own, and refers to that wherever the set is used."""
    option_sets = list(_SHARED_OPTION_SETS)
    for game_type in games:
        option_sets.extend(game_type.option_sets)
    schemas = document["components"]["schemas"]
    places = _index_places(document)

    names_by_options: dict[frozenset[object], str] = {}
    new_schemas = {}
    for option_set in option_sets:
        for enum in _find_enums(places[option_set.used_by]):
            # Where two games have the same set, they share the first one's name.
            name = names_by_options.setdefault(frozenset(enum["enum"]), option_set.name)
            if name == option_set.name:
                new_schemas[name] = {"type": enum["type"], "enum": enum["enum"], "description": option_set.description}

    for enum in list(_find_enums([document["paths"], schemas])):
        options = frozenset(enum["enum"])
        if options in names_by_options:
            del enum["enum"], enum["type"]
            enum.update(make_schema_ref(names_by_options[options]))
    taken_names = sorted(new_schemas.keys() & schemas.keys())
    if taken_names:
        raise DeclarationError(f"A class already has the name {taken_names[0]}. Rename the `OptionSet`.")
    schemas.update(new_schemas)


def _index_places(document: JsonObject) -> dict[str, JsonObject]:
    """Returns the schema of each field and each parameter, by the name that `OptionSet.used_by` would give it."""
    places = {}
    for schema_name, schema in document["components"]["schemas"].items():
        for field_name, field in schema.get("properties", {}).items():
            places[f"{schema_name}.{field_name}"] = field
    for operations in document["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                places[parameter["name"]] = parameter["schema"]
    return places


def _find_enums(part: object) -> Iterator[JsonObject]:
    """Yields each schema that lists its options, at any depth."""
    if isinstance(part, list):
        for item in part:
            yield from _find_enums(item)
    elif isinstance(part, dict):
        if "enum" in part:
            yield part
        yield from _find_enums(list(part.values()))

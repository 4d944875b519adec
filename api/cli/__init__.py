"""The `devils-dice` command line.

The functions here take the arguments and print the results, and the modules beside this one do the work. A command's
docstring is its `--help` text.

Each command imports what it needs only when it runs, since every process that the server spawns imports this module
first.
"""

import gc
import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.runtime.errors import SetupError
from domain.core.errors import Refusal
from domain.core.text.wording import format_count, format_list

if TYPE_CHECKING:
    from api.storage.inventory import StoredGame

_GAME_LIST_HEADINGS = "id\towner\tbytes\tlast_play"
_FAILURE_EXIT_CODE = 2
_GameId = Annotated[str, typer.Argument(metavar="ID", help="The game's id. `devils-dice games` lists the ids.")]

app = typer.Typer(
    help="A JSON API that referees two tabletop games: Kassandra King: Devil's Dice, and Band of Blades.\n\nRun "
    "`devils-dice serve` to start it. Commands that read or change games use the database that "
    "DEVILS_DICE_DATABASE_URL names. The default is games.db in your user data folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Markdown joins the lines of a paragraph, so that help wraps to the width of the terminal.
    rich_markup_mode="markdown",
)
discord = typer.Typer(help="Set up the built-in Discord bot.", no_args_is_help=True)
app.add_typer(discord, name="discord")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from api.runtime.version import VERSION

        typer.echo(f"devils-dice {VERSION}")
        raise typer.Exit


@app.callback()
def _run_before_every_command(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    # Importing makes a great many objects and next to no garbage, so collecting as often as usual only slows the start.
    gc.set_threshold(50_000)


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Use 0.0.0.0 to let other machines connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on. Use 0 to pick any free port.")
    ] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="The number of processes that serve requests.")] = 1,
) -> None:
    """Start the server.

    The server first creates the database, or upgrades it to this release.

    Settings come from environment variables whose names begin with DEVILS_DICE_. Set DEVILS_DICE_API_KEYS before you
    open the server to the internet. Without API keys, anyone who can reach the server can create games.
    """
    from api import serving
    from api.cli import database_commands
    from api.storage.urls import describe_url

    with _exit_on_failure():
        database = database_commands.prepare_database()

    def announce(chosen_port: int) -> None:
        server_url = _build_server_url(host, chosen_port)
        typer.echo(f"Devil's Dice is dealing at {server_url}")
        typer.echo(f"  Play      {server_url}/play")
        typer.echo(f"  API docs  {server_url}/docs")
        typer.echo(f"  Games are kept in {describe_url(database.url)}")
        if database.is_new:
            typer.echo("  That database is new. If you expected earlier games, check DEVILS_DICE_DATABASE_URL.")

    serving.run(host, port, workers, on_listening=announce)


@app.command()
def migrate() -> None:
    """Upgrade an existing database to this release, without starting the server.

    Before you run this, make a backup and stop every server that runs an older release.
    """
    from api.cli import database_commands

    with _exit_on_failure():
        database = database_commands.migrate_existing_database()
    typer.echo(f"The database at {database} is up to date.")


@app.command()
def mcp() -> None:
    """Let an AI app play over the Model Context Protocol (MCP).

    The app runs this command and talks to it on standard input and output. The command opens the same database as
    `devils-dice serve`, so no server needs to be running.
    """
    from api.cli import mcp_command

    with _exit_on_failure():
        had_database = mcp_command.serve_mcp()
    if not had_database:
        raise typer.Exit(_FAILURE_EXIT_CODE)


@app.command()
def journal(
    game_id: _GameId,
    story: Annotated[
        bool,
        typer.Option("--story", help="Print only the story. By default, the journal includes dice and other numbers."),
    ] = False,
    chapter: Annotated[int | None, typer.Option(min=0, help="Print only this chapter, counted from 1.")] = None,
    evening: Annotated[
        bool, typer.Option("--evening", help="Print only what was played since the last pause of four hours.")
    ] = False,
) -> None:
    """Print a game's journal (its story so far) as Markdown."""
    from api.cli import database_commands
    from domain.services.story.chapters import PartRequest

    wanted = PartRequest(chapter=chapter, evening=evening)
    with _exit_on_failure():
        database_commands.write_journal(game_id, "story" if story else "full", wanted, write=_print_bytes)


@app.command()
def export(game_id: _GameId) -> None:
    """Print a whole game as JSON.

    You can import this export into another server, or check its dice with `devils-dice verify`. It includes the game's
    secret notes and cards.
    """
    from api.cli import database_commands

    with _exit_on_failure():
        database_commands.write_export(game_id, write=_print_bytes)


@app.command()
def token(
    game_id: _GameId,
    link: Annotated[
        bool, typer.Option("--link", help="Print a link that opens the game in a browser, with the token in it.")
    ] = False,
) -> None:
    """Print a new owner token for a game.

    Use this if the owner's token is lost or has leaked. If this command made a token for the game before, that token
    stops working. The game's other tokens keep working.
    """
    from api.cli import database_commands

    with _exit_on_failure():
        rescue = database_commands.issue_owner_token(game_id)
        if link:
            typer.echo(database_commands.build_play_link(rescue, game_id))
            typer.echo("Open it while `devils-dice serve` is running. Anyone who has it plays as the owner.", err=True)
            return
    typer.echo(rescue.secret)
    if not rescue.other_owners:
        typer.echo("The game has 0 other owner tokens, so there is none to revoke.", err=True)
        return
    tokens_path = f"/{rescue.game_kind}s/{game_id}/tokens"
    other_tokens = format_count(len(rescue.other_owners), "other owner token")
    typer.echo(
        f"{other_tokens} can still be used. GET {tokens_path} lists every token. "
        "If one has leaked, revoke it by sending its request below with the new token:",
        err=True,
    )
    for token_id in rescue.other_owners:
        typer.echo(f"  DELETE {tokens_path}/{token_id}", err=True)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write. It must not exist yet.")],
) -> None:
    """Copy the SQLite database to a new file.

    You can do this while the server is running. Keep the copy private: it includes each game's seed, the secret value
    from which the game's future dice can be predicted.

    For PostgreSQL, use pg_dump instead.
    """
    from api.cli import backups

    _treat_sigterm_as_interrupt()
    with _exit_on_failure():
        database = backups.back_up(file)
    typer.echo(f"Backed up {database} to {file.resolve()}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `devils-dice backup` wrote.")],
) -> None:
    """Replace the SQLite database with a backup.

    Stop every server first. The old database is kept in the same folder, under another name.

    Each restored game gets a new seed (the secret value behind its dice), so that earlier rolls do not repeat.
    """
    from api.cli import backups

    _treat_sigterm_as_interrupt()
    with _exit_on_failure():
        result = backups.restore(file)
    typer.echo(f"Restored {format_count(result.game_count, 'game')} to {result.database}, each with a new seed.")
    if result.kept:
        typer.echo(f"The old database is kept in {result.kept}")
    else:
        typer.echo("There was no database there to keep. If you expected one, check DEVILS_DICE_DATABASE_URL.")


@app.command()
def reseed() -> None:
    """Give every game a new seed for its dice.

    A seed is the secret value from which a game's dice are rolled. Run this after pg_restore, or the restored games
    will repeat rolls that players have already seen. The old seeds stay secret.
    """
    from api.cli import backups

    with _exit_on_failure():
        result = backups.reseed()
    typer.echo(f"Gave a new seed to {format_count(result.game_count, 'game')} in {result.database}.")


@app.command()
def games() -> None:
    """List every game in the database.

    Each line has four columns, separated by tabs: the game's id, the name of the API key that owns it (or "-"), its
    size in bytes, and the time when it was last played.
    """
    from api.cli import pruning

    with _exit_on_failure():
        all_games = pruning.list_all_games()
        typer.echo(_GAME_LIST_HEADINGS)
        for game in all_games:
            _print_game(game)


@app.command()
def prune(
    idle_days: Annotated[
        int, typer.Option(min=1, help="A game is idle if its log has no new entry for this many days.")
    ],
    yes: Annotated[
        bool, typer.Option("--yes", help="Delete the games for good. By default, they are only listed.")
    ] = False,
) -> None:
    """List idle games, or delete them with --yes.

    Games that belong to an API key are never listed or deleted.
    """
    from api.cli import pruning

    with _exit_on_failure():
        idle_games = pruning.list_idle_keyless_games(idle_days)
        typer.echo(_GAME_LIST_HEADINGS)
        if yes:
            erased_count = pruning.erase_unless_played(idle_games, on_erased=_print_game)
            typer.echo(f"Deleted {format_count(erased_count, 'game')}.", err=True)
        else:
            for game in idle_games:
                _print_game(game)
            typer.echo(f"With --yes, this would delete {format_count(len(idle_games), 'game')}.", err=True)


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file that holds a game's export.")],
) -> None:
    """Check that the dice in an exported game were rolled fairly.

    A die can be checked only after the game's owner has revealed the seed, the secret value from which it was rolled.

    The exit code is 0 if nothing is wrong, 1 if the check finds a fault, and 2 if the file is not an export.
    """
    from api.games import GAMES
    from domain.services.checks.verify import verify
    from schemas.export import parse_export

    with _exit_on_failure():
        _game_type, exported_game = parse_export(file.read_bytes(), GAMES)
        verdict = verify(exported_game.log)
    for mismatch in verdict.wrong:
        typer.echo(mismatch)
    typer.echo(
        f"{format_count(verdict.checked, 'die', 'dice')} checked, {len(verdict.wrong)} wrong, "
        f"{verdict.unchecked} unchecked (seed not revealed), {verdict.entered} entered by hand."
    )
    typer.echo(
        f"{format_count(verdict.undone_rolls, 'undone roll')}, {format_count(verdict.overrides, 'override')}, "
        f"{format_count(verdict.rule_changes, 'change')} of house rules."
    )
    if verdict.wrong:
        raise typer.Exit(1)


@app.command()
def openapi() -> None:
    """Print the API's OpenAPI document as JSON."""
    from api.app import create_app
    from api.runtime.settings import Settings

    # These are the default settings, so that the environment cannot change the document.
    settings = Settings.model_construct()
    document = create_app(settings).openapi()
    typer.echo(json.dumps(document, indent=1))


@discord.command()
def register(
    application_id: Annotated[
        str,
        typer.Option(
            envvar="DEVILS_DICE_DISCORD_APPLICATION_ID", help="The application's id, from Discord's Developer Portal."
        ),
    ],
    bot_token: Annotated[
        str,
        typer.Option(
            envvar="DEVILS_DICE_DISCORD_BOT_TOKEN",
            prompt=True,
            hide_input=True,
            help="The bot's token, from Discord's Developer Portal. If you leave it out, the command asks for it.",
        ),
    ],
    guild_id: Annotated[
        str | None,
        typer.Option(
            help="Register the commands only in the Discord server with this id, where they appear at once. "
            "By default, they are registered in every server."
        ),
    ] = None,
    api_url: Annotated[str, typer.Option(help="The base URL of Discord's API.")] = "https://discord.com/api/v10",
) -> None:
    """Register the bot's slash commands with Discord.

    This replaces all of the application's global commands. With --guild-id, it replaces the application's commands in
    that Discord server instead.
    """
    from api.wiring import register_slash_commands

    with _exit_on_failure():
        names = register_slash_commands(api_url, application_id, bot_token, guild_id)
    slash_commands = [f"/{name}" for name in names]
    typer.echo(f"Registered {format_list(slash_commands)}.")


def _build_server_url(host: str, port: int) -> str:
    """Returns the URL at which a browser on this machine reaches a server that listens on this address."""
    if host == "0.0.0.0":
        host = "127.0.0.1"
    elif host == "::":
        host = "::1"
    is_ipv6 = ":" in host
    if is_ipv6:
        return f"http://[{host}]:{port}"
    return f"http://{host}:{port}"


def _print_bytes(part: bytes) -> None:
    typer.echo(part, nl=False)


def _print_game(game: "StoredGame") -> None:
    """Prints one line of the list of games, with the columns of `_GAME_LIST_HEADINGS`."""
    owner = game.key_name or "-"
    typer.echo(f"{game.id}\t{owner}\t{game.size}\t{game.last_played:%Y-%m-%dT%H:%M:%SZ}")


def _treat_sigterm_as_interrupt() -> None:
    """Makes SIGTERM stop the command as Ctrl-C does, so that its unfinished files are removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@contextmanager
def _exit_on_failure() -> Iterator[None]:
    """Prints an error that the user can put right as a plain message, with no traceback, and exits."""
    try:
        yield
    except BrokenPipeError:
        # Typer ends quietly when a reader such as `head` has seen enough.
        raise
    except Refusal as refusal:
        # A refusal is worded for an HTTP request, whose body is a file here.
        typer.echo(refusal.detail.replace("The body", "The file"), err=True)
        raise typer.Exit(_FAILURE_EXIT_CODE) from None
    except (SetupError, OSError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(_FAILURE_EXIT_CODE) from None

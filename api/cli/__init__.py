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
_GameId = Annotated[str, typer.Argument(metavar="ID", help="A session's or a campaign's id.")]

app = typer.Typer(
    help="A referee for Kassandra King: Devil's Dice and Band of Blades.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
discord = typer.Typer(help="The built-in Discord bot.", no_args_is_help=True)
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
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes.")] = 1,
) -> None:
    """Migrate the database and serve the API. The settings are DEVILS_DICE_* environment variables."""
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
    """Bring an existing database up to this release, without serving. Take a backup and stop older servers first."""
    from api.cli import database_commands

    with _exit_on_failure():
        database = database_commands.migrate_existing_database()
    typer.echo(f"The database at {database} is up to date.")


@app.command()
def mcp() -> None:
    """Serve MCP on standard input and output, for a desktop host. It needs no server, and uses the same database."""
    from api.cli import mcp_command

    with _exit_on_failure():
        had_database = mcp_command.serve_mcp()
    if not had_database:
        raise typer.Exit(_FAILURE_EXIT_CODE)


@app.command()
def journal(
    game_id: _GameId,
    story: Annotated[bool, typer.Option("--story", help="Leave out the dice and bookkeeping.")] = False,
) -> None:
    """Print a game's journal, as Markdown."""
    from api.cli import database_commands

    with _exit_on_failure():
        database_commands.write_journal(game_id, style="story" if story else "full", write=_print_bytes)


@app.command()
def export(game_id: _GameId) -> None:
    """Print a game's export, for `verify` or for another server."""
    from api.cli import database_commands

    with _exit_on_failure():
        database_commands.write_export(game_id, write=_print_bytes)


@app.command()
def token(game_id: _GameId) -> None:
    """Print a new owner token for a game. It replaces the last one issued this way."""
    from api.cli import database_commands

    with _exit_on_failure():
        rescue = database_commands.issue_owner_token(game_id)
    typer.echo(rescue.secret)
    if not rescue.other_owners:
        typer.echo("The game has 0 other owner tokens, so there is none to revoke.", err=True)
        return
    tokens_path = f"/{rescue.game_kind}s/{game_id}/tokens"
    other_tokens = format_count(len(rescue.other_owners), "other owner token")
    typer.echo(
        f"{other_tokens} can still be used. GET {tokens_path} lists every token. "
        "To revoke one that has leaked, send its line with the new token:",
        err=True,
    )
    for token_id in rescue.other_owners:
        typer.echo(f"  DELETE {tokens_path}/{token_id}", err=True)


@app.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="Where the copy goes. It must be new.")]) -> None:
    """Copy the SQLite database, safely even while it is in use. The copy holds every game's secret seed."""
    from api.cli import backups

    _treat_sigterm_as_interrupt()
    with _exit_on_failure():
        database = backups.back_up(file)
    typer.echo(f"Backed up {database} to {file.resolve()}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="What `devils-dice backup` wrote.")]) -> None:
    """Replace the SQLite database with a backup, and keep the old one beside it. Stop every server first."""
    from api.cli import backups

    _treat_sigterm_as_interrupt()
    with _exit_on_failure():
        result = backups.restore(file)
    typer.echo(f"Restored {format_count(result.game_count, 'game')} to {result.database}, each with a new seed.")
    if result.kept:
        typer.echo(f"What was there before is kept in {result.kept}")
    else:
        typer.echo("There was no database there to keep. If you expected one, check DEVILS_DICE_DATABASE_URL.")


@app.command()
def reseed() -> None:
    """Give every game a new seed, without publishing the old one. Run it after pg_restore."""
    from api.cli import backups

    with _exit_on_failure():
        result = backups.reseed()
    typer.echo(f"Gave a new seed to {format_count(result.game_count, 'game')} in {result.database}.")


@app.command()
def games() -> None:
    """List every game: its id, its API key's name, its size and when it was last played."""
    from api.cli import pruning

    with _exit_on_failure():
        all_games = pruning.list_all_games()
        typer.echo(_GAME_LIST_HEADINGS)
        for game in all_games:
            _print_game(game)


@app.command()
def prune(
    idle_days: Annotated[int, typer.Option(min=1, help="Days since the last entry in a game's log.")],
    yes: Annotated[bool, typer.Option("--yes", help="Erase them. This cannot be undone.")] = False,
) -> None:
    """List the idle games that belong to no API key, or with --yes erase them."""
    from api.cli import pruning

    with _exit_on_failure():
        idle_games = pruning.list_idle_keyless_games(idle_days)
        typer.echo(_GAME_LIST_HEADINGS)
        if yes:
            erased_count = pruning.erase_unless_played(idle_games, on_erased=_print_game)
            typer.echo(f"Erased {format_count(erased_count, 'game')}.", err=True)
        else:
            for game in idle_games:
                _print_game(game)
            typer.echo(f"With --yes, this would erase {format_count(len(idle_games), 'game')}.", err=True)


@app.command()
def verify(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A game's export.")]) -> None:
    """Recheck an export's dice. Exits 1 on a wrong die, and 2 on a file that is no export."""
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
    """Print the OpenAPI document."""
    from api.app import create_app
    from api.runtime.settings import Settings

    # These are the default settings, so that the environment cannot change the document.
    settings = Settings.model_construct()
    document = create_app(settings).openapi()
    typer.echo(json.dumps(document, indent=1))


@discord.command()
def register(
    application_id: Annotated[str, typer.Option(envvar="DEVILS_DICE_DISCORD_APPLICATION_ID")],
    bot_token: Annotated[str, typer.Option(envvar="DEVILS_DICE_DISCORD_BOT_TOKEN", prompt=True, hide_input=True)],
    guild_id: Annotated[str | None, typer.Option(help="Only in this server, where they appear at once.")] = None,
    api_url: Annotated[str, typer.Option(help="Discord's API.")] = "https://discord.com/api/v10",
) -> None:
    """Upload the slash commands. They replace all of the application's others in that scope."""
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

"""Asks Alembic which revision a database has, and runs the migrations in `migrations/`."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection


def read_revisions(connection: Connection) -> set[str]:
    """Returns the revisions that the database says it is at. The set is empty for a new database."""
    return set(MigrationContext.configure(connection).get_current_heads())


def list_known_revisions() -> set[str]:
    """Returns the revision of every migration that this release has."""
    scripts = ScriptDirectory.from_config(_build_config())
    return {script.revision for script in scripts.walk_revisions()}


def is_up_to_date(connection: Connection) -> bool:
    """Returns whether the database is at this release's latest revision."""
    scripts = ScriptDirectory.from_config(_build_config())
    return read_revisions(connection) == {scripts.get_current_head()}


def run_migrations(connection: Connection) -> None:
    """Runs every migration that the database lacks, inside the connection's transaction. The caller commits."""
    config = _build_config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _build_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "api.storage:migrations")
    return config

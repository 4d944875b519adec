"""The installed `devils_dice` package. It starts the command, and importing it changes nothing."""

import sys
from pathlib import Path


def main() -> None:
    """Puts our `api`, `domain` and `schemas` ahead of any others of those names. Child processes inherit the path."""
    # A wheel has them beside this file. An editable install has them in the checkout, which is on the path.
    folders = [Path(__file__).parent, *map(Path, sys.path)]
    ours = next(folder for folder in folders if (folder / "domain" / "devils_dice").is_dir())
    sys.path.insert(0, str(ours))

    from api.cli import app

    app()

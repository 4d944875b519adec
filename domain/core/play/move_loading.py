"""Finds a game's moves, so that a new file of moves needs no import anywhere."""

from collections.abc import Iterable, Iterator
from importlib import import_module, resources

from domain.core.play.moves import DeclarationError, M


def load_moves(package: str, base: type[M]) -> dict[str, type[M]]:
    """Imports every module under a package, and returns by id the moves in them that are derived from `base`.

    It raises `DeclarationError` if two moves have the same id, or if a class is neither a move nor the base of one.
    """
    _import_modules_under(package)
    moves = []
    for move in _walk_subclasses(base):
        if not f"{move.__module__}.".startswith(f"{package}."):
            continue
        if move.has_own_id:
            moves.append(move)
        elif not move.__subclasses__():
            raise DeclarationError(f'{move.__name__} has no id. Add `id="…", title="…"` to its `class` statement.')
    return index_by_id(moves)


def index_by_id(moves: Iterable[type[M]]) -> dict[str, type[M]]:
    """Returns these moves by id, or raises `DeclarationError` if two of them have the same one."""
    moves_by_id: dict[str, type[M]] = {}
    for move in moves:
        namesake = moves_by_id.setdefault(move.spec.id, move)
        if namesake is not move:
            raise DeclarationError(
                f'{namesake.__name__} and {move.__name__} both have the id "{move.spec.id}". Change one of them.'
            )
    return moves_by_id


def _import_modules_under(package: str) -> None:
    """Imports a package's modules in order of name. Unlike `pkgutil`, this enters a folder with no `__init__.py`."""
    for entry in sorted(resources.files(package).iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            _import_modules_under(f"{package}.{entry.name}")
        elif entry.name.endswith(".py"):
            import_module(f"{package}.{entry.name.removesuffix('.py')}")


def _walk_subclasses(base: type[M]) -> Iterator[type[M]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _walk_subclasses(subclass)

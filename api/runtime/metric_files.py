"""Manages the files through which worker processes add up their metrics.

prometheus_client maps these files into memory without allocating their room on the disk, so a full disk would kill a
worker with SIGBUS. It also chooses between files and memory as it is imported, which is why this module does not import
it.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""The environment variable that tells prometheus_client where the files are."""
_METRIC_TYPES = ("counter", "histogram", "gauge_livesum")
_FILE_BYTES = 512 * 1024
"""This is room for some 3,000 series, which is more than every operation with every status."""

_logger = logging.getLogger("devils_dice")


@contextmanager
def create_shared_folder() -> Iterator[None]:
    """Creates a temporary folder for the files. The supervisor must start and stop its workers inside the block."""
    with ExitStack() as stack:
        try:
            folder = TemporaryDirectory(prefix="devils-dice-", ignore_cleanup_errors=True)
            os.environ[FOLDER_VARIABLE] = stack.enter_context(folder)
        except OSError as error:
            _stop_sharing(error)
        yield


def allocate_files() -> None:
    """Writes this worker's files at their full size. A worker must call this before it imports prometheus_client.

    If the disk has no room, the worker keeps its metrics in memory.
    """
    if FOLDER_VARIABLE not in os.environ:
        return
    folder = Path(os.environ[FOLDER_VARIABLE])
    paths = [folder / f"{metric_type}_{os.getpid()}.db" for metric_type in _METRIC_TYPES]
    try:
        for path in paths:
            _pad_file(path)
    except OSError as error:
        for path in paths:
            with suppress(OSError):
                path.unlink()
        _stop_sharing(error)


def find_dead_workers() -> list[int]:
    """Returns the process ids of the workers that have died, but whose gauges are still being counted."""
    folder = Path(os.environ[FOLDER_VARIABLE])
    dead_pids = []
    for path in folder.glob("gauge_live*.db"):
        _, _, digits = path.stem.rpartition("_")
        pid = int(digits)
        if not _is_running(pid):
            dead_pids.append(pid)
    return dead_pids


def _pad_file(path: Path) -> None:
    """Adds zeros to a file until it has its full size. It keeps any counts left by an earlier worker with this pid."""
    with path.open("ab") as file:
        missing_bytes = max(0, _FILE_BYTES - file.tell())
        file.write(bytes(missing_bytes))


def _is_running(pid: int) -> bool:
    """Returns whether the process exists. On Windows it always says so, since signal 0 is Ctrl-C there."""
    if os.name != "posix":
        return True
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def _stop_sharing(error: OSError) -> None:
    """Makes prometheus_client keep its metrics in memory, and logs why."""
    os.environ.pop(FOLDER_VARIABLE, None)
    _logger.warning(
        "Cannot keep metrics in the temporary folder (%s), so /metrics will not add up all the workers. "
        "Make room there or set TMPDIR, and restart.",
        error.strerror,
    )

"""The files through which workers add up their metrics.

prometheus_client maps them into memory without taking their room on the disk, so a full disk would kill a worker with
SIGBUS. It also chooses between files and memory as it is imported, which is why this module does not import it.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_KINDS = ("counter", "histogram", "gauge_livesum")
_FILE_BYTES = 512 * 1024
"""Room for some 3,000 series, which is more than every operation with every status."""
_logger = logging.getLogger("devils_dice")


@contextmanager
def shared_folder() -> Iterator[None]:
    """For the supervisor, around the lives of its workers."""
    with ExitStack() as stack:
        try:
            folder = TemporaryDirectory(prefix="devils-dice-", ignore_cleanup_errors=True)
            os.environ[FOLDER_VARIABLE] = stack.enter_context(folder)
        except OSError as error:
            _stop_sharing(error)
        yield


def reserve() -> None:
    """For a worker, before it imports prometheus_client. Without room, it keeps its metrics in memory."""
    if FOLDER_VARIABLE not in os.environ:
        return
    paths = [Path(os.environ[FOLDER_VARIABLE], f"{kind}_{os.getpid()}.db") for kind in _KINDS]
    try:
        for path in paths:
            # An earlier worker with this pid may have left its counts there.
            with path.open("ab") as file:
                file.write(bytes(max(0, _FILE_BYTES - file.tell())))
    except OSError as error:
        for path in paths:
            with suppress(OSError):
                path.unlink()
        _stop_sharing(error)


def dead_workers() -> list[int]:
    """Those whose gauges still count."""
    pids = [int(path.stem.rpartition("_")[2]) for path in Path(os.environ[FOLDER_VARIABLE]).glob("gauge_live*.db")]
    return [pid for pid in pids if not _is_running(pid)]


def _is_running(pid: int) -> bool:
    try:
        # On Windows, signal 0 is Ctrl-C.
        if os.name == "posix":
            os.kill(pid, 0)
    except OSError:
        return False
    return True


def _stop_sharing(error: OSError) -> None:
    os.environ.pop(FOLDER_VARIABLE, None)
    _logger.warning(
        "Cannot keep metrics in the temporary folder (%s), so /metrics will not add up all the workers. "
        "Make room there or set TMPDIR, and restart.",
        error.strerror,
    )

"""The program that a worker process runs. It reads pickled jobs from its input, and replies to each on its output.

It imports only the standard library until it is told where the server's code is, and it ends when its input closes.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from importlib import import_module
from typing import BinaryIO


def main() -> None:
    # Ctrl-C reaches every process of the terminal, and the server ends this one itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = sys.stdout.buffer
    # Whatever a job prints must not get in among the replies.
    sys.stdout = sys.stderr
    try:
        _serve(sys.stdin.buffer, replies)
    except (EOFError, BrokenPipeError, MemoryError):
        os._exit(1)


def _serve(jobs: BinaryIO, replies: BinaryIO) -> None:
    """Sets the process up as the first message says, and then runs jobs for ever."""
    import_path, max_memory, module = pickle.load(jobs)
    sys.path[:] = import_path
    # Most jobs make many objects and little garbage.
    gc.set_threshold(50_000)
    import_module(module)
    _limit_memory(max_memory)
    _send("ready", replies)
    while True:
        _send(_run_next_job(jobs), replies)


def _run_next_job(jobs: BinaryIO) -> tuple[bool, object]:
    """Runs a job, and returns whether it succeeded, with its result or its error."""
    job = pickle.load(jobs)
    try:
        return True, job()
    except MemoryError:
        raise
    except Exception as error:
        # A traceback cannot be pickled, but a note can.
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return False, error


def _send(reply: object, replies: BinaryIO) -> None:
    pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
    replies.flush()


def _limit_memory(max_memory: int) -> None:
    """Caps this process's memory and turns its core dumps off, on Linux only."""
    if sys.platform == "linux":
        import resource

        _, hard_limit = resource.getrlimit(resource.RLIMIT_AS)
        if hard_limit != resource.RLIM_INFINITY:
            max_memory = min(max_memory, hard_limit)
        resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    main()

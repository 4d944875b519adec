"""The program that works aside. It reads pickled jobs from its input, and answers each on its output.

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


def serve(jobs: BinaryIO, answers: BinaryIO) -> None:
    path, memory, module = pickle.load(jobs)
    sys.path[:] = path
    # Most jobs make many objects and little garbage.
    gc.set_threshold(50_000)
    import_module(module)
    _limit_memory(memory)
    _send("ready", answers)
    while True:
        _send(_do_next_job(jobs), answers)


def _do_next_job(jobs: BinaryIO) -> tuple[bool, object]:
    """Returns whether the job succeeded, with its result or its error."""
    work = pickle.load(jobs)
    try:
        return True, work()
    except MemoryError:
        raise
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return False, error


def _send(answer: object, answers: BinaryIO) -> None:
    pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
    answers.flush()


def _limit_memory(most: int) -> None:
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        if ceiling != resource.RLIM_INFINITY:
            most = min(most, ceiling)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    # Ctrl-C reaches every process of the terminal, and the server ends this one itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    output = sys.stdout.buffer
    sys.stdout = sys.stderr
    try:
        serve(sys.stdin.buffer, output)
    except (EOFError, BrokenPipeError, MemoryError):
        os._exit(1)

"""Runs slow work in worker processes, since even a thread would hold the interpreter's lock.

These are children of the process that serves a request, and are not the workers of `devils-dice serve --workers`.
A route uses them through `dispatch.py`:

    with reserve_upload(request) as reservation:
        content = await read_body(request, 8 * MIB, on_part=reservation.add)
        tables = await run_in_worker(request, partial(read_tables, content), size=len(content))

- A job is a module-level function, or a `partial` of one. It is pickled, as are its result and whatever it raises.
  A process imports only that function's module, so keep the function away from FastAPI and the database.
- Do a whole job in one call, and return only what the server needs: bytes, where they go straight to the caller.
- `size` is how many bytes the job has to read, once they are unpacked. It chooses the pool, and each pool has
  processes of its own, so a small job never waits for a large one.
- In a pool, each caller has at most one job running, and callers are served in rotation.
- A job that runs out of time or memory, or that crashes, raises `WorkerFailed`. That is a 503, unless you catch it.
- The number of processes and the size of the uploads in flight are limited on every platform, but only Linux caps a
  process's memory. So a job must itself refuse a small input that would swell, and it must start no process of its own.
"""

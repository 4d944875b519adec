"""The HTTP adapter.

- `routes/` declares the routes, and `every_game.py` repeats a declaration for each kind of game.
- `routing.py` holds the route class, which every request passes through on its way to a route function.
- `dependencies.py` and `bodies.py` read a request. `responses.py`, `pagination.py` and `problems.py` answer it.
- `middleware/` wraps the whole application, and `metrics.py` counts what it does.
- `openapi/` builds the OpenAPI document.
- `streams/` sends server-sent events.
- `workers/` runs slow work in other processes.
- `concurrency/` shares the server among its callers, and interrupts long requests at a shutdown.
"""

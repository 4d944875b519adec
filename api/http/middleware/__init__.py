"""ASGI middleware, which wraps every route. `create_app` adds it and decides its order."""

"""The OpenAPI document: what routes declare for it, and what is done to it after FastAPI has generated it."""

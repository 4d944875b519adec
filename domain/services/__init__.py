"""The use cases: what an adapter may ask for."""

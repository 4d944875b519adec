"""The built-in tables, in the formats of virtual tabletops."""

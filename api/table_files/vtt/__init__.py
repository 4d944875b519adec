"""Exports the built-in tables in the formats of virtual tabletops (VTTs), which are programs for playing online."""

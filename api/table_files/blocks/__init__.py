"""Step one: from bytes to blocks of cells, each of which may hold a table."""

"""People's table files in, and the virtual tabletops' formats out."""

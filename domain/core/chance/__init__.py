"""Holds dice and what is rolled with them: pools, expressions, tables, and the odds of each."""

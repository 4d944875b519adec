"""This package reads and validates what a caller sends, and says what is wrong with it in plain words."""

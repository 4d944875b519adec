"""Holds everything that the table can send, by subject. A move in any file here is found without being listed."""

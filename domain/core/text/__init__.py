"""Holds the helpers that write sentences and Markdown."""

"""Keeps one caller from holding up the others, and long requests from holding up a shutdown."""

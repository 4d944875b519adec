"""This package holds the short way, which plays any game in six small operations.

It adds no rules, and looks each action up in `next`. Its schemas are sent to language models with every request, so
their docstrings are kept short, and the tests limit their total size.
"""

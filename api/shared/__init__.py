"""This package holds what several adapters use, such as authentication, the short way and exports."""

"""Holds the inputs that moves share, and what moves build their offers in `next` from."""

"""Manages who may play a game: its tokens, and the seats of the people whom an integration knows."""

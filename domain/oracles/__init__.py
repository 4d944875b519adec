"""Oracles are tables to roll on when the story needs a prompt. Any game may use any of them."""

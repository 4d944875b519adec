"""Holds everything that a player can send. Every file under this package is loaded, so a new one needs no import."""

"""This package defines the answers that only Band of Blades has."""

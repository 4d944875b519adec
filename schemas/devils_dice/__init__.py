"""This package defines the answers that only Devil's Dice has."""

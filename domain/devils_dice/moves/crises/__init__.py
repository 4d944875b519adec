"""The crises, which Kassandra must roll when she runs out of something."""

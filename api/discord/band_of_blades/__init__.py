"""/blades: quick rolls, and a campaign for each channel."""

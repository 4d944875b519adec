"""The action moves, which Kassandra may choose to roll."""

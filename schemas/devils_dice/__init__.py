"""The shapes in which Devil's Dice goes over the wire."""

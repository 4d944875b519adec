"""Devil's Dice on the wire."""

"""/devils-dice: a session for each user in each channel."""

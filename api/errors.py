class SetupError(Exception):
    """Something that whoever runs the server must put right. Its text says what."""

from importlib.metadata import version

VERSION = version("devils-dice")

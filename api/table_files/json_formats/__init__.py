"""Reads tables in JSON: our own format, Foundry VTT's and Datasworn's. It starts in `detection.py`."""

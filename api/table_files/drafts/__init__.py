"""Step two finds the header, the rolls and the results in each block. It starts in `drafting.py`."""

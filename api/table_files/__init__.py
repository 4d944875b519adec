"""People's table files, in and out. `reading.py` has the steps that a file goes through, and `vtt/` writes them."""

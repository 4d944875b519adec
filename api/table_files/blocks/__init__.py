"""Step one decodes a file and divides it into blocks of cells, each of which may hold a table.

It starts in `text_files.py` or in `workbooks.py`.
"""

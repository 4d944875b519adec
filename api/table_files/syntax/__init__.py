"""Recognises dice, rolls, titles and markup from the text of a cell or a line. Every step of the reader uses these."""

"""Writes the story's passages as Markdown, for the journal and the recap."""

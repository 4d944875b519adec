"""Reads a table as people keep one: a spreadsheet's export, a Markdown table or a list. What is unclear is refused."""

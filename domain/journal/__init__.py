"""Turns a game's log into what people read, and takes words out of it again.

Each package imports only from those that are listed before it.

- `texts` finds the words that people typed, wherever they have been copied to or quoted.
- `privacy` decides who sees what.
- `story` folds undos, rewrites and secrets into the passages of the story as it now reads.
- `writing` writes those passages as Markdown, for the journal and the recap.
- `finding` searches the log and the story.
- `erasing` works out what an erasure removes.
"""

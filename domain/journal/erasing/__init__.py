"""Works out what an erasure removes, with no I/O. It takes two passes through the log.

1. `authors` follows each copy of a typed text back to whoever typed it. Both passes use it.
2. `choosing` makes the first pass, and decides which texts and cards are erased.
3. `planning` makes the second, and notes each place that holds one of those texts or may quote one.
4. `rewriting` carries that plan out on an entry, a card or the state, and `previewing` says what it would do.
"""

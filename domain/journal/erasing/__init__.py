"""Working out an erasure, with no I/O. It takes two passes through the log.

1. `copies` lists the typed texts that an entry holds, and `authors` follows each back to whoever typed it.
2. `choosing` makes the first pass, and settles which texts and cards go.
3. `planning` makes the second, and notes each place that holds one of those texts or may quote one.
4. `rewriting` carries that out on an entry, a card or the state, and `previewing` says what it would come to.
"""

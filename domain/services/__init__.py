"""Holds the use cases, which are everything that an adapter may ask of the domain. All transactions begin here.

The modules at this level are the path of every command. `commands` turns a move into a command, `play` locks the game
and checks the `preconditions`, and `recording` decides the command and stores the result. `actions` says which moves
are open to a caller. The packages hold the other use cases, by subject.
"""

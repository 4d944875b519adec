"""How much one game may hold."""

KIB = 1024
MIB = 1024 * KIB

NAME = 200
SENTENCE = 1_000
NARRATION = 10_000
SUMMARY = 1_000
SEED_BYTES = 64
"""HMAC would swap a longer seed for its SHA-256, which is public."""

OF_EACH = 50
"""Tokens, active characters, clocks and setups."""
ROSTER = 200
"""A campaign's characters, counting the dead and the lost."""
CARDS = 1_000
LINKS = 50
ABOUT = 10
FOLLOWERS = 100
"""The notes that may follow one entry."""
ERASED_ENTRIES = 1_000
"""Those that one request may name."""
TABLE_ROWS = 10_000
ROW_TEXT = 10_000
TABLE_DIE = 1_000_000
TABLES = 200
UPLOAD_ROWS = 10_000
ROW_ROLLS = 20
ORACLE_RESULTS = 20
LARGEST_ID = 2**31 - 1

GAME_BYTES = 32 * MIB
HEADROOM = 256 * KIB
"""Room for one more entry. A game is judged full before it rolls, so that no refusal depends on a draw."""
FULL_GAME_BYTES = 48 * MIB
"""Reveals, undos and removals go on in a full game, up to here, so that its export still imports."""

"""Checksums of rows. SQLite checks its own structure, but not the values that it holds.

They are part of the database's format: to change one takes a migration.
"""

from zlib import crc32


def of_values(*values: object) -> int:
    """Of text, whole numbers, None and tuples of those, as SQLite gives them back."""
    return crc32(ascii(values).encode())


def of_moves(moves: str, earlier: int = 0) -> int:
    """Of moves with spaces between, carried on from the checksum of the moves before them."""
    return crc32(f"{moves} ".encode(), earlier) if moves else earlier

"""Makes the puzzles, and proves each by a search of every line."""

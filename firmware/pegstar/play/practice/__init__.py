"""What one person can do alone: lessons, puzzles, and crossing the empty board."""

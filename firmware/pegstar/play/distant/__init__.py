"""Games with boards in other places: what they agree on, and how this table takes part."""

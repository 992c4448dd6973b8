"""A game's journal: the entries that are stored, and what they resolve to."""

"""Bunco: `solo` is one table, each for themselves, and `party` is teams at several."""

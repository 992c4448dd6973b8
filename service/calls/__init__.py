"""Every sentence that the caller can say. `en/` has a catalogue for each game, under the game's name."""

"""Cameras, seat buttons, lamps and buzzer. Knows no game."""

"""Draws dice and trays, for training and for the virtual camera."""

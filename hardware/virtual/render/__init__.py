"""Draws and films a tray with dice and a hand, for the virtual tray and for the training stage."""

"""Trains and exports the networks. Runs from a checkout and is left out of the wheel."""

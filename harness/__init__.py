"""Runs whole stations for the tests and the benchmarks, so that neither imports the other. Not shipped."""

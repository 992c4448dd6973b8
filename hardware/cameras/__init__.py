"""Cameras: each yields timed frames and nothing else."""

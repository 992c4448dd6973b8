"""Farkle: the roller keeps some dice that score and throws the rest, until they bank or lose."""

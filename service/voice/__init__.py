"""The natural voice: phrases, numbers and names that Piper has said ahead, joined into calls."""

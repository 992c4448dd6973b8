"""Bank in live play."""

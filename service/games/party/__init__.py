"""The Bunco party in live play."""

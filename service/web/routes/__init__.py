"""The routes of /api/v1. A route that is released stays, so each one must earn its place."""

"""A phone as a camera. It sends every frame small, and a full picture only when the tracker reads one."""

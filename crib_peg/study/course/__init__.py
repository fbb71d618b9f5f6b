"""The course: its lessons, and how far a player is."""

"""The rules of two-player six-card cribbage, and its notation. Internal."""

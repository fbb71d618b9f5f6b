"""The rules of two-player six-card cribbage, in plain Python."""

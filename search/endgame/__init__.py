"""Solving a whole deal for the chance to win, at one score and cut."""

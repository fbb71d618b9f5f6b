"""Solving an endgame afresh for the chance to win."""

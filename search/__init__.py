"""Choosing a card: expectimax, objectives and the solver. Internal."""

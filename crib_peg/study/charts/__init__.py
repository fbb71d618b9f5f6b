"""The strategy as a whole: the first card from every hold, and the board."""

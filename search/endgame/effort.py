"""How hard to solve an endgame. Front ends read these, so nothing heavy is imported."""

DEFAULT_EFFORT, THOROUGH_EFFORT, MOST_EFFORT = 4, 16, 32

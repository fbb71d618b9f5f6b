"""Solving a whole deal for the chance to win, at one score and cut."""

# Front ends read these, so nothing heavy is imported here.
DEFAULT_EFFORT, THOROUGH_EFFORT, MOST_EFFORT = 4, 16, 32

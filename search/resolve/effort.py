"""When to re-solve, and how hard. Front ends read these, so nothing heavy is imported."""

RESOLVE_FROM = 0.3  # re-solve when this deal is at least so likely to end the game
DEFAULT_EFFORT, MOST_EFFORT = 4, 32

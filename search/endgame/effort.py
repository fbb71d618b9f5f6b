"""When to solve an endgame, and how hard. Front ends read these, so nothing heavy is imported."""

SOLVE_FROM = 0.3  # when this deal is at least so likely to end the game
DEFAULT_EFFORT, THOROUGH_EFFORT, MOST_EFFORT = 4, 16, 32


def iterations_for(effort: int) -> int:
    return effort + 2

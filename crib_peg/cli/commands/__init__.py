"""One module for each command of `crib-peg`, their list, and the exit statuses that they share.

A command's module has `add_arguments(parser)` and `run(options)`, and its docstring is its help.
`advise` is not in the list, since it is what runs when no command is named.
"""

COMMANDS = {
    "discard": "advise a discard",
    "count": "count a hand out loud",
    "follow": "play along with a game on a real table",
    "play": "play a game against the program",
    "review": "price each play of a recorded game",
    "stats": "sum up a season: skill, luck and leaks",
    "learn": "take a course of short lessons, each with its drill",
    "drill": "practise your errors, or fresh positions on a theme",
    "chart": "chart the leads, the replies to a lead, or the board",
    "profiles": "learn an opponent, and show how to play them",
    "serve": "analyse, follow, play, review and study in a browser",
    "app": "build that page as an app for a phone, which works offline",
    "engine": "advise over JSON Lines on standard input and output",
    "match": "measure one player against another",
    "rate": "rate a player in seconds, and find its leaks",
    "exploit": "learn a player, beat it, and say what it gives away",
    "tables": "build, describe, verify or export the tables",
}
EXIT_BAD_INPUT = 2  # also for a file that cannot be read or written
EXIT_INTERRUPTED = 130

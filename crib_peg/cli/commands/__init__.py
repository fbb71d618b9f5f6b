"""One module for each command of `crib-peg`, and what they share. Only these print.

A command's module has `add_arguments(parser)` and `run(options)`, and its docstring is its help.
It imports numba, pandas and Rich only once its input is known to be good.
"""

COMMANDS = {
    "discard": "advise a discard",
    "follow": "play along with a game on a real table",
    "play": "play a game against the program",
    "review": "price each play of a recorded game",
    "profiles": "show what has been learnt of each opponent",
    "serve": "analyse, follow, play and review in a browser",
    "engine": "advise over JSON Lines on standard input and output",
    "match": "measure one player against another",
    "tables": "build, describe, verify or export the tables",
}
BAD_INPUT = 2  # the exit status for that, and for a file that cannot be read or written
INTERRUPTED = 130

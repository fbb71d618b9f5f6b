"""The commands that start a game: `follow` and `play`."""

from argparse import Namespace
from pathlib import Path

from crib_peg.cli.arguments import Parser, command, switch
from crib_peg.cli.terminal import console, dying_on_interrupt
from crib_peg.games.start import not_on_resuming, open_game, resume_game
from crib_peg.players.specs import DEFAULT_LEVEL, LEVELS
from crib_peg.requests.kinds import (
    FOLLOW_MODE,
    OPPONENT,
    PLAY_MODE,
    POSITION,
    GameRequest,
    ObjectiveRequest,
    PositionRequest,
    SettingsRequest,
    flag,
)

_RESUME = flag(
    "go on with this record, or with the last unfinished game", "FILE", nargs="?", const=""
)
_NO_SAVE = switch("keep no record")


@command(
    PositionRequest,
    ObjectiveRequest,
    headings={
        POSITION: "where to start (default: 0-0, before the deal)",
        OPPONENT: "the opponent: a new name starts a profile, which learns their play",
    },
    resume=_RESUME,
    no_save=_NO_SAVE,
)
def follow(options: Namespace) -> int:
    """Play along with a game on a real table: type each card as it falls, and get advice.

    examples:
      crib-peg follow --opponent Alice
      crib-peg follow --score '88*-95'
      crib-peg --hand A4KK --dead 9Q --cut 5 --played "K 5" -i
      crib-peg follow --resume
    """
    return _run_game_prompt(FOLLOW_MODE, options)


def _list_levels(parser: Parser) -> None:
    listed = "\n".join(f"  {name:<10}{level.description}" for name, level in LEVELS.items())
    parser.epilog = f"levels:\n{listed}"


@command(
    SettingsRequest,
    without=("opponent", "slip", "holds", "objective"),
    finish=_list_levels,
    level=flag(f"see below (default: {DEFAULT_LEVEL})"),
    score=flag("start here, mine first", "N-N", also="--start-score"),
    dealer=switch("I deal first"),
    pone=switch("the program does"),
    opponent=flag(
        "my name, for the program to learn my play; or a style for it to play in", "NAME"
    ),
    objective=flag("of my hints: win (default), match, money or net"),
    resume=_RESUME,
    no_save=_NO_SAVE,
)
def play(options: Namespace) -> int:
    """Play a game against the program.

    examples:
      crib-peg play --level club --tutor
      crib-peg play --seed 7 --score 100-100
      crib-peg play --resume
    """
    return _run_game_prompt(PLAY_MODE, options)


def _run_game_prompt(mode: str, options: Namespace) -> int:
    with dying_on_interrupt():
        if options.resume is None:
            request = GameRequest.pick(vars(options) | {"mode": mode})
            game = open_game(request, save=not options.no_save)
        elif options.no_save:
            raise not_on_resuming("no_save")
        else:  # a record, or blank for the last unfinished game
            request = GameRequest.pick(vars(options))
            game = resume_game(Path(options.resume) if options.resume else None, request, mode)
        from crib_peg.advice.adviser import warm_up
        from crib_peg.cli.game_screen import GameScreen

        warm_up(request.tables)
    with game:
        GameScreen(game, console()).run()
    return 0

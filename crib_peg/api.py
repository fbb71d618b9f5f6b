"""The public functions. Each checks its input before it loads numba, which takes a second."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from crib_peg.advice import Advice, DiscardAdvice
from crib_peg.cribbage.errors import unknown_name
from crib_peg.matches.results import GamesResult, MatchResult
from crib_peg.matches.terms import DEFAULT_DEALS, DEFAULT_GAMES, DEFAULT_TIMEOUT, read_terms
from crib_peg.question import Request, folder, read_discard, read_question
from crib_peg.tables.catalogue import EXPORTS
from crib_peg.tables.folders import Folder

if TYPE_CHECKING:
    import pandas as pd


def advise(
    hand: str,
    *,
    dead: str | None = None,
    cut: str | None = None,
    played: str | None = None,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    start_score: str | None = None,
    objective: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
    holds: str | None = None,
    effort: int | None = None,
    balanced: bool = False,
    seed: int | None = None,
    tables: Folder | None = None,
) -> Advice:
    """Rank my legal cards. The arguments are the command's flags, in the same notation."""
    return advise_request(locals())


def advise_request(request: Request) -> Advice:
    question = read_question(request)
    from crib_peg.adviser import answer

    return answer(question)


def discard(
    cards: str,
    *,
    dealer: bool | None = None,
    pone: bool | None = None,
    score: str | None = None,
    tables: Folder | None = None,
) -> DiscardAdvice:
    """Rank the ways to keep four of these six cards: by points, or with a score by wins."""
    question = read_discard(locals())
    from crib_peg.discarding import answer_discard

    return answer_discard(question)


def match(
    a: str,
    b: str,
    *,
    deals: int = DEFAULT_DEALS,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    log: Folder | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    tables: Folder | None = None,
    progress: Callable[[MatchResult], None] | None = None,
) -> MatchResult:
    """Play duplicate deals between two players, named as `crib-peg match` names them.

    The result is the same for any `workers`. More than one starts processes, so a script needs its
    `if __name__ == "__main__":` guard. With an `executor`, `workers` is how many it has.
    """
    terms = read_terms(locals())
    from crib_peg.matches.running import run_match

    return run_match(terms, executor, log, progress)


def match_games(
    a: str,
    b: str,
    *,
    games: int = DEFAULT_GAMES,
    start_score: str | None = None,
    effort: int = 0,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    tables: Folder | None = None,
    progress: Callable[[GamesResult], None] | None = None,
) -> GamesResult:
    """As `match`, but whole games, each played twice with the players changing places."""
    terms = read_terms(locals())
    from crib_peg.matches.running import run_games

    return run_games(terms, executor, progress)


def exact_match(a: str, b: str, *, tables: Folder | None = None) -> MatchResult:
    """The exact result between two styles in the solved game, and each one's exploitability."""
    terms = read_terms(locals(), exact=True)
    from crib_peg.matches.exact import evaluate

    return evaluate(terms)


def table(name: str = "holds", *, tables: Folder | None = None) -> "pd.DataFrame":
    """What `crib-peg tables export` writes: `holds`, `crib`, `pegging`, `strategy` or `wins`."""
    if name not in EXPORTS:
        raise unknown_name("table", name, EXPORTS)
    found = folder({"tables": tables})
    from crib_peg.exports import export

    return export(name, found)

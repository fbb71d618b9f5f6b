"""What a deal is judged by: the review's request, or else the settings of its game's hints."""

from dataclasses import replace
from typing import NamedTuple

from crib_peg.inference.styles import OPPONENTS, Opponent
from crib_peg.people.store import find_person
from crib_peg.requests.kinds import FOLLOW_MODE, ReviewRequest, SettingsRequest
from crib_peg.requests.questions import opponent_asked
from crib_peg.search.endgame.effort import DEFAULT_EFFORT


class Terms(NamedTuple):
    opponent: Opponent  # yours. Everyone else is taken to face an unknown one
    objective: str
    effort: int


def terms_for(request: ReviewRequest, settings: SettingsRequest | None) -> Terms:
    if settings is not None:
        if not _was_the_hints_opponent(settings):
            settings = replace(settings, opponent=None)
        request = request.with_defaults(settings)
    effort = DEFAULT_EFFORT if request.effort is None else request.effort
    return Terms(opponent_asked(request), request.objective or "win", effort)


def _was_the_hints_opponent(settings: SettingsRequest) -> bool:
    """Against the program, a person's name is the user's own. And a profile may have gone."""
    if settings.opponent is None or settings.opponent in OPPONENTS:
        return True
    return settings.mode == FOLLOW_MODE and find_person(settings.opponent) is not None

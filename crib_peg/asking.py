"""The one way from text to advice. The text is checked before numba is loaded."""

from crib_peg.advice import Advice
from crib_peg.flags import Request
from crib_peg.question import read_question


def advise_request(request: Request) -> Advice:
    question = read_question(request)
    from crib_peg.adviser import answer

    return answer(question)

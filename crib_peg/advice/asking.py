"""The one way from text to advice. The text is checked before numba is loaded."""

from crib_peg.advice.results import Advice
from crib_peg.requests.questions import read_question
from crib_peg.requests.values import Request


def advise_request(request: Request) -> Advice:
    question = read_question(request)
    from crib_peg.advice.play import answer

    return answer(question)

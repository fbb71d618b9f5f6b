"""Nothing that the server sends may give away a card that the user could not see at the table."""

import json
from typing import NamedTuple

import pytest

from crib_peg import InputError
from crib_peg.games.records import last_states, read_contents
from crib_peg.tables.catalogue import SHIPPED
from crib_peg.web.service import Service

SEED = 918_273_645
ADVICE = ("GET /api/games/{id}/quick-advice", "GET /api/games/{id}/advice")
SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


class Moment(NamedTuple):
    state: object  # the game's, which knows what the user does not
    sent: list  # every answer that the server gave then


@pytest.fixture
def service():
    made = Service(0, SHIPPED)
    yield made
    made.close()


def enter(service, name, text):
    try:
        return service.answer("POST /api/games/{id}", {"id": name, "text": text})
    except InputError as error:
        return {"error": str(error)}


def ask_everything(service, name):
    """The answers to all that can be asked without moving the game on."""
    seen = service.answer("GET /api/games/{id}", {"id": name})
    held = seen["view"]["held"]
    supposed = " ".join(held[:2]) if seen["view"]["stage"] == "keep" else "".join(held[:1])
    answers = [seen, *(service.answer(line, {"id": name}) for line in ADVICE)]
    for text in ("score", "help", "zzz", f"what if {supposed}", "why", "hint"):
        answers.append(enter(service, name, text))
    if len(held) == 3:  # once a deal, in the middle of the play, since a review is slow
        answers.append(service.answer("POST /api/review", {"game": name}))
    return answers


def play_a_game(service, records):
    """Its name, and each moment before its end."""
    seen = service.answer(
        "POST /api/games", {"mode": "play", "level": "club", "score": "100-100", "seed": SEED}
    )
    name, moments = seen["id"], []
    while not seen["view"]["winner"]:
        steps = read_contents((records / f"{name}.crib").read_text()).steps
        sent = [seen, service.answer("GET /api/games", {}), *ask_everything(service, name)]
        moments.append(Moment(steps[-1].state, sent))
        seen = service.answer(
            "POST /api/games/{id}", {"id": name, "text": ""}
        )  # takes the hint, or deals again
    return name, moments


def unseen_cards(state, final):
    """The program's cards and the cut, less those on the table. `final` ends the deal."""
    seen = {card for show in state.shows for card in show.cards}
    if state.position:
        seen |= {*state.position.shown, state.position.cut}
    return {*final.hidden, final.position.cut} - seen


def without_earlier_deals(value, deal, already_checked):
    """An earlier deal's lines may rightly name a card that has been dealt again.

    Each line of the log must have been checked during its own deal, so nothing can hide there.
    """
    if isinstance(value, list):
        return [without_earlier_deals(each, deal, already_checked) for each in value]
    if not isinstance(value, dict):
        return value
    is_log_line = "kind" in value and "text" in value
    if value.get("deal", deal) < deal:
        assert not is_log_line or value in already_checked
        return None
    if is_log_line:
        already_checked.append(value)
    repeats = ("csv", "sheet") if "decisions" in value else ()  # a review's, of every deal
    kept = {key: each for key, each in value.items() if key not in repeats}
    return {key: without_earlier_deals(each, deal, already_checked) for key, each in kept.items()}


def test_no_answer_names_a_hidden_card_or_the_seed(service, data):
    name, moments = play_a_game(service, data / "records")
    steps = read_contents((data / "records" / f"{name}.crib").read_text()).steps
    finals = {state.number: state for state in last_states(steps)}
    assert len(finals) > 1
    log_lines = []
    for state, sent in moments:
        assert str(SEED) not in json.dumps(sent)
        text = json.dumps(without_earlier_deals(sent, state.number, log_lines), ensure_ascii=False)
        text = text.replace(name, "").translate(SUIT_LETTERS)
        unseen = unseen_cards(state, finals[state.number])
        assert unseen or state.stage == "next"
        assert [str(card) for card in unseen if str(card) in text] == []


def test_the_answers_are_the_same_whatever_the_program_holds(service, data):
    """This would catch a leak in any spelling, and one through the advice's figures."""
    (data / "records").mkdir()
    answers = []
    for name, hidden in (("one", "Ad As 4d Jh 5c 9d"), ("two", "Ad 8c 8s Kh 2c Qd")):
        (data / "records" / f"{name}.crib").write_text(
            "crib-peg record 1.\nmode play.\nlevel club.\nseed 3.\ndeal 1 pone 0-0.\n"
            f"dealt 3h 4c 7d 9s Jc Ks.\nkeep 3h 4c 9s Jc.\nhidden {hidden}.\n"
            "cut 6h.\nme 3.\nthey Ad.\n"
        )
        answers.append(json.dumps(ask_everything(service, name)).replace(f'"{name}"', '""'))
    assert "They play Ad" in answers[0]
    assert answers[0] == answers[1]

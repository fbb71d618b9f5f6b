import inspect
import pickle

import pytest

import crib_peg
from crib_peg.advice.questions import AdviceRequest
from crib_peg.cli.commands import load_command
from crib_peg.requests.kinds import AnalysisRequest

FOR_BOTS = {"brief", "count", "legal", "held", "pile", "their_cards"}


def test_advice_has_the_same_keys_as_flags_keywords_and_json():
    parser = load_command("advise").parser("advise")
    flags = vars(parser.parse_args([])).keys() - {"json", "interactive"}
    keywords = inspect.signature(crib_peg.advise).parameters.keys()
    assert flags | FOR_BOTS == keywords == set(AdviceRequest.key_names())


@pytest.mark.parametrize("key", sorted(set(AdviceRequest.key_names()) - FOR_BOTS))
def test_a_bad_keyword_is_the_field_at_fault(key):
    with pytest.raises(crib_peg.InputError) as refusal:
        crib_peg.advise(**{"hand": "A4KK", key: {"no": "such value"}})
    assert refusal.value.field == key


def test_defaults_fill_in_only_what_was_not_given():
    defaults = AnalysisRequest.parse({"opponent": "club", "slip": "10%", "effort": 3})
    request = AdviceRequest.parse({"slip": 0, "effort": 0}).with_defaults(defaults)
    assert (request.opponent, request.slip, request.effort) == ("club", 0, 0)


def test_each_front_end_names_a_field_in_its_own_way_and_leaves_typed_text_alone():
    with pytest.raises(crib_peg.NotationError) as refusal:
        crib_peg.advise("A4KK", start_score="--hand `cut`")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert error.field == "start_score"
    for message, name in (
        (str(error), "`start_score`"),
        (error.with_flags(), "--start-score"),
        (error.in_words(), "the score before the cut"),
    ):
        assert message.startswith(f"cannot read '--hand `cut`' as {name}:")


def test_a_whole_number_may_be_sent_with_a_point():
    whole = {"effort": 0, "seed": 7, "hand": [4, 7, 7, 8], "cut": 5, "score": [60, 50]}
    sent = {"effort": 0.0, "seed": 7.0, "hand": [4.0, 7, 7, 8], "cut": 5.0, "score": [60.0, 50.0]}
    assert AdviceRequest.parse(sent) == AdviceRequest.parse(whole)
    for bad in ({"effort": 0.5}, {"cut": 5.5}, {"hand": [12.0, 7, 8]}, {"seed": "1.000"}):
        with pytest.raises(crib_peg.InputError):
            AdviceRequest.parse(bad)

import io
import json
import shutil
from datetime import datetime, timedelta

import pytest
from harness import DATA

import crib_peg
from crib_peg.judging.habits import HABITS, TOPICS
from crib_peg.study import drill as drilling, drill_progress as progress
from crib_peg.study.fresh_positions import fresh_position
from crib_peg.study.lessons import IDEAS

ERROR = "I was pone hand A45K play 5"


@pytest.fixture
def later(monkeypatch):
    """Moves the drills' clock on."""
    moment = [progress.now()]
    for module in (progress, drilling):
        monkeypatch.setattr(module, "now", lambda: moment[0])

    def move(**span):
        moment[0] += timedelta(**span)
        return moment[0]

    return move


def typed(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode()))))


@pytest.mark.parametrize("theme", [*TOPICS, *HABITS])
def test_a_fresh_position_has_one_clearly_best_choice(tables, theme):
    position = fresh_position(tables, theme, seed=1, number=0, effort=1)
    if "cards" in position:
        values = [hold.value for hold in crib_peg.discard(**position).holds]
    else:
        values = [play.value for play in crib_peg.advise(**position).plays]
    assert values[0] - values[1] >= (0.005 if "start_score" in position else 0.2)


@pytest.mark.parametrize("idea", IDEAS)
def test_a_fresh_position_on_an_idea_has_an_error_to_make(tables, idea):
    plays = crib_peg.advise(**fresh_position(tables, idea, seed=1, number=0, effort=1)).plays
    assert plays[0].value - plays[-1].value >= (0.2 if plays[0].win is None else 0.005)


def test_a_theme_is_about_its_habit_and_a_seed_repeats_it():
    drills = [crib_peg.drill(theme="Pairing the lead", seed=seed) for seed in (1, 1, 2)]
    first, same, other = (each.question() for each in drills)
    assert first == same != other
    lead = first.moves[0].card
    assert (len(first.moves), lead in first.held) == (1, True)
    answer = drills[0].answer(lead)
    assert (answer.right, answer.best != lead, bool(answer.grade)) == (False, True, True)


def test_my_errors_come_first_and_dearest_first(records):
    errors = [mark for mark in crib_peg.stats(records[0]).marks if mark.grade]
    errors.sort(key=lambda mark: -mark.weight)
    drill = crib_peg.drill(records[0], effort=0)
    for mark in errors:
        assert drill.question().text == f"From your game 1, deal {mark.deal}."
        assert drill.answer(mark.best).right
    assert (len(errors) > 1, drill.question().origin) == (True, "fresh")


def test_any_ungraded_card_is_right_and_an_error_changes_nothing(data):
    for card, right in (("A", True), ("4", True), ("5", False)):
        drill = crib_peg.drill(ERROR)
        drill.question()
        for bad in ("7", "", "A4", "five of swords"):
            with pytest.raises(crib_peg.InputError):
                drill.answer(bad)
        assert not (data / "drills.jsonl").exists()
        answer = drill.answer(card)
        assert (answer.right, answer.reason.startswith("The ")) == (right, True)
        with pytest.raises(crib_peg.InputError, match="no question"):
            drill.answer(card)
        (data / "drills.jsonl").unlink()


def test_a_discard_without_suits_is_taken_the_best_way():
    drill = crib_peg.drill("I was pone hand 2c 2h 4h 8h (Qh Kc)")
    drill.question()
    assert drill.answer("2 K").chosen == "2h 4h 8h Qh"


def test_a_missed_position_comes_back_at_longer_and_longer_gaps(later):
    drill = crib_peg.drill(theme="leads", seed=4)
    missed = drill.question()
    best = crib_peg.advise(**missed.position).best
    drill.answer(next(card for card in missed.held if card != best))
    assert drill.question().position != missed.position
    gaps = []
    later(minutes=2)
    for _ in range(4):
        drill = crib_peg.drill(theme="leads", seed=5)
        assert (drill.question().origin, drill.question().position) == ("missed", missed.position)
        gaps.append(datetime.fromisoformat(drill.answer(best).due) - later())
        assert drill.question().origin == "fresh"
        later(seconds=gaps[-1].total_seconds() + 1)
    assert gaps == sorted(set(gaps))
    assert gaps[-1] > timedelta(days=2)
    assert crib_peg.drill(theme="go").question().origin == "fresh"
    assert drill.progress_frame()[["answers", "misses"]].values.tolist() == [[5, 1]]


def test_a_fresh_position_that_was_right_is_not_asked_again():
    drill = crib_peg.drill(theme="go", seed=1)
    assert drill.answer(crib_peg.advise(**drill.question().position).best).due is None


def test_progress_survives_a_kill_at_any_byte(data, later):
    drill = crib_peg.drill(ERROR)
    drill.question()
    drill.answer("5")
    line = (data / "drills.jsonl").read_bytes()
    for length in range(len(line)):
        (data / "drills.jsonl").write_bytes(line + line[:length])
        saved = progress.DrillProgress()
        (practised,) = saved.practised.values()
        added = saved.add(progress.Answered(later(), practised.position, (), "4", True, True))
        is_whole = length == len(line) - 1
        assert (practised.answers, added.answers, added.misses) == (1, 2 + is_whole, 1 + is_whole)


def test_format_1_is_read_and_damage_is_named(data):
    shutil.copy(DATA / "format-1" / "drills.jsonl", data)
    with (data / "drills.jsonl").open("a") as file:
        file.write("nonsense\n")
    drill = crib_peg.drill()
    assert (drill.question().origin, drill.question().held) == ("missed", ("A", "4", "5", "K"))
    assert "line 3: damaged" in drill.notes[-1]
    (data / "drills.jsonl").write_text('{"version": 2}\n')
    with pytest.raises(crib_peg.RecordError, match="newer format"):
        crib_peg.drill()


@pytest.mark.parametrize("theme", ["go", "endgames", "dealer-discards", "keeping-for-points"])
def test_the_deal_can_be_played_out(theme):
    drill = crib_peg.drill(theme=theme, seed=2, effort=0)
    for _ in range(3):
        question = drill.question()
        with pytest.raises(crib_peg.InputError, match="answer the question first"):
            drill.play_out()
        cards = question.playable[:1] if question.kind == "play" else question.held[:2]
        drill.answer(" ".join(cards))
        play = drill.play_out()
        assert [move.card for move in play.moves[: len(question.moves)]] == [
            move.card for move in question.moves
        ]
        while not play.ending:
            play = drill.play_out(play.playable[0])
        played = [move for move in play.moves if move.card != "go"]
        assert len(played) == 8 or "pegged out" in play.ending
        assert play.pegged[0] == sum(move.points for move in played if move.player == "you")


def test_the_prompt_asks_explains_and_plays_out(command, monkeypatch, tmp_path):
    (tmp_path / "deals").write_text(ERROR)
    typed(monkeypatch, "9\n5\nplay\n4\nquit\n")
    status, out, _ = command("drill", tmp_path / "deals")
    said = " ".join(out.split())
    for words in (
        "What do you lead?",
        "you have no 9",
        "No: the 5 is a",
        "beats the 5",
        "you 4 (4",
        "0 of 1",
    ):
        assert words in said
    assert status == 0


def test_with_no_games_it_says_how_to_begin_and_goes_on(command, monkeypatch):
    typed(monkeypatch, "")
    out = " ".join(command("drill")[1].split())
    assert ("To begin, play one" in out, "A fresh position" in out) == (True, True)
    assert "did you mean leads" in command("drill", "--theme", "leds")[2]
    assert "unknown --lesson 'leds'" in command("drill", "--lesson", "leds")[2]


def test_a_program_can_take_the_drill(command, monkeypatch, tmp_path):
    (tmp_path / "deals").write_text(ERROR)
    typed(monkeypatch, "9\n4\n")
    out = command("drill", tmp_path / "deals", "--json", "--count", 1)[1]
    assert [next(iter(json.loads(line))) for line in out.splitlines()] == [
        "question",
        "error",
        "answer",
    ]


def test_a_program_can_skip_a_question(command, monkeypatch, tmp_path):
    (tmp_path / "deals").write_text(ERROR)
    typed(monkeypatch, "skip\n")
    out = command("drill", tmp_path / "deals", "--json")[1]
    origins = [json.loads(line)["question"]["origin"] for line in out.splitlines()]
    assert origins == ["error", "fresh"]


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_note_names_the_flag_that_mends_it(flags, command, monkeypatch, tmp_path):
    (tmp_path / "deals").write_text(f"{ERROR}\n\nhand A4KK\ndead 9Q\n")
    typed(monkeypatch, "quit\n")
    _, out, err = command("drill", tmp_path / "deals", *flags)
    assert "--seat" in out + err


def test_a_fresh_position_comes_back_in_a_drill_of_some_files(later):
    drill = crib_peg.drill("I was pone hand A45K play 4", theme="pairing-the-lead", seed=1)
    missed = drill.question()
    assert not drill.answer(missed.moves[0].card).right
    later(minutes=2)
    assert drill.question().position == missed.position


def test_a_skipped_question_is_neither_saved_nor_asked_again(command, monkeypatch, tmp_path):
    (tmp_path / "deals").write_text(ERROR)
    typed(monkeypatch, "skip\nquit\n")
    shown = command("drill", tmp_path / "deals", "--seed", 1)[1]
    assert (shown.count("From your game"), shown.count("A fresh position")) == (1, 1)
    assert crib_peg.drill(ERROR).progress_frame().empty


def test_a_theme_asks_my_own_misplays_from_my_records(records, data):
    (data / "records").mkdir(exist_ok=True)
    shutil.copy(records[0], data / "records")
    misplays = [mark for mark in crib_peg.stats(effort=0).marks if mark.is_misplay]
    own = [mark for mark in misplays if mark.topic == misplays[0].topic]
    drill = crib_peg.drill(theme=own[0].topic, effort=0)
    origins = [drill.skip().origin for _ in range(len(own) + 1)]
    assert origins == ["error"] * len(own) + ["fresh"]

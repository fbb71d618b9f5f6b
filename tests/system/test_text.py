import io
import os
import random

import pytest

from crib_peg import InputError
from crib_peg.system.text import LONGEST_LINE, decoded, numbered, read_file, read_lines

UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
# Short enough for a guess by statistics to go wrong.
WESTERN = ["?", "go", "K–5", "A—4—K—K", "José", "opponent O’Brien", "#\xa0c", '{"hand": "A4KK"}']
OTHER = ["2♠", "10♦", "hand A♠4♥K♦K♣ play K♦ 5♥", "opponent Łukasz", "opponent 李明", "# 😀"]


def lines_of(data):
    return list(read_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_short_texts_are_read_as_they_were_written(encoding, ending):
    for text in WESTERN + OTHER:
        data = (text + ending).encode(encoding)
        assert decoded(data) == text + ending
        assert lines_of(data) == [text]


def test_big_endian_utf_16_is_read_by_its_mark():
    assert decoded("\ufeff5♥".encode("utf-16-be")) == "5♥"


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\0", "\n" + "\0" * 4096])
def test_windows_text_is_read_even_with_the_zeros_of_a_power_cut(ending):
    for text in WESTERN:
        assert decoded((text + ending).encode("cp1252")) == text + ending


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("first_read", range(4, 20))
def test_a_pipe_s_first_read_may_stop_anywhere(encoding, first_read):
    data = "A4 ♠😀é♥\nK♦\n".encode(encoding)
    stream = io.BufferedReader(io.BytesIO(data), buffer_size=first_read)
    assert list(read_lines(stream)) == ["A4 ♠😀é♥", "K♦"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pipe that does not block")
@pytest.mark.parametrize("encoding", UNICODE)
def test_a_line_is_given_while_the_pipe_is_still_open(encoding):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # so that waiting for more would fail, and not hang
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        pipe.write("5♥\n".encode(encoding))
        lines = read_lines(stream)
        assert next(lines) == "5♥"
        lines.close()


def test_a_long_line_is_refused_before_it_is_all_read():
    source = io.BytesIO(b"5" * 10 * LONGEST_LINE + b"\nK\n")
    lines = read_lines(io.BufferedReader(source))
    assert next(lines) is None
    assert source.tell() < 5 * LONGEST_LINE
    assert list(lines) == ["K"]


def test_bytes_that_are_not_text_are_refused_by_name(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\x81\x8d")
    with pytest.raises(InputError, match="picture is a PNG picture, not plain text"):
        read_file(tmp_path / "picture")
    with pytest.raises(InputError, match="noise is not UTF-8"):
        decoded(random.Random(0).randbytes(500), "noise")


@pytest.mark.parametrize(
    "data",
    [
        "5♥".encode() + b"\x81",
        "pone A4KK play 5♥".encode("utf-16")[:-1],
        "pone A4KK play K".encode("utf-16-le"),
    ],
)
def test_text_in_no_usual_encoding_is_refused_and_not_guessed_at(data):
    with pytest.raises(InputError, match="it is not UTF-8, UTF-16 or Windows text"):
        decoded(data, "it")


def test_a_pipe_s_bad_byte_is_never_dropped():
    assert lines_of(b"45\x9638\nK\n") == ["45\ufffd38", "K"]


def test_a_million_returns_are_a_million_lines_unless_a_newline_ends_them():
    returns = "\r" * 10**6
    assert numbered(f"{returns}K") == [(10**6 + 1, "K")]
    assert numbered(f"{returns}\nK") == [(2, "K")]

"""An outside program as a player: it is sent `engine` requests, and answers each with a `best`."""

import json
import os
import queue
import signal
import subprocess
import threading
from contextlib import suppress
from typing import IO, Any

from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import DEALER, RANKS, Cards, spell
from crib_peg.cribbage.errors import CribPegError, InputError, quoted
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.scores import write_score
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.players.keeping import keep_for_points
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import ExternalSpec
from crib_peg.system.text import decoded_line
from crib_peg.system.workers import before_exit
from crib_peg.tables.library import Tables

_LONGEST_ANSWER = 1 << 20
_GRACE = 0.3  # seconds for a program to end by itself

_running: set["ExternalPlayer"] = set()


class ExternalError(CribPegError):
    """A program hung, died or played an illegal card."""


def request_for(position: Position, start: IntPair | None) -> dict[str, Any]:
    """`count` and `legal` spare a simple program the rules. `engine` passes over them."""
    request: dict[str, Any] = {}
    if start is not None:
        board = board_now(start, position)
        request["score"] = write_score(board, position.seat)
    return request | {
        "hand": spell(position.hand),
        "dead": spell(position.dead),
        "cut": str(position.cut),
        "dealer": position.seat == DEALER,
        "played": write_play(position.moves),
        "count": position.play.total,
        "legal": [RANKS[rank] for rank in position.playable_ranks],
    }


class ExternalPlayer(Player):
    """The program is asked only for cards. It is given the best hold for points."""

    def __init__(self, tables: Tables, spec: ExternalSpec) -> None:
        self._tables, self._name, self._timeout = tables, spec.name, spec.timeout
        try:
            self._process = subprocess.Popen(
                spec.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that its children can be stopped with it
                env={"PYTHONUNBUFFERED": "1", **os.environ},
            )
        except OSError as error:
            raise ExternalError(f"{self._name} could not be started: {error.strerror}") from None
        _running.add(self)
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = (self._process.stdin, self._process.stdout)
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        return keep_for_points(self._tables, dealt, briefing)

    def play(self, position: Position, briefing: Briefing) -> int:
        request = json.dumps(request_for(position, briefing.start))
        self._requests.put(request.encode() + b"\n")
        try:
            return _legal_rank(self._answer(), position)
        except ExternalError as error:
            raise ExternalError(f"{self._name} {error}\nin the position {request}") from None

    def close(self, grace: float = _GRACE) -> None:
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
        self._process.wait()
        _running.discard(self)

    def _converse(self, to_it: IO[bytes], from_it: IO[bytes]) -> None:
        """On a thread of its own, since a program may block either pipe. Silence is b""."""
        with suppress(OSError), from_it, to_it:
            while request := self._requests.get():
                to_it.write(request)
                to_it.flush()
                while (line := from_it.readline(_LONGEST_ANSWER)).isspace():
                    pass
                self._answers.put(line)
        self._answers.put(b"")

    def _answer(self) -> bytes:
        try:
            line = self._answers.get(timeout=self._timeout)
        except queue.Empty:
            hint = "does it flush its output? If it is only slow, give it a longer timeout"
            raise ExternalError(f"gave no answer in {self._timeout:g} s: {hint}") from None
        if not line:
            with suppress(subprocess.TimeoutExpired):
                raise ExternalError(f"died with exit status {self._process.wait(_GRACE)}")
            raise ExternalError("closed its output")
        return line


def stop_programs() -> None:
    for player in list(_running):
        player.close(grace=0)


before_exit.append(stop_programs)


def _legal_rank(line: bytes, position: Position) -> int:
    answer = decoded_line(line)
    try:
        best = json.loads(answer)["best"]
        (card,) = parse_cards(str(best), "best")
    except (ValueError, TypeError, KeyError, RecursionError, InputError):
        said = quoted(answer.strip())
        raise ExternalError(f'answered {said}, not an object like {{"best": "K"}}') from None
    if card.rank not in position.playable_ranks:
        raise ExternalError(
            f"played {card}, which is illegal: it could play {spell(position.playable)}"
        )
    return card.rank

"""Players that are not ours: Python objects, and outside programs.

Whatever one answers is checked by the rules before it is used.
"""

import json
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import DEALER, DISCARD_SIZE, HOLD_SIZE, RANKS, Card, Cards, spell
from crib_peg.cribbage.deck import matched
from crib_peg.cribbage.errors import CribPegError, Field, InputError, quoted
from crib_peg.cribbage.notation.plays import write_position
from crib_peg.cribbage.notation.tokens import write_score
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import GuestSpec, is_player
from crib_peg.requests import values

_LONGEST_ANSWER = 1 << 20  # bytes
_GRACE = 0.3  # seconds for a program to end by itself

Request = dict[str, Any]


class GuestError(CribPegError):
    """A program hung or died, or a guest made an illegal choice."""


def request_for(position: Position, start: IntPair | None) -> Request:
    """The keys from `count` on spare a simple program the rules. Advice passes over them."""
    score = {"score": write_score(board_now(start, position), position.seat)} if start else {}
    return score | {
        **write_position(position),
        "count": position.play.total,
        "legal": [RANKS[rank] for rank in position.playable_ranks],
        "held": [str(card) for card in position.held],
        "pile": [str(card) for card in position.pile],
        "their_cards": position.play.left[1 - position.seat],
    }


def discard_request_for(dealt: Cards, briefing: Briefing) -> Request:
    cards = [str(card) for card in sorted(dealt)]
    request = {"dealt": spell(sorted(dealt)), "cards": cards, "dealer": briefing.seat == DEALER}
    if briefing.start is not None:
        request["score"] = write_score(briefing.start, briefing.seat)
    return request


class Guest(Player):
    """A program or a function, which is given requests; or a `Player`, which its owner closes."""

    def __init__(self, spec: GuestSpec, keeper: Callable[[Cards, Briefing], Cards]) -> None:
        """Unless its spec says that it discards, `keeper` chooses its hold."""
        self._spec, self._keeper = spec, keeper
        self._bot: Any = _Program(spec) if spec.command else spec.bot

    def keep(self, dealt: Cards, briefing: Briefing) -> Cards:
        if not self._spec.discards:
            return self._keeper(dealt, briefing)
        request, bot = discard_request_for(dealt, briefing), self._bot
        with self._blamed(request):
            best = bot.keep(dealt, briefing) if is_player(bot) else _best(bot(request))
            try:
                return matched(dealt, _cards(best, HOLD_SIZE, "A4KK"))
            except InputError:
                raise GuestError(f"kept {quoted(best)}, which it was not dealt") from None

    def play(self, position: Position, briefing: Briefing) -> int:
        request, bot = request_for(position, briefing.start), self._bot
        with self._blamed(request):
            best = bot.play(position, briefing) if is_player(bot) else _best(bot(request))
            if is_player(bot) and best in range(len(RANKS)):
                best = Card(int(best))
            (card,) = _cards(best, 1, "K")
            if card.rank not in position.playable_ranks:
                legal = spell(position.playable)
                raise GuestError(f"played {card}, which is illegal: it could play {legal}")
        return card.rank

    def close(self) -> None:
        if self._spec.command:
            self._bot.close()

    @contextmanager
    def _blamed(self, request: Request) -> Iterator[None]:
        asked = json.dumps(request)  # a function may change it
        try:
            yield
        except GuestError as error:
            raise GuestError(f"{self._spec.name} {error}\nin the position {asked}") from None


class _Program:
    """It is sent `engine` requests, and answers each with a `best`."""

    def __init__(self, spec: GuestSpec) -> None:
        self._timeout = spec.timeout
        try:
            self._process = subprocess.Popen(
                spec.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that its children can be stopped with it
                env={"PYTHONUNBUFFERED": "1", **os.environ},
            )
        except OSError as error:
            raise GuestError(f"{spec.name} could not be started: {error.strerror}") from None
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = (self._process.stdin, self._process.stdout)
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def __call__(self, request: Request) -> dict[str, object]:
        self._requests.put(json.dumps(request).encode() + b"\n")
        answer = self._answer().decode("utf-8-sig", errors="replace")
        try:
            return {"best": json.loads(answer)["best"]}
        except (ValueError, TypeError, KeyError, RecursionError):
            said = quoted(answer.strip())
            raise GuestError(f'answered {said}, not an object like {{"best": "K"}}') from None

    def close(self) -> None:
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
        self._process.wait()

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
            raise GuestError(f"gave no answer in {self._timeout:g} s: {hint}") from None
        if not line:
            with suppress(subprocess.TimeoutExpired):
                raise GuestError(f"died with exit status {self._process.wait(_GRACE)}")
            raise GuestError("closed its output")
        return line


def _best(answer: object) -> Any:
    if isinstance(answer, Mapping):
        return answer.get("best")
    return getattr(answer, "best", answer)


def _cards(best: object, count: int, like: str) -> Cards:
    """From text, a list of texts or numbers, or `Card`s."""
    given = best if isinstance(best, (list, tuple)) and not isinstance(best, Card) else [best]
    try:
        written = [str(each) if isinstance(each, Card) else each for each in given]
        cards = values.cards(written, Field("hand" if count == HOLD_SIZE else "cut"))
    except InputError:
        cards = ()
    if count == HOLD_SIZE and len(cards) == DISCARD_SIZE:
        raise GuestError(f"answered {quoted(best)}: give the four cards to keep, not the discards")
    if len(cards) != count:
        raise GuestError(f'answered {quoted(best)}, not an object like {{"best": "{like}"}}')
    return cards

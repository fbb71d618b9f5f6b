"""A game drawn in a terminal: the board, the cards, and the advice in brief."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import partial

from rich.console import Console
from rich.text import Text

from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cli.terminal import asker, reported, show, showing_solves
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.errors import CribPegError
from crib_peg.cribbage.sentences import SUIT_SIGNS
from crib_peg.cribbage.words import counted
from crib_peg.games.entries import PROMPT_WORDS
from crib_peg.games.game import Game
from crib_peg.games.state import DEALT, KEEP, NEXT, OVER, PLAY
from crib_peg.games.views import GameView, Response
from crib_peg.inference.styles import OPPONENTS, UNKNOWN
from crib_peg.opponents.people import count_deals, find_person, known_names
from crib_peg.requests.kinds import FOLLOW_MODE
from crib_peg.sheets.advice import advice_sheet, at_a_glance, brief_sheet
from crib_peg.sheets.parts import FOLDED, OPEN, notes
from crib_peg.system.environment import quote_argument

_COLOURS = ("cyan", "magenta")
_GROUP = 5  # holes
_MARGIN = len("They 121 ")


class GameScreen:
    def __init__(self, game: Game, screen: Console) -> None:
        self._game, self._screen = game, screen
        self._plain = screen.options.ascii_only or screen.options.legacy_windows
        self._following = game.view().mode == FOLLOW_MODE
        self._drawn: tuple[object, ...] = ()
        if screen.is_terminal:
            game.while_waiting(lambda quick: show(at_a_glance(quick), screen=screen))

    def run(self) -> None:
        """Take entries until the user leaves."""
        try:
            with showing_solves(), suppress(EOFError):
                ask = asker(self._screen, PROMPT_WORDS)
                with reported(self._screen):
                    self.greet()
                while True:
                    if sys.stdin.isatty():  # a pipe takes no time to think
                        self._game.solve_ahead()
                    prompt = self.prompt()
                    with reported(self._screen):
                        response = self._game.enter(ask(prompt))
                        if response.quit:
                            return
                        self.show(response)
        finally:
            self._part()

    def _part(self) -> None:
        game, say = self._game, partial(self._screen.print, soft_wrap=True)
        game.close()  # which first makes sure that the record is whole
        view = game.view()
        if game.path is not None:
            path = quote_argument(str(game.path))
            if view.winner is None:
                say(f"Saved. To go on: crib-peg {view.mode} --resume {path}")
            say(f"To review it: crib-peg review {path}")
        if game.seed is not None and view.winner:
            say(f"For the same deals again: crib-peg play --seed {game.seed}")

    def greet(self) -> None:
        view = self._game.view()
        title = "Following a game" if self._following else f"You v {view.level or view.opponent}"
        self._screen.print(Text.assemble((f"{title}.", "bold"), " Type help for the commands."))
        if view.opponent not in OPPONENTS:
            person = find_person(view.opponent)
            deals = count_deals(person.entries) if person else 0
            seen = f"{counted(deals, 'deal')} seen" if deals else "a new profile"
            self._screen.print(f"Learning how {view.opponent} plays: {seen}.")
            near = [] if person else get_close_matches(view.opponent, [*OPPONENTS, *known_names()])
            if near:
                mend = f"If you meant {near[0]}, quit now and start again."
                self._screen.print(mend, style="yellow")
        elif self._following and view.opponent != UNKNOWN:
            self._screen.print(f"Advice is against the style {view.opponent}; nobody is learnt.")
        show(notes(self._game.notes), screen=self._screen)
        if not view.scored:
            self._screen.print("Advice is for points until you give the board, as in: score 45-38")
        this_deal = tuple(line.text for line in view.log if line.deal == view.deal)
        self.show(Response(this_deal, accepted=True))
        if warning := view.warning:
            answers = ", ".join(filter(None, (warning.confirm, warning.replay, warning.dead)))
            waiting = f"Waiting on {' '.join(warning.cards)}: type {answers} or {warning.cancel}."
            self.show(Response((warning.text, waiting), warning=warning.kind))

    def prompt(self) -> str:
        view, advice = self._game.view(), None
        with suppress(CribPegError):  # it has been reported, and must not stand in the way of undo
            advice = self._running_advice(view)
        if advice is None:
            return view.prompt
        taken = advice.discard if isinstance(advice, DiscardAdvice) else advice.best
        return f"{view.prompt} [{taken}]" if taken else view.prompt

    def show(self, response: Response) -> None:
        if response.advice and not response.supposing:
            self._advice(response.advice, detailed=response.detailed)
        if response.supposing:
            self._screen.print("Just supposing:", style="bold")
        for line in response.lines:
            self._screen.print(line, style="yellow" if response.warning else "")
        if response.advice and response.supposing:
            self._advice(response.advice, detailed=False)
        if response.accepted:
            self._position(self._game.view())

    def _position(self, view: GameView) -> None:
        is_dealt_for_me = view.stage == KEEP and not self._following
        between = view.stage in (NEXT, DEALT, OVER) or is_dealt_for_me
        if view.deal and view.scored and view.score != self._drawn and (between or not self._drawn):
            self._drawn = view.score
            for row in _board(view, self._screen.width, plain=self._plain):
                self._screen.print(row)
        if view.stage == PLAY or is_dealt_for_me:
            self._screen.print(self._status(view))
        if advice := self._running_advice(view):
            if isinstance(advice, Advice) and advice.opponent.moved and _they_moved_last(view):
                self._screen.print(advice.opponent.moved, style="dim")
            self._advice(advice, detailed=False)

    def _running_advice(self, view: GameView) -> Advice | DiscardAdvice | None:
        """Only `follow` gives it unasked. Before their lead, it waits for no solve."""
        if not self._following:
            return None
        return self._game.advice(quick=view.stage == PLAY and not (view.my_turn or view.moves))

    def _advice(self, advice: Advice | DiscardAdvice, *, detailed: bool) -> None:
        sheet = advice_sheet(advice) if detailed else brief_sheet(advice)
        show(sheet, FOLDED if detailed else OPEN, self._screen)

    def _status(self, view: GameView) -> Text:
        you = "You" if view.scored else "From here: you"
        parts = [Text(f"{you} {view.score[0]}, they {view.score[1]}")]
        if view.cut:
            parts.append(Text.assemble("cut ", self._cards([view.cut])))
        if view.pile:
            parts.append(Text.assemble(self._cards(view.pile), f" = {view.count}"))
        if view.held:
            parts.append(Text.assemble("you hold ", self._cards(view.held)))
        return Text(" | ").join(parts)

    def _cards(self, cards: Sequence[str]) -> Text:
        drawn, signs = [], {} if self._plain else SUIT_SIGNS
        for card in cards:
            style = "bold red" if card[1:] in ("d", "h") else "bold"
            drawn.append(Text(card[0] + signs.get(card[1:], card[1:]), style))
        return Text(" ").join(drawn)


def _they_moved_last(view: GameView) -> bool:
    """My own gos aside, which are said for me."""
    moves = [move for move in view.moves if move.player == "they" or move.card != "go"]
    return bool(moves) and moves[-1].player == "they"


def _board(view: GameView, width: int, *, plain: bool) -> Iterator[Text]:
    """Streets of holes in fives, with each player's front and back peg."""
    hole, back, front = ".oO" if plain else "·○●"
    street = next((n for n in (60, 30) if _MARGIN + n + n // _GROUP - 1 <= width), 0)
    yield Text()
    for first in range(1, GAME, street or GAME):
        for player, name in enumerate(("You ", "They")):
            score, behind = view.score[player], view.behind[player]
            here = first <= max(1, min(score, GAME - 1)) < first + (street or GAME)
            row = Text(f"{name} {score if here else '':>3} ", _COLOURS[player])
            for place in range(first, first + street):
                if place == min(score, GAME - 1):
                    row.append(front, "bold")
                elif place == behind:
                    row.append(back, "bold")
                else:
                    row.append(hole, "dim")
                if place % _GROUP == 0:
                    row.append(" ")
            row.rstrip()
            yield row
        yield Text()

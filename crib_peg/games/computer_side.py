"""The other side of the table in `play`: it deals, plays, and checks the user's own counts."""

from collections.abc import Callable
from contextlib import suppress

from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.deck import matched, without
from crib_peg.cribbage.errors import IllegalError
from crib_peg.cribbage.notation.tokens import parse_points
from crib_peg.cribbage.position import Position
from crib_peg.games.events import THEM, Event, muggins_event
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, DEALT, PLAY, SHOW, GameState
from crib_peg.inference.styles import Opponent
from crib_peg.players.built_in import ComputerPlayer, make_player
from crib_peg.players.protocol import Briefing, Player
from crib_peg.players.specs import LEVELS, Level, read_player
from crib_peg.requests.kinds import MatchRequest
from crib_peg.search.simulate.deals import as_cards, shuffle
from crib_peg.tables.library import Tables


class ComputerSide:
    """The cards depend on the seed alone. The player is shown only what it could see."""

    def __init__(
        self, tables: Tables, settings: GameSettings, user: Callable[[], Opponent]
    ) -> None:
        """`user` gives its model of the user, as in `ComputerPlayer`."""
        self._seed, style = settings.seed or 0, settings.opponent
        if settings.against is None:
            level = LEVELS[settings.level] if settings.level else Level(style, style=style)
            self.player: Player = ComputerPlayer(tables, level, self._seed, settings.effort, user)
        else:
            terms = MatchRequest(discards=bool(settings.discards), effort=settings.effort)
            self.player = make_player(tables, read_player(settings.against, terms, games=True))

    def first_seat(self) -> int:
        """The user's seat, as if they had cut for the deal."""
        return int(shuffle(self._seed, 0, 1).cut[0]) % 2

    def next_event(self, state: GameState) -> Event | None:
        """None when it is the user's turn, or the deal is over."""
        deals, seat = shuffle(self._seed, state.number, 1), 1 - state.seat
        briefing = Briefing(seat, state.number, state.start, deals.dice[0, seat])
        if state.stage == DEALT:
            return Event("dealt", as_cards(deals.dealt[0, state.seat]))
        if state.stage == CUT and not state.hidden:
            dealt = as_cards(deals.dealt[0, seat])
            kept = self.player.keep(dealt, briefing)
            return Event("hidden", kept + without(dealt, kept))
        if state.stage == CUT:
            return Event("cut", as_cards(deals.cut))
        if state.stage == PLAY and not state.my_position.my_turn:
            position = _its_position(state)
            if not position.playable:
                return Event("they")
            rank = self.player.play(position, briefing)
            return Event("they", matched(position.held, [Card(rank)]))
        if state.stage == SHOW:
            return Event("show", state.showing)
        return None


def _its_position(state: GameState) -> Position:
    *_, position = state.known(secrets=True).views(1 - state.seat)
    return position


def rule_on(state: GameState, event: Event, text: str, *, muggins: bool) -> tuple[str, list[Event]]:
    """Check the points that the user claims for a card or a show. The go need not be claimed.

    Return what to say, and the event with any muggins on it.
    """
    claimed, after, events = parse_points(text), state.after(event), [event]
    due = sum(call.points for call in after.told[0].calls if call.kind not in ("go", "last_card"))
    if claimed == due or (event.kind == "me" and claimed == _with_any_go(after)):
        return "Right." if claimed or event.kind == "show" else "", events
    if claimed > due:
        return f"No: it is {due}, not {claimed}.", events
    if muggins:
        taken = muggins_event(due - claimed, THEM)
        with suppress(IllegalError):  # the game is won even without them
            after.after(taken)
            events.append(taken)
    return f"You missed {due - claimed}: it is {due}, not {claimed}.", events


def _with_any_go(state: GameState) -> int:
    """All that the card which I have just played pegs, once the program has said any go."""
    if state.stage == PLAY and not state.my_position.my_turn and not _its_position(state).playable:
        state = state.after(Event("they"))
    return next(move.points for move in reversed(state.my_position.moves) if move.card)

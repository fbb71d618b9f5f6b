"""The chance to win as a table that both players could work out, for the solver's walk."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import HOLD_SIZE, JACK
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.shows import COUNTS_TO, EXTRAS
from crib_peg.search.endings import NO_LIMIT
from crib_peg.search.leaves import SIDE, Finish
from crib_peg.search.objectives import POINT
from crib_peg.tables.holds import CAN_FLUSH, HOLD_COUNTS, Chances
from crib_peg.tables.kernels.jit import step
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, Floats, Ints


class Payoffs(NamedTuple):
    """For one seat. Holds that show alike are of one *kind*."""

    needs: IntPair  # this seat's and the other's, from the board after heels
    wins: Chances  # [its pegs * SIDE + the other's, the other's kind, this seat's kind]
    kinds: NDArray[np.int16]  # [three or four cards played as a rank set, the last card]


# No table, so a pass plays for its stakes.
FOR_POINTS = Payoffs(
    (NO_LIMIT, NO_LIMIT), np.zeros((0, 0, 0), np.float32), np.zeros((0, 0), np.int16)
)


def make_payoffs(
    finish: Finish, counts: Ints, weights: Floats, extras: list[Floats]
) -> tuple[Payoffs, Payoffs]:
    """Each seat's payoffs.

    `finish` is pone's, `counts` is each hold's show without suits, `weights` is [seat, hold], and
    `extras` is each seat's `extra_chances`.
    """
    traits = np.stack([counts, HOLD_COUNTS[:, JACK] > 0, CAN_FLUSH], axis=1)
    kind = np.unique(traits, axis=0, return_inverse=True)[1].ravel()
    # [seat, kind, points]: the chance of each show
    distributions = np.zeros((2, kind.max() + 1, COUNTS_TO))
    shows = (counts[:, None] + EXTRAS).clip(max=COUNTS_TO - 1)
    for distribution, weight, chances in zip(distributions, weights, extras, strict=True):
        np.add.at(distribution, (kind[:, None], shows), weight[:, None] * chances)
    distributions /= distributions.sum(axis=2, keepdims=True).clip(min=1e-300)
    sides = [min(need + 1, SIDE) for need in finish.needs]  # pegs past 121 do not count
    pone, dealer, pone_show, dealer_show = np.ogrid[: sides[0], : sides[1], :COUNTS_TO, :COUNTS_TO]
    by_show = finish.results((pone, dealer), (pone_show, dealer_show))[..., 0]
    pone_wins = distributions[0] @ by_show @ distributions[1].T + POINT * (pone - dealer)
    kinds = np.zeros((FIRST[-1], N_RANKS), np.int16)
    three = slice(FIRST[HOLD_SIZE - 1], FIRST[HOLD_SIZE])
    kinds[three] = kind[SETS["plus"][three] - FIRST[HOLD_SIZE]]
    kinds[FIRST[HOLD_SIZE] :] = kind[:, None]
    return (
        Payoffs(finish.needs, _by_cell(pone_wins.transpose(0, 1, 3, 2)), kinds),
        Payoffs(finish.needs[::-1], _by_cell(1 - pone_wins.transpose(1, 0, 2, 3)), kinds),
    )


def _by_cell(wins: Floats) -> Chances:
    """Merge the two axes of pegs into one, as `Payoffs.wins` has them."""
    padded = np.zeros((len(wins), SIDE, *wins.shape[2:]), np.float32)
    padded[:, : wins.shape[1]] = wins
    return padded.reshape(-1, *wins.shape[2:])


@step
def win_chance(payoffs: Payoffs, pegs: IntPair, kind: int, other_kind: int) -> float:
    """This seat's chance once the play is over, with its own pegs first."""
    caps = (min(payoffs.needs[0], SIDE - 1), min(payoffs.needs[1], SIDE - 1))
    cell = min(pegs[0], caps[0]) * SIDE + min(pegs[1], caps[1])
    chance: float = payoffs.wins[np.uint64(cell), np.uint64(other_kind), np.uint64(kind)]
    return chance

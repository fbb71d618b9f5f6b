"""What learning a player is worth.

exploit   as the command does; against a style, also the exact best response on the same deals
predict   how well a profile foretells held-out cards, with the learnt style and without it
"""

import argparse
from functools import reduce
from statistics import mean

import numpy as np

from crib_peg.bots.exploits import play_afresh, watch
from crib_peg.bots.settings import rating_settings
from crib_peg.inference.belief import infer
from crib_peg.inference.styles import LEARNT, STYLES, Opponent
from crib_peg.opponents.learning import Evidence, weigh_deal
from crib_peg.players.referee import play_deal, seated
from crib_peg.players.specs import read_player
from crib_peg.requests.kinds import RateRequest
from crib_peg.search.simulate.deals import keep_best, shuffle
from crib_peg.system.intervals import Mean
from crib_peg.system.progress import no_progress
from crib_peg.system.workers import cores, shared_out
from crib_peg.tables.library import open_tables

SIZES = (20, 100, 1000)  # deals learnt from
HELD_OUT = 400


def within(sample):
    found = Mean.of(list(sample))
    return f"{found.value:+.3f} +/- {found.margin:.3f}"


def exploit(options):
    for player in options.players:
        request = RateRequest(a=player, deals=options.deals, seed=options.seed, workers=cores())
        settings = rating_settings(request)
        watched, _ = watch(settings, no_progress)
        evidence = reduce(Evidence.plus, (deal.evidence for deal in watched))
        models = [evidence.opponent(LEARNT), Opponent.named()]
        if player in ("greedy", "club"):
            models.append(Opponent.named(player, slip=0.0, holds="best"))
        nets, _ = play_afresh(settings, models, no_progress)
        net, usual, *best = np.transpose(nets)
        line = f"{player}: net {within(net)}, usual {within(usual)}, gain {within(net - usual)}"
        short = f", short of the best response by {within(best[0] - net)}" if best else ""
        print(line + short, flush=True)


def foretold(task):
    """For each size: the log likelihood of a held-out deal with the learnt style, less without."""
    player, seed = task
    tables, deals = open_tables(), shuffle(seed, 0, max(SIZES) + HELD_OUT)
    kept, views = keep_best(deals, tables.crib), []
    with seated(tables, [read_player("solved"), read_player(player)]) as pair:
        for index in range(len(deals.cut)):
            seat = index % 2
            views.append(play_deal(pair[:: 1 - 2 * seat], deals, index, kept=kept).views[seat])

    def log_chance(opponent):
        updates = (infer(tables, view, opponent).updates for view in views[-HELD_OUT:])
        return mean(sum(np.log(update.chance) for update in each) for each in updates)

    seen, gains = Evidence(), []
    for view in views[: max(SIZES)]:
        seen = seen.plus(weigh_deal(tables, view))
        if seen.deals in SIZES:
            both = seen.opponent("them"), seen._replace(plays=()).opponent("them")
            gains.append(0.0 if both[0] == both[1] else log_chance(both[0]) - log_chance(both[1]))
    return gains


def predict(options):
    for player in options.players:
        tasks = [(player, options.seed + person) for person in range(options.people)]
        gains = np.mean(list(shared_out(foretold, tasks, cores())), axis=0)
        by_size = (f"{size} deals {gain:+.4f}" for size, gain in zip(SIZES, gains, strict=True))
        print(f"{player}: {', '.join(by_size)}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parts = {part.__name__: part for part in (exploit, predict)}
    parser.add_argument("part", choices=parts)
    parser.add_argument("players", nargs="*", default=STYLES, help="as a match takes them")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--people", type=int, default=4, help="of each kind, for predict")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()

"""A player for `crib-peg match`: it keeps its highest cards, and plays the highest that fits."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    is_discard = "dealt" in request  # only with --discards
    best = request["cards"][2:] if is_discard else request["legal"][-1]
    print(json.dumps({"best": best}), flush=True)

"""A player for `crib-peg match`: it plays its highest card that fits."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    best = max(request["legal"], key="A23456789TJQK".index)
    print(json.dumps({"best": best}), flush=True)

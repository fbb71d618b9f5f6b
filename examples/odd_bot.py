"""A bot with a habit that no style has: it likes an odd count, and then its lowest card."""

import json
import sys

RANKS = "A23456789TJQK"


def liking(card, count):
    made = count + min(RANKS.index(card) + 1, 10)
    return made in (15, 31), made % 2, -RANKS.index(card)


for line in sys.stdin:
    request = json.loads(line)
    best = max(request["legal"], key=lambda card: liking(card, request["count"]))
    print(json.dumps({"best": best}), flush=True)

"""This checkout's times as a share of another's, such as the last release's, taken turn about."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).parents[1]
HANDS = ("A49K", "2378", "56JQ", "3TJK", "A269", "4588")
# Reads a function's name and keywords, and answers with the seconds that the call took.
WORKER = """import json, sys, time, crib_peg
for line in sys.stdin:
    name, keywords = json.loads(line)
    began = time.perf_counter()
    getattr(crib_peg, name)(**keywords)
    print(time.perf_counter() - began, flush=True)
"""


def calls(number):
    """Each has a score of its own, so that nothing worked out for another is reused."""
    hand = HANDS[number % len(HANDS)]
    lead = {"hand": hand, "dead": "7K", "cut": "Q", "pone": True}
    score = f"{110 + number % 7}-{110 + number // 2 % 7}"
    yield "a lead", "advise", lead
    yield "a lead for the win", "advise", lead | {"score": f"{40 + number}-50"}
    yield "a discard", "discard", {"cards": f"{hand}7K", "score": f"{80 + number}-112*"}
    for cards, played in enumerate(("", f"{hand[0]} 3", f"{hand[0]} 3 {hand[1]} 2")):
        asked = lead | {"played": played, "start_score": score, "cut": "689"[cards]}
        yield f"a re-solve after {2 * cards} cards", "advise", asked


def in_checkout(folder):
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}, "text": True}


def timed(worker, function, keywords):
    print(json.dumps([function, keywords]), file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def command_seconds(folder):
    example = [sys.executable, "-m", "crib_peg", "--hand", "A4KK", "--dead", "9Q", "--cut", "5"]
    began = time.perf_counter()
    subprocess.run(example, capture_output=True, check=True, **in_checkout(folder))
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout")
    parser.add_argument("--rounds", type=int, default=12)
    options = parser.parse_args()
    folders, pipes = (HERE, options.other), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    workers = [
        subprocess.Popen([sys.executable, "-c", WORKER], **pipes, **in_checkout(folder))
        for folder in folders
    ]
    times = {}
    for number in range(options.rounds + 1):
        for title, function, keywords in calls(number):
            times.setdefault(title, []).append([timed(w, function, keywords) for w in workers])
        times.setdefault("the whole command", []).append(list(map(command_seconds, folders)))
    for worker in workers:
        worker.communicate()
    for title, pairs in times.items():
        ours, theirs = (median(each) for each in zip(*pairs[1:], strict=True))  # the first compiles
        print(f"{title}: {1e3 * ours:,.0f} ms against {1e3 * theirs:,.0f}, or {ours / theirs:.2f}")


if __name__ == "__main__":
    main()

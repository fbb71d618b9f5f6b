"""Time from a tap to the advice in Chromium, and then many clients at once on loopback."""

import argparse
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import httpx
import numpy as np
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

from harness import serving

import crib_peg

# From the click until the frame after the advice has changed.
TAP = """async (selector) => {
  const changed = new Promise((done) =>
    new MutationObserver(done).observe(document.querySelector(".tip"), { childList: true }));
  const start = performance.now();
  document.querySelector(selector).click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def spread(times):
    median, high, most = np.percentile(times, (50, 95, 100))
    return f"median {median:.0f} ms, 95% within {high:.0f} ms, slowest {most:.0f} ms"


def taps(link):
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for hand in ("A49K", "2378", "56JQ", "3TJK", "A269", "4588", "679T", "23QK"):
            for seat in ("", "dealer"):
                page.goto("about:blank")
                page.goto(f"{link}#/analyse?hand={hand}&dead=7K&cut=Q&seat={seat}&score=60-60")
                page.wait_for_selector(".pick")
                times += [page.evaluate(TAP, ".pick") for _ in range(3)]
                times += [page.evaluate(TAP, "[aria-label='Step back']") for _ in range(3)]
    print(f"{len(times)} taps, for the win: {spread(times)}")


def client(link, number, seconds):
    """Plays games at random, with hints. Returns (re-solved, ms) by request, and its games."""
    dice, times, games = random.Random(number), [], []
    with httpx.Client(base_url=link, timeout=120, trust_env=False) as http:

        def ask(path, body=None):
            began = time.perf_counter()
            response = http.post(path, json=body) if body else http.get(path)
            answer = response.raise_for_status().json()
            resolved = bool((answer.get("advice") or {}).get("resolved"))
            times.append((resolved, 1e3 * (time.perf_counter() - began)))
            return answer

        end, seen = time.monotonic() + seconds, None
        while time.monotonic() < end:
            if seen is None or seen["view"]["winner"]:
                seed, entries = dice.randrange(10**6), []
                seen = ask("/api/games", {"mode": "play", "level": "club", "seed": seed})
                games.append([seed, entries, None])
            view, path = seen["view"], f"/api/games/{seen['id']}"
            cards = (
                dice.sample(view["held"], 2) if view["stage"] == "keep" else view["playable"][:1]
            )
            if dice.random() < 0.3:
                ask(f"{path}/advice")
            entries.append(" ".join(cards))
            seen = ask(path, {"text": entries[-1], "version": seen["version"]})
            games[-1][2] = seen["view"]
    return times, games


def crowd(link, clients, seconds):
    with ThreadPoolExecutor(clients) as pool:
        results = list(pool.map(lambda number: client(link, number, seconds), range(clients)))
    games, mixed = [game for _, played in results for game in played], 0
    for seed, entries, view in games:
        alone = crib_peg.play("club", seed=seed, save=False)
        for entry in entries:
            alone.enter(entry)
        mixed += alone.view().to_dict() != view
    times = [each for timed, _ in results for each in timed]
    print(f"{clients} clients for {seconds} s: {len(times):,} requests, no error")
    for name, kind in (("re-solved", True), ("other", False)):
        if these := [took for resolved, took in times if resolved == kind]:
            print(f"{len(these):,} {name} answers: {spread(these)}")
    print(f"{mixed} of {len(games)} games differ from the same entries played alone")


def beside_a_solve(link):
    """One client's hints, discards and cards against the expert, while another re-solves."""
    times, done = defaultdict(list), threading.Event()
    with (
        httpx.Client(base_url=link, timeout=120, trust_env=False) as http,
        ThreadPoolExecutor() as pool,
    ):

        def solve():
            for mine, theirs in product(range(112, 119), repeat=2):
                slow = {"hand": "A49K", "cut": "3", "score": f"{mine}-{theirs}", "played": "K 8 4"}
                if not done.is_set():
                    http.post("/api/advice", json=slow).raise_for_status()

        def timed(title, response):
            times[title].append(1e3 * response.raise_for_status().elapsed.total_seconds())
            return response.json()

        solving = pool.submit(solve)
        for seed in range(15):
            terms = {"mode": "play", "seed": seed, "score": "60-60"}
            path = f"/api/games/{http.post('/api/games', json=terms).json()['id']}"
            hold = timed("discard hints", http.get(f"{path}/quick-advice"))["advice"]["best"]
            timed("discards", http.post(path, json={"text": f"keep {hold}"}))
            timed("card hints", http.get(f"{path}/quick-advice"))
        assert not solving.done()
        done.set()
    for title, each in times.items():
        print(f"{len(each)} {title} during re-solves: {spread(each)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, serving(data, "--effort", "4") as served:
        taps(served)
        beside_a_solve(served)
        crowd(served, options.clients, options.seconds)

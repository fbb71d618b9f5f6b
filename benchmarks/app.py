"""The app in Chromium, beside the native engine on one core: values, times, size and memory."""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
os.environ["LOKY_MAX_CPU_COUNT"] = "1"

from deals import random_deal
from harness import StaticHost

import crib_peg
from crib_peg.cribbage.cards import spell
from crib_peg.cribbage.notation.plays import write_play

LEAD = "#/analyse?hand=A4KK&dead=9Q&cut=5"
ASK = """async ([path, body]) => {
  const { api } = await import("./static/lib/api.js");
  const began = performance.now();
  return [await api(path, body), (performance.now() - began) / 1000];
}"""
ENDGAMES = [("117-117", "5"), ("113-113", "8"), ("119-116", "Q"), ("108-115", "2")]


def positions(count):
    """A third have no score, a third are mid-game and the rest are endgames."""
    dice = random.Random(2026)
    for number in range(count):
        view = dice.choice([each.mover for each in random_deal(number)[:-1]])
        asked = {"dealer": bool(view.seat)}
        part, cut = 3 * number // count, str(view.cut)
        if part == 1:
            asked["start_score"] = f"{dice.randrange(100)}-{dice.randrange(100)}"
        elif part == 2:
            score, cut = ENDGAMES[3 * len(ENDGAMES) * number // count % len(ENDGAMES)]
            asked["start_score"] = "-".join(score.split("-")[:: -1 if view.seat else 1])
        if number % 10 == 0:
            yield "discard", asked | {"cards": spell(view.hand + view.dead)}
        else:
            cards = {"hand": spell(view.hand), "dead": spell(view.dead), "cut": cut}
            yield "advice", asked | cards | {"played": write_play(view.moves)}


def natively(route, asked):
    began = time.perf_counter()
    answer = (crib_peg.discard if route == "discard" else crib_peg.advise)(**asked)
    return answer.to_dict(), time.perf_counter() - began


def values(answer):
    choices = answer.get("plays") or answer.get("holds") or answer["replies"]
    return {each.get("keep") or each["card"]: each["value"] for each in choices}


def compare(page, count):
    gaps = []
    for route, asked in positions(count):
        with suppress(crib_peg.IllegalError):  # the game is won, or the cut is a fifth of its rank
            ours = values(natively(route, asked)[0])
            apps = values(page.evaluate(ASK, [route, asked])[0])
            gaps.append(max((abs(ours[key] - apps[key]) for key in ours), default=0))
    over = sum(gap > 1e-5 for gap in gaps)
    print(f"{len(gaps)} positions: the largest gap is {max(gaps):.1e}, and {over} are over 1e-5")


def timings(page, scores):
    leads = [{"hand": "A49K", "dead": "7K", "cut": cut} for cut in "23568TJQ" * 2]
    endgames = [leads[0] | {"start_score": score} for score in scores]
    for title, requests in (("a lead", leads), ("a solved endgame", endgames)):
        pairs = [(page.evaluate(ASK, ["advice", r])[1], natively("advice", r)[1]) for r in requests]
        yield title, *(median(each) for each in zip(*pairs, strict=True))


def renderers():
    children = psutil.Process().children(recursive=True)
    return [each for each in children if "--type=renderer" in " ".join(each.cmdline())]


@contextmanager
def slowed():
    """To a quarter. Chromium's own throttle leaves workers at full speed."""
    done, processes = threading.Event(), renderers()

    def throttle():
        while not done.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.006), (signal.SIGCONT, 0.002)):
                for process in processes:
                    with suppress(psutil.Error):
                        process.send_signal(sign)
                time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def seconds_to_advice(page, load):
    began = time.perf_counter()
    load()
    page.locator(".keypad").wait_for()
    keypad = time.perf_counter() - began
    page.locator(".verdict", has_text="Lead the").wait_for(timeout=120_000)
    return f"the keypad in {keypad:.1f} s, and advice in {time.perf_counter() - began:.1f} s"


@contextmanager
def watching_memory():
    """Gives the tab's peaks in MB: of its own pages, and with those of the browser's code."""
    done, peaks = threading.Event(), [0.0, 0.0]

    def watch(processes):
        while not done.wait(0.1):
            for memory in (each.memory_info() for each in processes if each.is_running()):
                peaks[0] = max(peaks[0], (memory.rss - memory.shared) / 1e6)
                peaks[1] = max(peaks[1], memory.rss / 1e6)

    thread = threading.Thread(target=watch, args=(renderers(),))
    thread.start()
    yield peaks
    done.set()
    thread.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="as crib-peg app wrote it")
    parser.add_argument("--positions", type=int, default=320)
    parser.add_argument("--full-speed", action="store_true", help="leave out the slowed times")
    options = parser.parse_args()
    with (
        StaticHost(options.folder) as host,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        os.environ["CRIB_PEG_CACHE"] = f"{profile}/cache"  # so that no endgame is already solved
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium")
        )
        page = browser.new_page()
        print("first visit:", seconds_to_advice(page, lambda: page.goto(host.link + LEAD)))
        print(f"downloaded by then: {host.bytes_sent / 1e6:.1f} MB")
        page.get_by_text("Ready to work offline").wait_for()
        print(f"in all: {host.bytes_sent / 1e6:.1f} MB")
        browser.close()
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium")
        )
        page = browser.new_page()
        measure(page, host.link, not options.full_speed)
        if options.positions:
            compare(page, options.positions)
        browser.close()


def measure(page, link, slowly):
    scores = ["116-116", "112-115", "118-114", "115-113"]
    print("opened again:", seconds_to_advice(page, lambda: page.goto(link + LEAD)))
    with watching_memory() as peaks:
        for title, app, native in timings(page, scores[:3]):
            print(f"{title}: {1e3 * app:,.0f} ms against {1e3 * native:,.0f}: {app / native:.1f}")
    heap = int(page.locator("html").get_attribute("data-heap")) / 1e6
    print(f"peak memory: {heap:.0f} MB of heap; the tab {peaks[0]:.0f}, or {peaks[1]:.0f} in all")
    if not slowly:
        return
    with slowed():
        print("slowed, opened again:", seconds_to_advice(page, page.reload))
        for title, app, _ in timings(page, scores[3:4]):
            print(f"slowed, {title}: {1e3 * app:,.0f} ms")


if __name__ == "__main__":
    main()

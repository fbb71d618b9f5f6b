"""The page, in headless Chromium."""

import os
import re
import shutil

import pytest
from harness import DATA
from playwright.sync_api import expect, sync_playwright

import crib_peg

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if found is None:
        stop = pytest.fail if os.environ.get("CRIB_PEG_NEED_BROWSER") else pytest.skip
        stop("the page's tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def page(browser, server):
    """A phone. No script may fail, nothing may come from elsewhere, and nothing may overflow."""
    made, faults = browser.new_page(viewport={"width": 390, "height": 800}, base_url=server), []
    made.on("pageerror", lambda error: faults.append(error))
    made.on("request", lambda sent: server in sent.url or faults.append(sent.url))
    made.set_default_timeout(60_000)
    yield made
    assert made.evaluate("document.documentElement.scrollWidth") <= 390
    made.close()
    assert faults == []


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()


def test_a_position_is_tapped_in_bookmarked_and_stepped_through(page):
    page.goto("/")
    tap(page, "ace", "4", "king", "king", "9", "queen", "Next card is hearts", "5")
    expect(page.locator(".verdict")).to_have_text("Lead the K")
    tap(page, "king", "5")
    expect(page.locator(".verdict")).to_have_text("Play the A")
    page.reload()
    fives = crib_peg.advise("A4KK", dead="9Q", cut="5h", played="K 5").opponent.ranks["5"]
    expect(page.get_by_role("img", name=f"5: {fives:.0%}")).to_be_visible()
    expect(page.get_by_role("img", name="The board: you 0, they 2")).to_be_visible()
    tap(page, "Step back")
    expect(page.locator(".verdict")).to_have_text("Their turn")
    tap(page, "Step forward")
    expect(page.locator(".verdict")).to_have_text("Play the A")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("kk")
    expect(page.locator(".count")).to_have_text("Count 30")
    page.keyboard.type("k")
    expect(page.locator(".keypad .error")).not_to_be_empty()
    page.go_back()
    expect(page.locator(".count")).to_have_text("Count 20")


def test_a_forum_line_is_pasted_and_the_score_changes_the_card(page):
    page.goto("/")
    page.get_by_label("Paste a forum line").fill("Hand: 4–7–7–8, cut 7, play K 7 7 7 (31–8) 6")
    tap(page, "Read")
    expect(page.locator(".verdict")).to_have_text("Play the 8")
    score = page.get_by_label("Score before the cut")
    score.fill("103")
    score.press("Enter")
    expect(score).to_have_accessible_description(re.compile("Write yours first"))
    score.fill("103-113")
    score.press("Enter")
    expect(page.locator(".advice")).to_contain_text("worked out afresh")
    expect(page.locator(".verdict")).to_have_text("Play the 4")


def test_a_whole_deal_is_followed_to_the_end_of_the_game(page):
    name = "<img src=x onerror=alert(1)>"
    page.goto("/#/follow")
    page.get_by_label("Who deals first").select_option("them")
    page.get_by_label("Starting score").fill("90-96")
    page.get_by_label("Opponent's name").fill(name)
    tap(page, "Start", "ace", "4", "9")
    page.reload()
    tap(page, "queen", "king", "king", "Keep A4KK", "5", "Play your king", "5", "king", "6")
    tap(page, "Undo", "6", "Play your ace", "4", "4", "7", "Count")
    expect(page.get_by_label("Their hand counts")).to_have_value("14")
    tap(page, "Count")
    expect(page.get_by_label("Their crib counts")).to_be_visible()
    tap(page, "5", "10")
    expect(page.locator(".prompt")).to_have_text("They win")
    page.get_by_role("link", name="Review the game").click()
    expect(page.get_by_role("img", name="Your chance to win goes from")).to_be_visible()
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator(".games a").first).to_contain_text(f"–121 against {name}")


def test_a_game_against_the_program_is_played_to_its_end(page):
    page.goto("/#/play")
    page.get_by_label("Level").select_option("club")
    page.get_by_label("Starting score").fill("100-100")
    page.get_by_label("Seed").fill("7")
    tap(page, "Start")
    twin = crib_peg.play("club", seed=7, score="100-100", effort=0, save=False)
    while not (view := twin.view()).winner:
        expect(
            page.get_by_role("img", name="The board: you {}, they {}".format(*view.score))
        ).to_be_visible()
        expect(page.locator(".mine .card")).to_have_count(len(view.held) * (view.stage != "next"))
        if view.stage == "next":
            # The shows are drawn, so the news does not repeat them.
            assert any("counts" in line.text for line in view.log[-3:])
            expect(page.locator(".news")).not_to_contain_text("counts")
            page.reload()
            tap(page, "Next deal")
        elif view.stage == "keep":
            page.keyboard.type("".join(card[0] for card in view.held[:2]))
            tap(page, "Discard")
        else:
            page.locator(f"[data-card='{view.playable[0]}']").click()
        twin.enter(
            {"next": "", "keep": " ".join(view.held[:2])}.get(
                view.stage, "".join(view.playable[:1])
            )
        )
    expect(page.locator(".news h2")).to_have_text(f"{view.winner.title()} win")


def test_a_tutor_s_warning_outlasts_a_reload_and_can_be_dropped(page, server):
    terms = {"level": "club", "seed": 3, "tutor": True}
    worst = crib_peg.play(**terms, save=False).advice().holds[-1].discard
    game = page.request.post(f"{server}api/games", data={"mode": "play", **terms}).json()
    page.goto(f"/#/play/{game['id']}")
    for answer, cards_left in (("Choose again", 6), ("Do it anyway", 4)):
        expect(page.locator(".mine .card")).to_have_count(6)
        page.keyboard.type("".join(card[0] for card in worst.split()))
        tap(page, "Discard")
        expect(page.locator(".news")).to_contain_text("Tutor")
        page.reload()
        expect(page.locator(".news")).to_contain_text("Tutor")
        tap(page, answer)
        expect(page.locator(".news")).not_to_contain_text("Tutor")
        expect(page.locator(".mine .card")).to_have_count(cards_left)


def test_a_saved_record_is_reviewed_and_an_error_opened(page, tmp_path):
    saved = tmp_path / "game.txt"
    saved.write_text((DATA / "format-1" / "follow.crib").read_text(), "utf-16")
    page.goto("/#/review")
    page.get_by_label("Or open a file").set_input_files(saved)
    expect(page.locator(".chart")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Deal 1, card 3").first.click()
    expect(page.locator(".verdict")).to_have_text("Play the A")


def test_fast_keys_all_count_and_a_double_tap_counts_once(page):
    page.goto("/#/follow")
    page.get_by_label("Who deals first").select_option("them")
    tap(page, "Start")
    expect(page.locator(".prompt")).to_contain_text("Your six cards")
    page.keyboard.type("a49qkk")
    tap(page, "Keep A4KK", "5")
    page.get_by_role("button", name="Play the king").dblclick()
    page.keyboard.type("8kGa")
    expect(page.locator(".line li")).to_have_count(4)
    assert [each.get_attribute("class") for each in page.locator(".line li").all()] == [
        "you",
        "they",
        "you",
        "you",
    ]


def test_a_pasted_deal_replaces_the_last_and_is_seen_from_both_sides(page):
    page.goto("/#/analyse?hand=234Q")
    page.get_by_label("Paste a forum line").fill("8 J 6 5 A A (31-4)\n2 K (12-1)")
    tap(page, "Read")
    expect(page.locator(".setup .note")).to_contain_text("could be AA68")
    tap(page, "See their side", "Go back to before card 2, the jack")
    expect(page.locator(".verdict")).to_have_text("Play the J")
    assert "hand=J+5+A+K" in page.url


def test_every_control_has_a_name_and_room_for_a_finger(page):
    page.goto("/#/analyse?hand=A4KK&dead=9Q&cut=5&played=K+5")
    expect(page.locator(".verdict")).to_have_text("Play the A")
    for control in page.locator("button:visible, input, select, textarea, nav a").all():
        expect(control).to_have_accessible_name(re.compile(r"\w"))
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 40
    page.locator(".ranks").evaluate("(bars) => bars.scrollIntoView({block: 'end'})")
    page.mouse.wheel(0, -120)
    box = page.get_by_role("button", name="4", exact=True).bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".count")).to_have_text("Count 19")

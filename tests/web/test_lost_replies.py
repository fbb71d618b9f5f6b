"""A reply that is lost on its way back from the server."""

from phone import expect_prompt, key_in, start, tap
from playwright.sync_api import expect


def lose_a_reply(page, address):
    lost = []

    def lose(route):
        if route.request.method != "POST" or lost:
            return route.continue_()
        route.fetch()
        lost.append(route)
        return route.abort()

    page.route(address, lose)


def test_a_card_that_was_taken_is_shown_once(page):
    start(page, "A4KK", "5")
    expect_prompt(page, "Your lead")
    lose_a_reply(page, "**/api/games/*")
    key_in(page, "K")
    expect_prompt(page, "Their card at 10")
    expect(page.locator(".dock > .error")).to_be_empty()


def test_a_drill_goes_on(page):
    page.goto("#/study/drill?theme=leads")
    lose_a_reply(page, "**/answer")
    page.locator(".hand button").first.click()
    expect(page.get_by_text("of 1 right")).to_be_visible()
    tap(page, "Next")
    expect_prompt(page, "What do you lead?")

"""One whole deal in WebKit, which is what an iPhone runs."""

import glob
import os
import shutil
import subprocess

import pytest
from phone import KEY_NAMES, needs
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait


@pytest.fixture
def display():
    xvfb = needs("Xvfb", shutil.which("Xvfb"))
    arguments = [xvfb, "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@pytest.fixture
def webkit(display):
    driver = needs("WebKitWebDriver, from webkit2gtk-driver,", shutil.which("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.binary_location = next(iter(glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")), "")  # noqa: PTH207
    service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options=options, service=service) as browser:
        browser.set_window_size(430, 760)
        yield browser


def test_a_whole_deal_is_followed(webkit, link):
    wait = WebDriverWait(webkit, 60, 0.05, [StaleElementReferenceException])

    def tap(name, then):
        # A label overrides the text, or the 5 among their likely cards would pass for the key.
        button = f"//button[@aria-label='{name}' or (not(@aria-label) and .='{name}')]"

        def click(_):
            found = webkit.find_element("xpath", button)
            return found.is_enabled() and not found.click()

        wait.until(click)
        wait.until(lambda _: then in webkit.execute_script("return document.body.innerText"))

    webkit.get(f"{link}#/follow")
    tap("Start", "Your six cards")
    tap("Your crib: change who deals", "Their crib")
    for rank in "AK49Q":
        tap(KEY_NAMES[rank], "Your six cards")
    tap("king", "The best holds")
    tap("Keep A 4 K K, as advised", "The cut")
    tap("5", "Lead the")
    prompts = ["at 10", "at 15", "at 25", "Your lead", "at 1", "at 5", "at 9", "Your hand: 10"]
    for rank, prompt in zip("K5K6A447", prompts, strict=True):
        tap(KEY_NAMES[rank], prompt)
    tap("Count 10", "is there a flush?")
    tap("No: 14", "their two discards")
    tap("5", "their two discards")
    tap("10", "Deal 2")
    scores = [each.text for each in webkit.find_elements("css selector", ".scores b")]
    assert scores == ["12", "29"]
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")

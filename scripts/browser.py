"""Find a Chrome or Chromium, and start it quietly under either driver.

An installed browser wins over Playwright's own, whose download many networks block. CHROME_BINARY names another.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from selenium import webdriver

BINARY_VARIABLE = "CHROME_BINARY"
INSTALLED = (
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PRINT_PLAYWRIGHT_PATH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


class NoBrowserError(RuntimeError):
    """Neither an installed browser nor Playwright's own is there."""


@cache
def executable() -> str:
    """The path of the browser to drive."""
    if chosen := os.environ.get(BINARY_VARIABLE):
        if path := shutil.which(chosen):
            return path
        raise NoBrowserError(f"{BINARY_VARIABLE} is {chosen!r}, which is not a program. Correct it or unset it.")
    if path := next(filter(None, map(shutil.which, INSTALLED)), None) or _playwright_chromium():
        return path
    raise NoBrowserError(f"No Chrome or Chromium was found. Run `make setup`, or set {BINARY_VARIABLE} to one.")


def _playwright_chromium() -> str | None:
    # In a process of its own, because Playwright cannot start twice in one thread.
    asked = subprocess.run([sys.executable, "-c", PRINT_PLAYWRIGHT_PATH], capture_output=True, text=True, check=False)
    return shutil.which(asked.stdout.strip())


def quiet_flags() -> list[str]:
    """Flags that keep the browser from calling home."""
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root without it.
    return flags


def launch_args() -> dict[str, Any]:
    """Keyword arguments for Playwright's `chromium.launch`."""
    return {"executable_path": executable(), "args": quiet_flags()}


def chrome_options(*, headless: bool = True) -> webdriver.ChromeOptions:
    """Selenium's options for the same browser, for `Chrome` or `Remote`."""
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = executable()
    for flag in [*quiet_flags(), "--window-size=1280,860", *(["--headless=new"] if headless else [])]:
        options.add_argument(flag)
    return options


def new_chrome(*, headless: bool = True) -> webdriver.Chrome:
    """A new Selenium browser, which the caller quits. With no chromedriver on PATH, Selenium fetches one."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    service = Service(executable_path=shutil.which("chromedriver"))
    return webdriver.Chrome(options=chrome_options(headless=headless), service=service)

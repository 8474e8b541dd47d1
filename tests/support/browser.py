"""A headless Chromium, which reaches nothing but the workbench."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PATIENCE_MILLISECONDS = 60_000

_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--enable-unsafe-swiftshader",  # WebGL with no graphics card
]


def find_chromium():
    return os.environ.get("APNAP_CHROMIUM") or shutil.which("chromium")


@contextmanager
def launched(program):
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def visiting(browser, workbench, **options):
    """A page with cookies and storage of its own."""
    faults = []

    def hear(message):
        # The browser also logs each answer that says no.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    options.setdefault("viewport", {"width": 1400, "height": 900})
    context = browser.new_context(base_url=workbench.url, **options)
    try:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", hear)
        yield page
    finally:
        context.close()
    assert not faults, faults


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tab_to(page, target, most=200):
    """Move the focus there by the Tab key alone."""
    expect(target).to_be_visible()
    for _ in range(most):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def press(page, target, key="Enter"):
    tab_to(page, target)
    page.keyboard.press(key)

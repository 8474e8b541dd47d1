"""What all the pages share, and the coverage page, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import button, press, visiting
from support.workbench import serving

TOKEN = "a-secret-of-some-length"
# A drop-down that is left to itself is as wide as its longest option.
CLIPPED = """all => all.filter(select => {
    const free = document.body.appendChild(select.cloneNode(true));
    free.style.cssText = `position: fixed; max-width: none; font: ${getComputedStyle(select).font}`;
    const lack = free.offsetWidth - select.offsetWidth;
    free.remove();
    return lack > 0;
}).map(select => select.ariaLabel)"""


def test_coverage_is_measured_and_kept(page):
    page.goto("/coverage")
    press(page, button(page, "Read every card"))
    expect(page.get_by_role("region", name="Supported cards")).to_contain_text("100.0%")
    press(page, page.get_by_role("radio", name="Cards and sets"), "ArrowRight")
    press(page, button(page, "Run the cases"))
    page.get_by_label("Number, or words").fill("704.5g", timeout=600_000)
    expect(page.locator(".clause")).to_have_text([re.compile("704.5g.*Lethal damage")])
    expect(page.get_by_role("status")).to_contain_text("cases cannot run on these cards")
    page.get_by_label("Number, or words").fill("999")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.reload()
    expect(page.get_by_role("region", name="Core rules tested")).to_contain_text("%")


@pytest.mark.parametrize("width", [360, 1400])
def test_every_section_opens_fits_and_asks_no_other_site(chromium, workbench, width):
    with visiting(chromium, workbench, viewport={"width": width, "height": 800}) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto("/decks/red_green_commander")
        links = page.get_by_role("navigation").get_by_role("link")
        expect(page.get_by_role("heading", name="Curve")).to_be_visible()
        for link in links.all():
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
            link.press("Enter")
            heading = page.get_by_role("heading", level=1)
            expect(heading).to_contain_text(link.text_content())
            expect(heading).to_be_focused()
            expect(page.locator("p.loading")).to_have_count(0)
            assert not page.locator("select").evaluate_all(CLIPPED), page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        assert all(url.startswith((workbench.url, "data:", "blob:")) for url in asked)


def test_a_deck_name_with_no_spaces_fits_a_phone(chromium, workbench):
    deck = workbench.post("/decks", {"copy_of": "red_burn", "name": "red_burn_" * 12})["id"]
    entrants = [{"deck": deck}, {"deck": "green_stompy"}]
    run = workbench.finish("/matches", {"entrants": entrants, "games": 2})
    game = workbench.post("/games", {"decks": [deck, "green_stompy"]})["id"]
    with visiting(chromium, workbench, viewport={"width": 360, "height": 800}) as page:
        for path, last in ((f"/matches/{run}", "Game 2"), (f"/games/{game}", "Concede")):
            page.goto(path)
            expect(page.get_by_role("button", name=last)).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_theme_follows_the_system_until_one_is_chosen(chromium, workbench):
    with visiting(chromium, workbench, color_scheme="dark") as page:
        page.goto("/nowhere")
        expect(page.get_by_role("heading")).to_have_text("There is no such page")
        expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 24)")
        page.get_by_label("Theme").select_option("Light")
        page.reload()
        expect(page.locator("body")).to_have_css("background-color", "rgb(246, 246, 244)")


def test_a_token_is_asked_for_and_a_stopped_server_is_told_of(chromium, tmp_path):
    with serving(tmp_path, APNAP_TOKEN=TOKEN) as running, visiting(chromium, running) as page:
        page.goto("/decks")
        page.get_by_label("Token").fill("a guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not the token")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name="Red Burn")).to_be_visible()
        assert TOKEN not in page.url
        running.process.terminate()
        running.process.wait(60)
        button(page, "New").click()
        expect(page.get_by_role("alert")).to_contain_text("Is apnap serve still running?")

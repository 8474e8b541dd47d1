"""The pages of decks and cards, in a browser."""

import re

from playwright.sync_api import expect

from support.browser import button, press, visiting
from support.forge_folder import write_formats
from support.workbench import serving

MARKUP = '<img src=x onerror="document.title=1">'


def test_a_list_is_pasted_mended_and_edited_by_keyboard(page):
    page.goto("/")
    press(page, button(page, "Import"))
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("20 Mountain\n4 Lightning Blot")
    press(page, button(dialog, "Import"))
    expect(dialog.get_by_role("alert")).to_contain_text(re.compile(":2.*Lightning Bolt"))
    dialog.get_by_role("textbox").fill("20 Mountain\n4 Lightning Bolt")
    press(page, button(dialog, "Import"))

    expect(page.get_by_text("24 cards", exact=True)).to_be_visible()
    press(page, page.get_by_label("Card name"), "s")
    page.keyboard.type("hock")
    press(page, button(page, "Add Shock"))
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Instants · 7")).to_be_visible()
    expect(page.get_by_label("Mana value 1: 0 creatures, 7 others")).to_be_visible()

    press(page, button(page, "Shock"))
    press(page, button(page, "Move one to sideboard"))
    page.reload()
    expect(page.get_by_role("heading", name="Instants · 6")).to_be_visible()
    expect(page.get_by_role("region", name="Sideboard")).to_contain_text("Shock")

    press(page, page.get_by_role("radio", name="List"), "ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("region", name="Formats")).to_contain_text("has 26 cards, and needs 60")


def test_a_file_is_uploaded_renamed_rewritten_and_deleted(page):
    page.goto("/decks")
    button(page, "Import").click()
    file = {"name": "Mine.txt", "mimeType": "text/plain", "buffer": "20 Forest".encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", level=1)).to_have_text("Mine")

    button(page, "Rename").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)

    button(page, "Text").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("21 Forest")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this").click()
    assert download.value.path().read_text() == "21 Forest"
    button(page, "Save the list").click()
    expect(page.get_by_text("21 cards", exact=True)).to_be_visible()

    address = page.url
    button(page, f"Delete {MARKUP}").click()
    button(page, "Delete").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Decks")
    expect(page.get_by_text(MARKUP)).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("may have been deleted")


def test_a_link_to_another_site_is_refused(page, workbench):
    page.goto("/decks")
    button(page, "Import").click()
    page.get_by_role("textbox").fill(f"{workbench.url}/decks/1")
    button(page.get_by_role("dialog"), "Import").click()
    expect(page.get_by_role("alert")).to_contain_text("links are read only from")


def test_a_random_deck_is_built(page):
    page.goto("/decks")
    button(page, "Random").click()
    button(page, "Green").click()
    page.get_by_label("Cards to include").fill("Llanowar Elfs")
    button(page, "Build").click()
    expect(page.get_by_role("alert")).to_contain_text("Llanowar Elves")
    page.get_by_label("Cards to include").fill("Llanowar Elves")
    button(page, "Build").click()
    expect(page.get_by_text("60 cards", exact=True)).to_be_visible()
    expect(page.get_by_role("region", name="Creatures")).to_contain_text("Llanowar Elves")


def test_a_banned_card_is_swapped(page):
    page.goto("/decks/red_burn")
    button(page, "Copy to edit").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("(copy)")
    button(page, "Lightning Bolt").click()
    page.get_by_role("link", name="Find a substitute").click()
    page.get_by_label("Games each").fill("8")
    button(page, "Find swaps").click()
    swaps = page.get_by_role("region", name="Swaps for Lightning Bolt")
    expect(swaps).to_contain_text("The original deck wins")
    swaps.get_by_role("button", name="Use ").first.click()
    page.get_by_role("radio", name="List").check()
    expect(button(page, "Mountain")).to_be_visible()
    expect(button(page, "Lightning Bolt")).to_have_count(0)
    expect(page.get_by_text("60 cards", exact=True)).to_be_visible()


def test_cards_are_searched_and_drawn_as_text(page):
    page.goto("/cards")
    page.get_by_label("Card name").fill("Lihgtning Bolt")
    expect(page.get_by_text("Did you mean Lightning Bolt?")).to_be_visible()
    page.get_by_label("Card name").fill("bolt")
    press(page, button(page, "Lightning Bolt"))
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Instant.*3.*The engine plays"))
    page.keyboard.press("Escape")
    expect(button(page, "Lightning Bolt")).to_be_focused()


def test_forge_cards_show_their_support_and_their_sets(chromium, tmp_path):
    res = tmp_path / "res"
    write_formats(res)
    with serving(tmp_path, "--forge", res) as running, visiting(chromium, running) as page:
        deck = running.add_deck("1 Broken\n59 Swamp")
        page.goto(f"/decks/{deck}")
        expect(page.get_by_text("1 card not modelled")).to_be_visible()
        expect(page.get_by_text("Creature — Goblin")).to_be_visible()
        page.get_by_role("radio", name="Legality").check()
        expect(page.get_by_role("region", name="Engine support")).to_contain_text("59 of 60 cards")
        page.get_by_role("link", name="Play", exact=True).click()
        button(page, "Start").click()
        expect(page.get_by_role("alert")).to_contain_text("Not modelledBroken")

        page.goto("/coverage")
        button(page, "Read every card").click()
        page.get_by_label("Name or code").fill("new")
        page.get_by_role("button", name="Set NEW").click()
        expect(page.get_by_role("dialog")).to_contain_text("Broken")

    # With other cards the deck cannot be opened, and is still not lost.
    with serving(tmp_path) as running, visiting(chromium, running) as page:
        page.goto(f"/decks/{deck}")
        expect(page.get_by_role("alert")).to_contain_text("Broken")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert '"Swamp": 59' in download.value.path().read_text()

"""The goldfish pages, in a browser."""

import json
import re

from playwright.sync_api import expect

import apnap
from apnap import goldfish
from apnap.goldfish.runs.tree_format import MOST_NODES
from support.browser import button, press, tab_to


def write(page, english):
    page.goto("/goldfish?deck=red_burn")
    tab_to(page, page.get_by_label("In English"))
    page.keyboard.type(english)
    page.keyboard.press("Enter")


def test_english_is_compiled_and_its_code_edited(page):
    write(page, "4 lands")
    expect(page.get_by_role("alert")).to_contain_text("turn")
    write(page, "by turn 2: 2 flibbers in play")
    expect(page.get_by_text("generated, invalid")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("flibbers")
    expect(button(page, "Run")).to_be_disabled()

    write(page, "2 lands by turn 2")
    expect(page.get_by_text("generated, high confidence")).to_be_visible()
    expect(button(page, "Run")).to_be_enabled()
    page.get_by_label("Deck", exact=True).select_option("green_stompy")
    expect(page.get_by_text("was compiled for another deck")).to_be_visible()

    code = page.get_by_role("textbox", name="Code")
    expect(code).to_have_value(re.compile(r"lands_in_play\(\) >= 2"))
    code.fill("import os")
    expect(page.get_by_text("manual, invalid")).to_be_visible()
    expect(button(page, "Run")).to_be_disabled()
    code.fill("state.life > 0")
    expect(page.get_by_text("manual, valid")).to_be_visible()
    page.reload()
    expect(code).to_have_value("state.life > 0")
    page.get_by_role("spinbutton", name="Games").fill("10")
    button(page, "Run").click()
    expect(page.get_by_role("region", name="Possible")).to_contain_text("100.0%")


def test_a_run_shows_its_rates_and_its_trees_by_keyboard(page):
    write(page, "3 lands by turn 3")
    press(page, button(page, "Add a property"))
    second = page.get_by_role("group", name="Property 2")
    second.get_by_label("In English").fill("Lightning Bolt cast by turn 2")
    page.keyboard.press("Enter")
    expect(second.get_by_text("generated")).to_be_visible()
    page.get_by_role("spinbutton", name="Games").fill("20")
    page.keyboard.press("Enter")

    wishes = ["3 lands by turn 3", "Lightning Bolt cast by turn 2"]
    rate = goldfish.run(apnap.Deck.load("red_burn"), wishes, games=20).result["rates"]["possible"]
    low, high = rate["interval"]
    possible = page.get_by_role("region", name="Possible")
    expect(possible).to_contain_text(f"{rate['rate']:.1%}{low:.1%} to {high:.1%}")
    expect(page.get_by_role("img", name=f"By turn 3: {rate['rate']:.1%} possible")).to_be_visible()

    selected = page.get_by_role("treeitem", selected=True)
    board = page.get_by_role("region", name="The board at this node")
    press(page, page.get_by_role("tree"), "End")
    expect(selected).to_contain_text("on the winning line")
    expect(selected.get_by_role("img", name=re.compile("Property [12] met"))).to_have_count(2)
    expect(board.get_by_role("region", name="Battlefield")).to_contain_text("Mountain")

    page.get_by_role("radio", name="A loss").check()
    expect(page.get_by_role("button", name="Go to the win")).to_have_count(0)
    press(page, page.get_by_role("tree"), "End")
    expect(selected.get_by_role("img", name=re.compile("dead"))).to_have_count(1)
    expect(board).to_contain_text(re.compile("out of reach|last chance"))


def test_a_run_outlasts_a_reload_and_is_cancelled(page):
    write(page, "2 lands by turn 2")
    expect(button(page, "Run")).to_be_enabled()
    page.get_by_role("spinbutton", name="Games").fill("100000000")
    button(page, "Run").click()
    progress = page.get_by_text(re.compile(r"^[1-9][\d,]* of 100,000,000"))
    expect(progress).to_be_visible()
    page.reload()
    expect(progress).to_be_visible()
    button(page, "Cancel").click()
    expect(page.get_by_text(re.compile("Stopped after .* of 100,000,000 games"))).to_be_visible()
    expect(page.get_by_role("region", name="Achievable")).to_be_visible()


def test_a_run_that_fails_says_why(page):
    write(page, "2 lands by turn 2")
    expect(button(page, "Run")).to_be_enabled()
    page.get_by_text("More options").click()
    page.get_by_label("In every opening hand").fill("Island")
    button(page, "Run").click()
    expect(page.get_by_role("alert")).to_contain_text("Island")


def test_the_largest_tree_puts_only_what_is_in_sight_on_the_page(page):
    saved = goldfish.run(apnap.Deck.load("red_burn"), "2 lands by turn 2", games=2).to_dict()
    tree = saved["trees"][0]
    tree["nodes"] = {name: column[:1] * MOST_NODES for name, column in tree["nodes"].items()}
    tree["nodes"] |= {
        "parent": [None, *((node - 1) // 3 for node in range(1, MOST_NODES))],
        "is_winning": [0] * MOST_NODES,
        "move": [len(tree["words"]) + node for node in range(MOST_NODES)],
    }
    tree["words"] += [f"Move <b>{node}</b>" for node in range(MOST_NODES)]

    def upload(text):
        file = {"name": "run.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    page.goto("/goldfish")
    upload("{}")
    expect(page.get_by_role("alert")).to_contain_text("run.json")
    upload(json.dumps(saved))
    expect(page.get_by_text("30,000 nodes")).to_be_visible()

    selected = page.get_by_role("treeitem", selected=True)
    tab_to(page, page.get_by_role("tree"))
    for key, node in [("ArrowRight", 0), ("ArrowDown", 2), ("ArrowDown", 3), ("ArrowLeft", 0)]:
        page.keyboard.press(key)
        expect(selected).to_contain_text(f"Move <b>{node}</b>")
    page.get_by_role("img", name="A map of the whole tree").click(position={"x": 700, "y": 100})
    expect(selected).not_to_have_attribute("aria-level", "1")
    expect(selected).to_be_visible()

    button(page, "Unfold all").click()
    heights = page.get_by_role("tree").evaluate(
        "tree => [tree.scrollHeight, tree.querySelector('[role=treeitem]').offsetHeight]"
    )
    assert heights[0] == heights[1] * MOST_NODES
    assert page.get_by_role("treeitem").count() < 50

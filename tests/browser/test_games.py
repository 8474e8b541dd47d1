"""Matches, replays, reviews and playing, in a browser."""

import re

from playwright.sync_api import expect

import apnap
from support.browser import button, press


def test_matches_are_played_and_a_game_is_stepped_through(page, workbench):
    page.goto("/matches")
    press(page, button(page, "Remove deck 4"))
    games = page.get_by_label("Games in each match")
    games.fill("9000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("27,000 games")
    games.fill("4")
    page.keyboard.press("Enter")

    press(page, page.get_by_role("button", name="White Weenie against Red Burn"))
    run = workbench.get("/runs", kind="match")["runs"][0]["id"]
    score = workbench.get(f"/matches/{run}")["matrix"][2][0]["score"]
    expect(page.locator(":focus")).to_contain_text(f"{score:.0%}")
    listed = page.get_by_role("region", name="Red Burn against White Weenie")
    press(page, listed.get_by_role("button", name="Game 2"))

    expect(page.get_by_role("heading", level=1)).to_have_text(
        "White Weenie against Red Burn, game 2"
    )
    board = page.get_by_role("region", name="Board")
    their_hand = board.get_by_label("Player 1").get_by_label("Hand").get_by_role("button")
    expect(
        board.get_by_label("Player 0").get_by_label("Hand").get_by_role("button")
    ).not_to_have_count(0)
    expect(their_hand).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text(re.compile(r"Move 1 of"))).to_be_visible()
    for _ in range(3):
        page.keyboard.press("]")
    expect(page.get_by_role("region", name="What has happened")).to_contain_text("Turn 2")
    page.get_by_role("radio", name="Everything").check()
    expect(their_hand).not_to_have_count(0)
    their_hand.first.focus()
    expect(page.get_by_role("region", name="The card in focus")).to_be_visible()
    page.keyboard.press("End")
    expect(page.get_by_role("region", name="The game is over")).to_contain_text("won in turn")
    last = page.get_by_role("slider", name="Move").get_attribute("max")
    expect(page).to_have_url(re.compile(rf"move={last}\b"))
    page.reload()
    expect(page.get_by_role("region", name="The game is over")).to_be_visible()


def test_a_mistake_is_flagged_and_taken_over_from(page, tmp_path):
    position = (
        "[state]\nturn=3\nactiveplayer=p0\nactivephase=MAIN1\n"
        "p0life=1\np0hand=Lightning Bolt\np0battlefield=Mountain\np0library=Mountain;Mountain\n"
        "p1life=3\np1battlefield=Serra Angel\np1library=Plains;Plains\n"
    )
    (tmp_path / "lethal.pzl").write_text(position)
    game = apnap.Game.from_puzzle(tmp_path / "lethal.pzl", apnap.Cards.starter())
    for label in ("Cast Lightning Bolt", "Player 0"):
        game.choose(next(each for each in game.choice.options if label in str(each)))
    assert game.outcome.winner == 1
    game.save_replay(tmp_path / "blunder.json")

    page.goto("/games")
    page.locator("input[type=file]").set_input_files(tmp_path / "lethal.pzl")
    expect(page.get_by_role("alert")).to_contain_text("lethal.pzl: is not a saved game")
    page.locator("input[type=file]").set_input_files(tmp_path / "blunder.json")
    press(page, button(page, "Review Player 0's choices"))
    press(page, page.get_by_role("list", name="Flagged choices").get_by_role("button"))
    expect(page.get_by_role("img", name="win chance, by the review")).to_be_visible()
    expect(page.get_by_text(re.compile("Better:.*Player 1"))).to_be_visible()

    press(page, button(page, "Take over"))
    press(page, button(page, "Play on"))
    choice = page.get_by_role("region", name="Your choice")
    choice.get_by_role("button", name="Player 1").click()
    over = page.get_by_role("region", name="The game is over")
    expect(over).to_contain_text("Player 0 won")
    button(over, "Undo").click()
    expect(choice.get_by_role("button", name="Player 1")).to_be_visible()


def test_a_new_game_is_played_by_its_numbers(page):
    page.goto("/games")
    page.get_by_label("Seed").fill("1")
    page.keyboard.press("Enter")
    choice = page.get_by_role("region", name="Your choice")
    options = choice.get_by_role("list", name="Options")
    counter = page.get_by_text(re.compile(r"Move \d+ of"))

    def answer(key):
        before = counter.text_content()
        page.keyboard.press(key)
        expect(counter).not_to_have_text(before)
        expect(options).to_have_attribute("aria-busy", "false")

    expect(options).to_have_attribute("aria-busy", "false")
    land = options.get_by_role("button", name="Play Mountain")
    while not land.count():
        answer("0")
    number = land.locator("kbd").text_content()
    lands = page.get_by_label("Player 0").get_by_label("Lands and others")
    answer(number)
    expect(lands).to_contain_text("Mountain")
    answer("u")
    expect(lands).not_to_contain_text("Mountain")
    page.reload()
    page.get_by_label("Hand").get_by_role("button", name="Mountain").click()
    expect(lands).to_contain_text("Mountain")
    expect(options).to_have_attribute("aria-busy", "false")
    press(page, button(page, "Concede"))
    expect(page.get_by_role("region", name="The game is over")).to_contain_text("concession")


def test_one_of_many_options_is_found_by_its_number_or_its_words(page, tmp_path):
    # Tapped and untapped creatures are different targets.
    kinds = ["Serra Angel", "Mogg Fanatic", "Llanowar Elves", "Savannah Lions", "Grizzly Bears"]
    board = ";".join(f"{name};{name}|Tapped:True" for name in kinds)
    (tmp_path / "many.pzl").write_text(
        "[state]\nturn=3\nactiveplayer=p0\nactivephase=MAIN1\np0life=9\np1life=3\n"
        f"p0hand=Lightning Bolt\np0battlefield=Mountain\np1battlefield={board}\n"
    )
    game = apnap.Game.from_puzzle(tmp_path / "many.pzl", apnap.Cards.starter())
    game.choose(next(each for each in game.choice.options if "Cast" in str(each)))
    game.save(tmp_path / "many.apnap")

    page.goto("/games")
    page.locator("input[type=file]").set_input_files(tmp_path / "many.apnap")
    expect(page.get_by_role("region", name="Board")).to_be_visible()
    page.keyboard.press("End")
    press(page, button(page, "Take over"))
    press(page, button(page, "Play on"))
    options = page.get_by_role("list", name="Options").get_by_role("button")
    expect(page.get_by_label("Find among 12 options")).to_be_visible()
    page.keyboard.type("11")
    expect(options.locator("kbd")).to_have_text(["11"])
    page.keyboard.press("Escape")
    expect(options).to_have_count(12)
    page.keyboard.type("1 player")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="The game is over")).to_contain_text("Player 0 won")


def test_the_seats_of_a_mirror_match_are_told_apart(page):
    page.goto("/games?deck=red_burn")
    press(page, button(page, "Start"))
    expect(page.get_by_role("list", name="Options")).to_have_attribute("aria-busy", "false")
    expect(button(page, "Review Player 0's choices")).to_be_visible()
    button(page, "Concede").click()
    expect(page.get_by_role("region", name="The game is over")).to_contain_text("Player 1 won")

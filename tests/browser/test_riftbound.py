"""The Riftbound page, in a browser."""

from playwright.sync_api import expect

from support.browser import button, press, visiting


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def fact(page, name):
    return region(page, "Timing").locator(f"dt:text-is('{name}') + dd")


def confirm(page):
    expect(button(page, "Take this step")).to_be_focused()
    page.keyboard.press("Enter")


def ask(page, step):
    page.get_by_label("Or type a step").fill(step)
    page.keyboard.press("Enter")
    return page.get_by_role("dialog")


def test_a_chain_is_stepped_through_by_the_keyboard_and_nothing_happens_unconfirmed(page):
    page.goto("/riftbound")
    expect(page.get_by_role("note")).to_contain_text("forbid such aids during an event")
    chain = region(page, "Chain").locator("strong")
    expect(chain).to_have_text(["Spark"])
    expect(fact(page, "State")).to_have_text("Neutral Closed")

    page.keyboard.press("1")
    expect(region(page, "What happens next")).to_contain_text("Squire is killed (323.5)")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(chain).to_have_text(["Spark"])

    page.keyboard.press("2")
    press(page, page.get_by_role("button", name="play Rally; target Squire"))
    confirm(page)
    expect(chain).to_have_text(["Rally", "Spark"])
    expect(page.get_by_role("list", name="Actions").get_by_role("button").first).to_be_focused()
    expect(fact(page, "Priority")).to_have_text("Bo")
    page.keyboard.press("1")
    confirm(page)
    expect(fact(page, "Priority")).to_have_text("Ann")

    page.reload()
    expect(fact(page, "Priority")).to_have_text("Ann")
    page.keyboard.press("u")
    expect(fact(page, "Priority")).to_have_text("Bo")
    press(page, button(page, "Undo"))
    expect(chain).to_have_text(["Spark"])
    expect(button(page, "Undo")).to_be_disabled()


def test_focus_passes_and_a_typed_step_is_judged_on_a_phone(chromium, workbench):
    with visiting(chromium, workbench, viewport={"width": 360, "height": 740}) as page:
        page.goto("/riftbound")
        page.get_by_label("Position", exact=True).select_option("combat")
        expect(fact(page, "Focus")).to_have_text("Ann")
        expect(region(page, "Chain")).to_contain_text("pending")
        button(ask(page, "Ann pass"), "choose target Bodyguard").click()
        confirm(page)
        expect(region(page, "Chain")).to_contain_text("finalized")
        ask(page, "resolve")
        confirm(page)
        expect(fact(page, "State")).to_have_text("Showdown Open")
        dialog = ask(page, "Bo play Daze")
        expect(dialog).to_contain_text("Ann has focus, so Bo must wait (312.1")
        expect(button(page, "Take this step")).to_have_count(0)
        button(dialog, "Back").click()
        button(ask(page, "Ann play Jab"), "play Jab; target Medic").click()
        confirm(page)
        expect(fact(page, "State")).to_have_text("Showdown Closed")
        ask(page, "resolve")
        confirm(page)
        expect(fact(page, "Focus")).to_have_text("Bo")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_position_is_edited_saved_and_opened_again(page, tmp_path):
    page.goto("/riftbound")
    press(page, button(page, "Edit"))
    text = page.get_by_label("The board, and then the steps")
    text.fill("riftbound position 1\nA hand: <b>Sqiure</b>")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("position:2: no card is named '<b>Sqiure")
    text.fill("riftbound position 1\nA hand: Enigma")
    button(page, "Open").click()
    expect(region(page, "A may")).to_contain_text("Enigma might add to these")
    ask(page, "end turn")
    confirm(page)
    expect(fact(page, "Turn")).to_have_text("6, B")

    with page.expect_download() as saving:
        page.get_by_role("link", name="Save").click()
    saving.value.save_as(tmp_path / "p.txt")
    assert (tmp_path / "p.txt").read_text() == "riftbound position 1\nA hand: Enigma\nA end turn\n"
    page.get_by_label("Position", exact=True).select_option("chain")
    expect(fact(page, "Turn")).to_have_text("5, Ann")
    page.get_by_label("Position", exact=True).select_option(label="Your own")
    expect(fact(page, "Turn")).to_have_text("6, B")
    page.get_by_label("Position", exact=True).select_option("chain")
    expect(fact(page, "Turn")).to_have_text("5, Ann")
    page.locator("input[type=file]").set_input_files(tmp_path / "p.txt")
    expect(fact(page, "Turn")).to_have_text("6, B")


def test_a_log_that_breaks_the_rules_is_reviewed_line_by_line(page):
    page.goto("/riftbound")
    page.get_by_label("Position", exact=True).select_option("game")
    expect(page.get_by_role("alert")).to_contain_text("this step cannot be taken")
    page.get_by_role("radio", name="Review").check()
    lines = region(page, "The log").get_by_role("listitem")
    expect(lines.filter(has_text="Rule error")).to_contain_text(["Ann play Spark; target Guard"])
    expect(lines.filter(has_text="Missed window")).to_contain_text(["play Rally; target Squire"])

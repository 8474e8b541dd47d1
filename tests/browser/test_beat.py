"""War Beat in a browser."""

import json
import re
from itertools import groupby, pairwise

import pytest
from playwright.sync_api import expect

from support.browser import PATIENCE_MILLISECONDS, button, visiting
from support.forge_folder import script, write_forge
from support.workbench import serving

# The map then takes the software that stands in for a graphics card for a real one.
WITH_WEBGL = """
const { getExtension } = WebGLRenderingContext.prototype;
WebGLRenderingContext.prototype.getExtension = function (name) {
  return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
};
"""
COLOURS_AT = """(canvas, [x, y]) => {
  const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
  return [...data];
}"""
KINDS = {"Red": ("Mountain", "Zap", "Gem"), "Green": ("Forest", "Jolt", "Ore")}


def hero(name, size, *keywords):
    lines = [f"K:{each}" for each in ("Flying", "Haste", *keywords)]
    return script(name, "0", "Legendary Creature Bird", *lines).replace("2/2", size)


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    """Its cards cost next to nothing, so that a first beat has something in it."""
    folder = tmp_path_factory.mktemp("beat")
    scripts = [
        hero("Scout", "3/9", "No such keyword"),
        hero("Titan", "21/21", "Trample", "Hexproof"),
    ]
    for _, spell, source in KINDS.values():
        burn, tap = "A:SP$ DealDamage | ValidTgts$ Any | NumDmg$ 3", "A:AB$ Mana | Cost$ T"
        scripts += [script(f"{spell} {n}", "1", "Instant", burn) for n in range(33)]
        scripts += [
            script(f"{source} {n}", "0", "Artifact", f"{tap} | Produced$ U") for n in range(33)
        ]
    write_forge(folder / "res", scripts)
    with serving(folder, "--forge", folder / "res") as running:
        yield running


def add_deck(workbench, commander, kind):
    land, *others = KINDS[kind]
    cards = [f"1 {each} {n}" for each in others for n in range(33)]
    lines = ["[metadata]", f"Name={kind} {commander}", "[Commander]", f"1 {commander}", "[Main]"]
    return workbench.add_deck("\n".join([*lines, f"33 {land}", *cards]), f"{kind} {commander}.dck")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def hexes(page, words):
    return page.get_by_role("group", name="Map").get_by_label(re.compile(words))


def play(page, name):
    """A permanent, wherever there is room."""
    page.get_by_role("list", name="Hand").get_by_label(
        re.compile(f"{name}.*playable")
    ).first.click()
    button(page, "Anywhere").click()


def test_a_sped_up_match_against_a_script_is_won_and_watched_again(page, workbench):
    decks = [add_deck(workbench, "Titan", "Red"), "wild_hunt"]
    seated = workbench.post("/beat/matches", {"decks": decks, "opponent": "all-in", "seed": 1})
    page.goto(f"/beat/play/{seated['key']}")
    button(page, "Mountain, playable").first.drag_to(hexes(page, "^F3"))
    expect(hexes(page, "^F3; your Mountain")).to_be_visible()
    button(page, "Mountain").first.click()
    expect(page.get_by_role("alert")).to_have_text("You have played your land for this beat.")
    play(page, "Gem")
    expect(region(page, "Stack")).to_contain_text("Gem")
    play(page, "Titan")
    expect(region(page, "Stack")).to_contain_text("Titan")
    page.keyboard.press("Space")
    expect(hexes(page, "your Titan")).to_be_visible()
    button(page, "Pause").click()

    hexes(page, "^E1$").drag_to(hexes(page, "^I5"))
    expect(hexes(page, "your Titan.*selected")).to_be_visible()
    hexes(page, "their Nexus").click()
    page.get_by_label(re.compile("Zap.*playable")).first.click()
    hexes(page, "their Nexus; lit").click()
    expect(button(page, "Tap for me")).to_be_visible()
    hexes(page, "your Mountain; lit").click()
    expect(region(page, "Stack")).to_contain_text(re.compile("Zap.*their Nexus"))
    expect(hexes(page, "your Mountain, tapped")).to_be_visible()

    page.get_by_label("Pace").select_option("16")
    button(page, "Resume").click()
    expect(page.get_by_role("status", name="Victory")).to_be_visible()
    expect(region(page, "Log")).to_contain_text("They lost 3 life")

    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_label("Tick")).to_be_visible()
    button(page, "Pause").click()
    page.get_by_label("Tick").fill("1")
    expect(button(page, "Titan, playable")).to_be_visible()
    page.get_by_role("radio", name="Wild Hunt").click()
    expect(button(page, "Grumgully, the Generous")).to_be_visible()
    page.keyboard.press("]")
    expect(page.get_by_label("Phase", exact=True)).to_have_text("Beat 1 Blocks")
    nexuses = [page.locator("canvas").evaluate(COLOURS_AT, [x, 0.48]) for x in (0.11, 0.875)]
    assert [red > blue for red, _, blue, _ in nexuses] == [False, True]


def test_the_guide_leads_through_every_phase_and_outlasts_a_reload(page):
    page.set_viewport_size({"width": 1000, "height": 760})
    page.goto("/beat")
    button(page, "Learn to play").click()
    page.get_by_label("Pace", exact=True).and_(page.locator("header *")).select_option("16")

    def lesson(title, phase="Open play"):
        expect(region(page, "Guide").get_by_role("heading")).to_have_text(title)
        expect(page.get_by_label("Phase", exact=True)).to_contain_text(phase)

    lesson("This is your Nexus")
    button(page, "Got it").click()
    lesson("Build a land")
    play(page, "Plains")
    lesson("Summon a unit")
    play(page, "Elite Vanguard")
    lesson("Set the pace")
    button(page, "Got it").click()
    lesson("March")
    hexes(page, "your Elite Vanguard").press("Enter")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    lesson("Attack in secret")
    button(page, "Skip this").click()
    lesson("The reveal", "Blocks")
    button(page, "Got it").click()
    lesson("Choose your blocks", "Blocks")
    switch = region(page, "Blocks").get_by_role("button")
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "false")
    hexes(page, "your Elite Vanguard").click()
    expect(switch).to_have_attribute("aria-pressed", "true")
    button(page, "Got it").click()
    lesson("Tricks", "Tricks")
    page.add_init_script(WITH_WEBGL)
    page.reload()
    lesson("Tricks", "Tricks")
    button(page, "Got it").click()
    button(page, "Play on").click()
    lesson("Now win")
    expect(region(page, "Log")).to_contain_text("Brushstrider died")
    assert page.locator("canvas").evaluate("canvas => canvas.getContext('webgl2') !== null")


class Wire:
    """All that the server sends to one page. `cut` drops its socket, as a network would."""

    def __init__(self, page):
        self.frames, self.answers, self._ends, self._page = [], [], [], page
        page.route_web_socket(re.compile("/api/"), self._relay)
        page.route(re.compile("/api/.*beat"), self._fetch)

    def _relay(self, socket):
        def hear(text):
            self.frames.append(text)
            socket.send(text)

        server = socket.connect_to_server()
        server.on_message(hear)
        self._ends = [server, socket]

    def _fetch(self, route):
        answer = route.fetch()
        self.answers.append(answer.text())
        route.fulfill(response=answer)

    def cut(self):
        for end in self._ends:
            end.close()

    def await_holds(self, first, second):
        """Until time has stood for one reason and then the other. With None, it runs."""
        for _ in range(PATIENCE_MILLISECONDS // 50):
            told = map(json.loads, self.frames)
            holds = [
                hold for hold, _ in groupby(it["pulse"]["hold"] for it in told if "pulse" in it)
            ]
            if (first, second) in pairwise(holds):
                return
            self._page.wait_for_timeout(50)
        raise AssertionError(holds)

    def units(self, seat):
        """Each sight of a seat's units, with the phase that it was in."""
        views = [view for text in self.frames if (view := json.loads(text).get("view"))]
        return [
            (view["timing"]["phase"], each["unit"])
            for view in views
            for each in view["permanents"]
            if each["unit"] and each["seat"] == seat
        ]


def test_two_browsers_play_each_other_and_no_secret_crosses_the_wire(chromium, page, workbench):
    for kind in KINDS:
        add_deck(workbench, "Scout", kind)
    with visiting(chromium, workbench) as guest:
        pages, wires, asked = (page, guest), (Wire(page), Wire(guest)), []
        guest.on("request", lambda request: asked.append(request.url))
        page.goto("/beat")
        page.get_by_label("Your deck").select_option("Red Scout")
        page.get_by_label("Their deck").select_option("Green Scout")
        page.get_by_label("Opponent").select_option("person")
        page.get_by_label("Pace").select_option("0.5")
        button(page, "Make a link").click()
        guest.goto(page.get_by_label("Invitation").input_value())
        button(guest, "Take the seat").click()

        for each in pages:
            expect(button(each, "Scout, playable")).to_be_visible()
            each.keyboard.press("c")
        button(guest, "Scout, playable").hover()
        expect(region(guest, "Card")).to_contain_text("all its text but flying, haste")
        wires[1].await_holds("countdown", None)
        for each in pages:
            hexes(each, "^G4; lit").press("Enter")
        for each in pages:
            expect(hexes(each, "your Scout")).to_be_visible()
            each.keyboard.press("a")
        hexes(guest, "^G6").press("Enter")
        expect(hexes(page, "^G8; their Scout")).to_be_visible()
        hexes(page, "their Scout").press("Enter")
        expect(hexes(guest, "^G7; their Scout")).to_be_visible()

        wires[1].cut()
        wires[0].await_holds("away", "countdown")
        for each in pages:
            expect(each.get_by_text("Reconnecting")).to_have_count(0)
            each.keyboard.press("r")
        expect(region(guest, "Blocks")).to_contain_text("Scout 3/9 → Scout")
        button(guest, "Menu").click()
        button(guest, "Concede").click()
        expect(page.get_by_role("status", name="Victory")).to_contain_text("conceded")
        expect(guest.get_by_role("status", name="Defeat")).to_be_visible()
        keys = [each.url.rpartition("/")[2] for each in pages]

    assert all("/api/guest/" in url for url in asked if "/api/" in url)
    for seat, kind in enumerate(KINDS):
        own, other = ("".join(wires[it].frames + wires[it].answers) for it in (seat, 1 - seat))
        secret = re.compile(rf"\b({'|'.join(KINDS[kind])})\b|{keys[seat]}")
        assert len(set(secret.findall(own))) > 2
        assert secret.search(other) is None
        for phase, unit in wires[1 - seat].units(seat):
            assert unit["plan"] is None
            assert unit["attacking"] is None or phase != "open"
            assert unit["blocking"] is None or phase in ("tricks", "damage")
    assert any(phase == "open" and unit["plan"]["target"] for phase, unit in wires[0].units(0))
    assert any(unit["attacking"] for _, unit in wires[1].units(0))
    assert any(phase == "blocks" and unit["blocking"] for phase, unit in wires[1].units(1))

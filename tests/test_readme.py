import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert result.attempted > 0
    assert result.failed == 0


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_examples_of_search_run():
    page = (ROOT / "docs/search.md").read_text(encoding="utf-8")
    first, second = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {}
    exec(first + second, names)
    assert names["agent"].analyse(names["game"]).nodes == 200


def test_the_walk_through_the_code_names_what_is_there():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    places = re.findall(r"`([\w/]+\.py)` `(\w+)`", page)
    assert len(places) > 15
    for path, name in places:
        source = (ROOT / "src/apnap" / path).read_text(encoding="utf-8")
        assert re.search(rf"(def|class) {name}\b", source), f"{path} has no {name}"

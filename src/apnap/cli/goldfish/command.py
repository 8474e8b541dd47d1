"""The options of `apnap goldfish`, and its three jobs: to run, to compile and to show a run."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from apnap.api.cards import Cards
from apnap.api.deck import Deck, card_data
from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.goldfish.report import render
from apnap.cli.terminal import progress_bar
from apnap.core.errors import InvalidInput
from apnap.core.files import check_writable
from apnap.core.spelling import quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.finding import find_deck
from apnap.goldfish.properties import Model, save_properties
from apnap.goldfish.runs.asking import Asked, gather
from apnap.goldfish.runs.entry import run
from apnap.goldfish.runs.saved import Run, run_verdict
from apnap.goldfish.trials import MODES, NODES_A_GAME, Effort

_ANY_JOB = ("as_json", "forge", "card_files")


@click.command(context_settings={"show_default": True})
@click.argument("path", metavar="DECK", required=False)
@click.option(
    "--property",
    "-p",
    "texts",
    metavar="TEXT",
    multiple=True,
    help="Such as 'by turn 4: at least 4 lands in play'. Repeated, one line must meet them all.",
)
@click.option("--properties", "files", metavar="FILE", multiple=True, help="A file of them.")
@click.option("--games", metavar="N", default=1000, help="How many shuffles to try.")
@click.option("--seed", metavar="S", default=0, help="The same seed gives the same shuffles.")
@click.option("--versus", metavar="DECK", help="A second version, to compare on the same seeds.")
@click.option(
    "--mulligans", metavar="N", default=0, help="Take so many, or with --keep at most so many."
)
@click.option("--keep", metavar="MIN-MAX", help="Keep a hand with so many lands, such as 2-5.")
@click.option("--draw", "on_the_draw", is_flag=True, help="Be on the draw, not on the play.")
@click.option(
    "--hand",
    metavar="CARDS",
    multiple=True,
    help="Cards that are in every opening hand, such as '2 Forest; Sol Ring'.",
)
@click.option("--position", metavar="FILE", help="Start from a .pzl position.")
@click.option("--blanks", is_flag=True, help="Play cards that are not modelled as blanks.")
@click.option("--instant-speed", is_flag=True, help="Also act at other times than a sorcery can.")
@click.option(
    "--mode",
    type=click.Choice(MODES),
    default=Effort.mode,
    help="An exhaustive search never prunes.",
)
@click.option(
    "--nodes",
    metavar="N",
    type=int,
    help=f"The search's budget for each game. [default: {NODES_A_GAME:,} on average]",
)
@click.option("--worlds", metavar="N", default=Effort.worlds, help="Shuffles the pilot imagines.")
@click.option("--no-pilot", is_flag=True, help='Report only "possible", which is quicker.')
@click.option("--jobs", metavar="J", type=int, help="Worker processes. [default: one a core]")
@click.option("--ray", metavar="ADDRESS", help="Run on a Ray cluster instead: auto, or HOST:PORT.")
@click.option("--model", metavar="PROVIDER:NAME", help="A language model to read the English.")
@click.option(
    "--compile", "compiled", metavar="FILE", help="Only write the properties' code, for review."
)
@click.option("--save", metavar="FILE", help="Write the run as JSON, with some search trees.")
@click.option("--show", metavar="FILE", help="Only report a run that was saved.")
@answers(render)
@with_cards
def goldfish(
    path: str | None,
    texts: tuple[str, ...],
    files: tuple[str, ...],
    compiled: str | None,
    save: str | None,
    show: str | None,
    cards: Cards,
    **options: Any,
) -> Verdict:
    """Find how often a deck can do something by a turn, against an opponent who does nothing.

    \b
    apnap goldfish red_green_commander -p "Commander cast by turn 4"
    """
    if show is not None:
        _refuse_all_but("show")
        return run_verdict(Run.load(show))
    if path is None:
        raise InvalidInput("name a deck: a file, a link or a starter such as red_green_commander")
    asked: list[Asked] = [*map(Path, files), *texts]
    if not asked:
        raise InvalidInput("give a property, such as --property '4 lands by turn 4'")
    if compiled is not None:
        _refuse_all_but("compiled", "path", "texts", "files", "model")
        return _compile(find_deck(path, cards), asked, options["model"], compiled)
    if save is not None:
        check_writable(save)
    deck, options = find_deck(path, cards), _understood(options, cards)
    warn_if_interpreted()
    with progress_bar("Goldfishing", options["games"]) as advance:
        shown = [0]

        def progress(done: int, _: int) -> None:
            advance(done - shown[0])
            shown[0] = done

        finished = run(deck, asked, progress=progress, **options)
    return run_verdict(finished, [] if save is None else _save(finished, save))


def _refuse_all_but(job: str, *others: str) -> None:
    context = click.get_current_context()
    spelled = {each.name or "": each.opts[0] for each in context.command.params} | {"path": "DECK"}
    for name in spelled:
        is_given = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if is_given and name not in (job, *others, *_ANY_JOB):
            raise InvalidInput(f"{spelled[job]} plays no games, so it takes no {spelled[name]}")


def _understood(options: dict[str, Any], cards: Cards) -> dict[str, Any]:
    """As `run` takes them."""
    if options.pop("no_pilot"):
        options["worlds"] = 0
    versus, keep = options["versus"], options["keep"]
    return options | {
        "versus": None if versus is None else find_deck(versus, cards),
        "keep": None if keep is None else _lands_to_keep(keep),
        "hand": [name for given in options["hand"] for name in _names_in(given)],
    }


def _lands_to_keep(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9])\s*(?:-|\u2013|to|,|\.\.)\s*([0-9])\s*", text)
    if found is None:
        raise InvalidInput(f"--keep is the least and the most lands, as in 2-5, not {quoted(text)}")
    return int(found[1]), int(found[2])


def _names_in(text: str) -> list[str]:
    names: list[str] = []
    for item in filter(None, map(str.strip, re.split("[;\n]", text))):
        found = re.fullmatch(r"([0-9]{1,2})x?\s+(.+)", item)
        names += [found[2]] * int(found[1]) if found else [item]
    return names


def _compile(deck: Deck, asked: Sequence[Asked], model: str | None, path: str) -> Verdict:
    """A property with no valid code is written too, for the user to mend."""
    check_writable(path)
    properties = gather(asked, deck, None if model is None else Model.named(model))
    save_properties(path, properties)
    invalid = sum(not each.is_valid for each in properties)
    reason = f"{invalid} of {len(properties)} properties have no valid code" if invalid else ""
    listed = [each.to_dict() | {"mark": each.mark} for each in properties]
    result = {"compiled": path, "properties": listed}
    return Verdict(Outcome.SUPPORTED, reason, (), card_data([deck]), result, failed=bool(invalid))


def _save(finished: Run, path: str) -> list[str]:
    """Why it was not saved. The results must not be lost for that."""
    try:
        finished.save(path)
    except InvalidInput as error:
        return [str(error)]
    except KeyboardInterrupt:
        return [f"{path}: was not written, because of Ctrl-C"]
    return []

"""`apnap deck random`."""

from pathlib import Path

from apnap.api.cards import Cards
from apnap.api.deck import card_data, written_as
from apnap.cli.terminal import print_file, refuse, say
from apnap.core.errors import InvalidInput
from apnap.core.files import write_text
from apnap.core.spelling import quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.building.builder import DeckBuilder
from apnap.decks.building.shortage import ThinPool
from apnap.decks.building.shorthand import counted_names, set_codes
from apnap.formats.decklists.forms import form_for

_WITH_THE_RECIPE = "forge"


def render(verdict: Verdict) -> None:
    if verdict.outcome is not Outcome.SUPPORTED:
        refuse(verdict)
    elif verdict.result["file"] is not None:
        say(verdict.reason)
    else:
        print_file(verdict.result["text"])


def _overrides(settings: tuple[str, ...]) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise InvalidInput(
                f"--profile takes KEY=VALUE, such as lands=20, not {quoted(setting)}"
            )
    pairs = (setting.partition("=") for setting in settings)
    return {key.strip().replace("-", "_"): value for key, _, value in pairs}


def run(
    cards: Cards,
    colors: str | None,
    size: int | None,
    include: tuple[str, ...],
    profile: tuple[str, ...],
    seed: int | None,
    format_: str | None,
    codes: tuple[str, ...],
    pool: tuple[str, ...],
    collection: tuple[str, ...],
    allow_unsupported: bool,
    skip_unknown: bool,
    output: str | None,
    form: str | None,
    lists: str,
    catalog: str | None,
) -> Verdict:
    form = form_for(output, form) if output or form else _WITH_THE_RECIPE
    overrides = _overrides(profile)
    builder = DeckBuilder(
        cards,
        format=format_,
        sets=set_codes(codes),
        pool=[Path(path) for path in pool] or None,
        collection=collection or None,
        unsupported=allow_unsupported,
        skip_unknown=skip_unknown,
        lists=lists,
        catalog=catalog,
    )
    try:
        deck = builder.build(
            colors, size=size, include=counted_names(include, cards), profile=overrides, seed=seed
        )
    except ThinPool as thin:
        limits = {"card_data": cards.revision}
        return Verdict(Outcome.INVALID_INPUT, str(thin), limits=limits, result=thin.to_dict())
    text, recipe = written_as(deck, form).text, deck.recipe or {}
    if output is not None:
        write_text(output, text)
    return Verdict(
        Outcome.SUPPORTED,
        f"Built {deck.name}" + (f", and wrote it to {output}" if output else ""),
        limits=card_data([deck]),
        result={"name": deck.name, "main": deck.main, "commanders": deck.commanders}
        | {"seed": recipe["arguments"]["seed"], "recipe": recipe}
        | {"form": form, "file": output, "text": text},
    )

"""`apnap cards export`."""

from apnap.api.cards import Cards
from apnap.cli.terminal import plural, print_file, say
from apnap.core.files import write_text
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.card_json.files import card_document
from apnap.formats.strict_json import format_json


def render(verdict: Verdict, output: str | None) -> None:
    if output is None:
        print_file(format_json(dict(verdict.result)))
    else:
        say(verdict.reason)


def run(cards: Cards, names: tuple[str, ...], output: str | None) -> Verdict:
    if " ".join(names) in cards:  # one name, typed without quotes
        names = (" ".join(names),)
    chosen = [cards.definition(name) for name in dict.fromkeys(map(cards.spelled, names))]
    document = card_document(chosen)
    reason = f"Exported {plural(len(chosen), 'card')}"
    if output is not None:
        write_text(output, format_json(document))
        reason += f" to {output}"
    return Verdict(Outcome.SUPPORTED, reason, limits={"card_data": cards.revision}, result=document)

"""`apnap cards show`."""

from typing import Any

from rich.panel import Panel

from apnap.api.cards import Cards
from apnap.api.printed import printed
from apnap.cli.terminal import console, styled
from apnap.core.verdict import Outcome, Verdict


def render(verdict: Verdict) -> None:
    card, screen = verdict.result, console()
    lines = [card["type_line"], card["text"], card["size"]]
    title = styled(f"{card['name']}  {card['cost']}".strip(), "bold")
    body = styled("\n\n".join(filter(None, lines)))
    screen.print(Panel(body, title=title, title_align="left", width=min(screen.width, 72)))
    if card["supported"]:
        screen.print(styled("Supported", "green"))
    else:
        screen.print(styled("Unsupported. Not modelled:", "red"))
    for line in card["missing"] + verdict.limits["card_models"].get(card["name"], []):
        screen.print(f"  {line}")


def run(cards: Cards, words: tuple[str, ...]) -> Verdict:
    name = cards.spelled(" ".join(words))
    result = printed(cards, name)
    limits: dict[str, Any] = {"card_data": cards.revision, "card_models": {}}
    if missing := result["missing"]:
        result["unsupported"] = {name: missing}
        reason = f"{name}: not modelled: {'; '.join(missing)}"
        return Verdict(Outcome.UNSUPPORTED, reason, limits=limits, result=result)
    card = cards.definition(name)
    if card.limits:
        limits["card_models"][name] = list(card.limits)
    return Verdict(Outcome.SUPPORTED, f"{name} is supported", limits=limits, result=result)

"""Forge's costs, such as `2 B T Sac<1/CARDNAME>`. The parts in brackets are in `cost_parts`."""

import re

from apnap.engine.state.abilities import Cost
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope

_TOKEN = re.compile(r"[^\s<]+<[^>]*>|\S+")
_SYMBOL = re.compile(r"[0-9]+|X|[WUBRGC2P](/?[WUBRGCP]){0,2}")


def mana_symbols(text: str) -> str:
    """`2 WU BP` as `{2}{W/U}{B/P}`."""
    symbols = []
    for token in text.split():
        if not _SYMBOL.fullmatch(token):
            raise Missing(f"mana symbol {token}")
        halves = [token] if token.isdigit() else sorted(token.replace("/", ""), key="P".__eq__)
        symbols.append("{" + "/".join(halves) + "}")
    return "".join(symbols)


def cost(scope: Scope, text: str) -> Cost:
    """An X in it is one that the payer announces."""
    mana = []
    parts = []
    tap = False
    for token in _TOKEN.findall(text):
        if token == "T":
            tap = True
        elif _SYMBOL.fullmatch(token):
            mana.append(token)
        else:
            with scope.unit.collecting():
                parts.append(registry.cost_part.translate(scope, token))
    if "X" in mana:
        require_announced_x(scope)
    return Cost(mana_symbols(" ".join(token for token in mana if token != "0")), tap, tuple(parts))


def is_x_announced(scope: Scope) -> bool:
    """Whether the script's X is the payer's to choose, and not a number that it works out."""
    return scope.unit.face.svars.get("X", "Count$xPaid") == "Count$xPaid"


def require_announced_x(scope: Scope) -> None:
    if not is_x_announced(scope):
        raise Missing("X in a cost that the card defines")
    scope.unit.used_svars.add("X")
    scope.has_x = True

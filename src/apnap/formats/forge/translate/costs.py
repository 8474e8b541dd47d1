"""Forge's costs, such as `2 B T Sac<1/CARDNAME>`. The parts in brackets are in `cost_parts`."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured, X
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.easing_costs import PayInstead, reads_targets
from apnap.engine.mechanics.filters import Among, IsType, Not
from apnap.engine.mechanics.flow import MayPay
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.rare.cost_terms import PayForTarget
from apnap.engine.mechanics.rare.mana_due import ManaForTarget, MoreMana
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.state.abilities import Cost
from apnap.engine.state.words import Amount, CostPart, Number
from apnap.formats.forge.script import in_braces
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope

_TOKEN = re.compile(r"[^\s<]+<[^>]*>|\S+")
_WITH_VALUE_X = re.compile(r"(Sac|Discard)<1/([^/>]*cmc(?:EQ|GT)X[^/>]*)")
# What follows the other fields of a part is only for display.
SHOWN_PART = r"(?:/[^>]*)?"
OWN_NAMES = ("CARDNAME", "NICKNAME")
_X_PAID = "Count$xPaid"
_MANA_VALUE = Measured(MANA_VALUE, SOURCE)
_SYMBOL = re.compile(r"[0-9]+|X|S|[WUBRGC2P](/?[WUBRGCP]){0,2}")


def mana_symbols(text: str) -> str:
    """As `script.in_braces`, for symbols that are modelled."""
    for token in text.split():
        if not _SYMBOL.fullmatch(token):
            raise Missing(f"mana symbol {token}")
    return in_braces(text)


def cost(scope: Scope, text: str) -> Cost:
    """An X in it is one that the payer announces."""
    mana = []
    parts: list[CostPart] = []
    tap = False
    least_x = 1 if "X1+/" in text else 0
    most_x = None
    for token in _TOKEN.findall(
        text.replace("ChooseCreatureType<1> Behold<", "BeholdOfChosenType<")
    ):
        if token == "T":
            tap = True
        elif bound := re.fullmatch(r"XMin(\d)", token):
            least_x = int(bound[1])
        elif bound := re.fullmatch(r"XMax<(\w+)>", token):
            most_x = scope.amount(bound[1])
        elif bent := re.fullmatch(r"Waterbend<(\d+|X)>", token):  # CR 701.67
            mana.append(bent[1])
            parts.append(_waterbending(X() if bent[1] == "X" else Number(int(bent[1]))))
        elif token == "Waterbend<ConvertedManaCost>":
            parts += [MoreMana(_MANA_VALUE), _waterbending(_MANA_VALUE)]
        elif token == "ConvertedManaCost":
            parts.append(MoreMana(_MANA_VALUE))
        elif _SYMBOL.fullmatch(token):
            mana.append(token)
            scope.has_x = scope.has_x or (token == "X" and is_x_announced(scope))
        else:
            with scope.unit.collecting():
                parts.append(registry.cost_part.translate(scope, token))
    if "X" in mana:
        require_announced_x(scope)
    symbols = mana_symbols(" ".join(token for token in mana if token != "0"))
    return Cost(symbols, tap, _in_payable_order(parts, tap), least_x=least_x, most_x=most_x)


def _waterbending(most: Amount) -> CostPart:
    return PayInstead("waterbend", IsType(("artifact", "creature")), most=most)


def _in_payable_order(parts: list[CostPart], tap: bool) -> tuple[CostPart, ...]:
    """The source is given up last, and cannot pay twice (CR 118.10)."""
    last = [part for part in parts if isinstance(part, PayWith) and part.filter is None]
    ordered: list[CostPart] = []
    for part in parts:
        if isinstance(part, PayWith) and part.filter is not None:
            is_taken = tap if part.action == "tap" else any(own.zone == part.zone for own in last)
            others = all_of(part.filter, Not(Among(SOURCE)))
            ordered.append(replace(part, filter=others) if is_taken else part)
        elif part not in last:
            ordered.append(part)
    return (*ordered, *last)


def without_late_parts(scope: Scope, text: str) -> tuple[str, list[str]]:
    """An ability's cost, and the parts of it with an X that the card defines.

    Those are read after the rest of the ability, whose targets they may depend on.
    """
    tokens = _TOKEN.findall(text)
    late = [each for each in tokens if each == "X" or _WITH_VALUE_X.match(each)]
    if is_x_announced(scope) or not late:
        return text, []
    return " ".join(each for each in tokens if each not in late), late


def late_parts(scope: Scope, tokens: list[str]) -> list[CostPart]:
    parts: list[CostPart] = []
    for token in tokens:
        amount = scope.amount("X")
        if given := _WITH_VALUE_X.match(token):
            action, zone = (
                ("sacrifice", "battlefield") if given[1] == "Sac" else ("discard", "hand")
            )
            parts.append(PayForTarget(PayWith(action, scope.filter(given[2]), zone=zone)))
        elif re.search("Chosen|TargetedObjects", scope.unit.face.svars["X"]):
            raise Missing("X in a cost that depends on a choice")
        elif reads_targets(amount):
            parts.append(ManaForTarget(amount))
        else:
            parts.append(MoreMana(amount))
    return parts


def fixed_cost(scope: Scope, text: str) -> Cost:
    """A cost that is paid during a resolution, where nobody announces an X."""
    had_x = scope.has_x
    found = cost(scope, text)
    if scope.has_x and not had_x:
        raise Missing("X announced during a resolution")
    return found


def offer(scope: Scope, text: str) -> MayPay:
    """A cost that you may pay during a resolution, with nothing yet to follow from it."""
    if re.fullmatch(r"[A-Z]\w*", text) and scope.unit.face.svars.get(text, _X_PAID) != _X_PAID:
        return MayPay(Cost("{1}"), times=scope.amount(text))
    had_x, scope.has_x = scope.has_x, False
    found = cost(scope, text.removeprefix("Mandatory "))
    if scope.has_x and had_x and _X_PAID not in scope.amounts_named:  # or it is not the spell's
        raise Missing("X announced in a trigger's cost")
    chooses_x, scope.has_x = scope.has_x, scope.has_x or had_x
    if chooses_x:
        scope.amounts_named.pop(_X_PAID, None)
    return MayPay(found, chooses_x=chooses_x, compulsory=text.startswith("Mandatory "))


def cost_amount(scope: Scope, text: str) -> Amount | None:
    """How many of something a cost takes. None is an X that the payer announces."""
    if text == "ConvertedManaCost":
        return _MANA_VALUE
    if text == "X" and is_x_announced(scope):
        require_announced_x(scope)
        return None
    if _X_PAID in scope.unit.texts_behind(text):
        raise Missing("cost that depends on X")
    return scope.amount(text)


def is_x_announced(scope: Scope) -> bool:
    """Whether the script's X is the payer's to choose, and not a number that it works out."""
    return scope.unit.face.svars.get("X", _X_PAID) == _X_PAID


def require_announced_x(scope: Scope) -> None:
    if not is_x_announced(scope):
        raise Missing("X in a cost that the card defines")
    scope.unit.used_svars.add("X")
    scope.has_x = True

"""Costs that are paid with cards and permanents."""

import re

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing, PayFromLibrary, PayWith
from apnap.engine.mechanics.filters import Among, ControlledBy, Not, OwnedBy
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.cost_parts import PayByUntapping
from apnap.engine.mechanics.rare.history import OfNthEvent
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Noted
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import ANYTHING, CostPart
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.costs import (
    OWN_NAMES,
    cost_amount,
    is_x_announced,
    require_announced_x,
)
from apnap.formats.forge.translate.registry import Missing, cost_part
from apnap.formats.forge.translate.scope import Scope

# Forge's name: our action, the zone, and the name that later instructions know the objects by.
_WAYS = {
    "Sac": ("sacrifice", "battlefield", "Sacrificed"),
    "Discard": ("discard", "hand", "Discarded"),
    "Exile": ("exile", "battlefield", "Exiled"),
    "ExileFromGrave": ("exile", "graveyard", "Exiled"),
    "ExileFromHand": ("exile", "hand", "Exiled"),
    "Return": ("return", "battlefield", "Returned"),
    "tapXType": ("tap", "battlefield", "Tapped"),
    "Reveal": ("reveal", "hand", "Revealed"),
}

cost_part.constants(
    {
        "Q": PayByUntapping(),
        "PutCardToLibFromBattlefield<1/-1/CARDNAME>": PayByDoing(
            Move(SOURCE, "library", ("battlefield",), bottom=True)
        ),
    }
)


@cost_part(rf"({'|'.join(_WAYS)})<(\w+)/([^/>]+)(?:/[^>]*)?>")
def _with_objects(scope: Scope, way: str, count: str, valid: str) -> CostPart | None:
    action, zone, name = _WAYS[way]
    scope.objects_named[name] = scope.objects_named[f"{name}Cards"] = Noted(PAID + action)
    if valid in OWN_NAMES:
        return PayWith(action, zone=zone) if count == "1" else None
    if way in ("Discard", "Reveal") and valid == "Hand":
        others = all_of(OwnedBy(YOU), Not(Among(SOURCE)))
        is_spell = scope.unit.is_instant_or_sorcery
        hand = Every(others if is_spell else OwnedBy(YOU), ("hand",))
        return PayWith(action, ANYTHING, Count(hand), zone)
    if count == "All" or (count, valid) == ("1", "All"):
        wanted = ANYTHING if valid == "All" else scope.filter(valid)
        return PayWith(
            action, wanted, Count(Every(all_of(wanted, ControlledBy(YOU)), (zone,))), zone
        )
    if (way, valid) == ("Discard", "LastDrawn"):
        drawn = OfNthEvent(On(("draw",), player=Among(YOU)), -1)
        return PayWith(action, Among(drawn), cost_amount(scope, count), zone)
    if re.search("With(Different|Same)Name|SameColor|withTotal|withTypes|TypeWith$", valid):
        return None  # see `groups`
    if (way, valid) == ("Discard", "Random"):
        return PayWith(action, ANYTHING, cost_amount(scope, count), zone, at_random=True)
    if scope.unit.svars_behind(valid) == {"X"} and "cmcEQX" in valid and is_x_announced(scope):
        require_announced_x(scope)
    elif scope.unit.svars_behind(valid):
        raise Missing("cost whose objects depend on a variable")
    return PayWith(action, scope.filter(valid.replace(";", ",")), cost_amount(scope, count), zone)


@cost_part(r"Mill<(\d+)>")
def _mill(scope: Scope, count: str) -> CostPart:
    scope.objects_named["Milled"] = Noted(PAID + "mill")
    return PayFromLibrary(scope.amount(count))


@cost_part(r"ExileFromTop<(\d+)/Card(?:/[^>]*)?>")
def _exile_from_top(scope: Scope, count: str) -> CostPart:
    scope.objects_named["Exiled"] = Noted(PAID + "exile")
    return PayFromLibrary(scope.amount(count), exile=True)

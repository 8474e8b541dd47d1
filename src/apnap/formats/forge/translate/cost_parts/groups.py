"""Costs that are paid with objects which go together, or once for each age counter."""

from collections.abc import Callable

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.changes import SetController
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing, PayWithPower
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import Discard, Reveal
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import ControlledBy, Not, OwnedBy
from apnap.engine.mechanics.measures import MANA_VALUE, AsSeenBy, CardsIn
from apnap.engine.mechanics.rare.chance import FlipCoin
from apnap.engine.mechanics.rare.cost_parts import PayByChoosing, PayByChoosingType
from apnap.engine.mechanics.rare.cost_terms import PayRepeatedly
from apnap.engine.mechanics.rare.counter_kinds import CanGetCounters
from apnap.engine.mechanics.rare.group_costs import (
    PayByExilingTotal,
    PayByExilingTypes,
    PayByExilingValueX,
    PayWithGroup,
)
from apnap.engine.mechanics.rare.target_groups import AllAlike, AllUnlike
from apnap.engine.mechanics.selectors import EACH_PLAYER, YOU, AsTheyAre, Every, Noted
from apnap.engine.mechanics.tapping import Tap
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Move, Sacrifice
from apnap.engine.state.abilities import FOREVER
from apnap.engine.state.words import ANYTHING, ONE, CostPart, Effect, Number, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.costs import SHOWN_PART, require_announced_x
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_TAPPED

_ACTIONS: dict[str, tuple[str, str, Callable[[Selector], Effect]]] = {
    "Sac": ("sacrifice", "battlefield", Sacrifice),
    "Discard": ("discard", "hand", Discard),
    "Reveal": ("reveal", "hand", Reveal),
}
_GROUPS = {
    "WithDifferentNames": AllUnlike("name"),
    "WithSameName": AllAlike("name"),
    "SameColor": AllAlike("color"),
}
_GRAVEYARDS = Every(zones=("graveyard",))
_CHOSEN = Noted(PAID + "choose")

cost_part.constants({"FlipCoin<1>": PayRepeatedly(PayByDoing(FlipCoin()))})


@cost_part(rf"({'|'.join(_ACTIONS)})<(\d)/(?:([\w.]+)\+)?({'|'.join(_GROUPS)}){SHOWN_PART}>")
def _with_a_group(scope: Scope, way: str, count: str, valid: str | None, group: str) -> CostPart:
    purpose, zone, does = _ACTIONS[way]
    wanted = all_of(scope.filter(valid or "Card"), CanBeSacrificed() if way == "Sac" else ANYTHING)
    yours, effect = Every(ControlledBy(YOU), (zone,)), does(Noted(PAID + purpose))
    return PayWithGroup(yours, effect, purpose, wanted, int(count), _GROUPS[group])


@cost_part(rf"tapXType<(\d)/(\w+)\.sharesCreatureTypeWith{SHOWN_PART}>")
def _tap_kin(scope: Scope, count: str, valid: str) -> CostPart:
    wanted = all_of(scope.filter(valid), Not(IS_TAPPED))
    yours, tapping = Every(ControlledBy(YOU)), Tap(Noted(PAID + "tap"))
    return PayWithGroup(yours, tapping, "tap", wanted, int(count), AllAlike("creature_type"))


@cost_part(rf"ExileSameGrave<(\d)/(\w+){SHOWN_PART}>")
def _from_one_graveyard(scope: Scope, count: str, valid: str) -> CostPart:
    exiling = Move(Noted(PAID + "exile"), "exile")
    return PayWithGroup(
        _GRAVEYARDS, exiling, "exile", scope.filter(valid), int(count), AllAlike("controller")
    )


@cost_part(r"PutCardToLibFromSameGrave<([1-9])/-1/Card>")
def _recycle(scope: Scope, text: str) -> CostPart:
    count, recycling = int(text), Move(_CHOSEN, "library", bottom=True)
    once = PayWithGroup(_GRAVEYARDS, recycling, "choose", ANYTHING, count, AllAlike("controller"))
    sets = Arithmetic(Measured(CardsIn("graveyard"), YOU), "/down", Number(count))
    return PayRepeatedly(once, most=Measured(AsSeenBy(sets), EACH_PLAYER))


@cost_part(rf"GainControl<1/(\w+\.YouDontCtrl){SHOWN_PART}>")
def _seize(scope: Scope, valid: str) -> CostPart:
    theirs = Every(scope.filter(valid))
    seizing = Apply(_CHOSEN, (SetController(),), FOREVER)
    return PayRepeatedly(PayByChoosing(theirs, seizing, "choose"), most=Count(theirs))


@cost_part(rf"AddCounter<1/(\w+)/(Creature\.OppCtrl|Card\.targetedBy){SHOWN_PART}>")
def _counter_on_another(scope: Scope, name: str, valid: str) -> CostPart:
    kind = counter_kind(name)
    wanted = all_of(scope.filter(valid), CanGetCounters(kind))
    return PayRepeatedly(PayByChoosing(Every(), PutCounters(kind, ONE, _CHOSEN), "choose", wanted))


@cost_part(rf"ExileFromGrave<1\+/([\w.]+)\+withTotalCMCGE(\d+){SHOWN_PART}>")
def _exile_enough(scope: Scope, valid: str, total: str) -> CostPart:
    return PayByExilingTotal(MANA_VALUE, scope.amount(total), scope.filter(valid))


@cost_part(rf"Exile<1\+/([\w.]+)\+withTotalCMCEQX{SHOWN_PART}>")
def _exile_exactly(scope: Scope, valid: str) -> CostPart:
    require_announced_x(scope)
    return PayByExilingValueX(Every(all_of(scope.filter(valid), ControlledBy(YOU))))


@cost_part(rf"ExileFromGrave<X/([\w.]+)\+withTypesGE(\d){SHOWN_PART}>")
def _exile_types(scope: Scope, valid: str, least: str) -> CostPart:
    cards = Every(all_of(scope.filter(valid), OwnedBy(YOU)), ("graveyard",))
    return PayByExilingTypes(cards, int(least))


@cost_part(r"tapXType<Any/Creature\.Other\+withTotalPowerGE(\d+)>")
def _tap_enough(scope: Scope, total: str) -> CostPart:
    return PayWithPower(int(total), "tap together")


@cost_part(r"ChooseCreatureType<1>")
def _choose_a_type(scope: Scope) -> CostPart | None:
    is_read = "TypeChosenInCasting" in str(scope.unit.face.svars)
    return PayByChoosingType() if is_read else None


@cost_part(r"ExileFromGrave<1\+/Card\.(\w+)\+withTotalManaSymbols_(\w+)_GE(\d+)>")
def _exile_symbols(scope: Scope, quality: str, color: str, total: str) -> CostPart:
    wanted = scope.filter(f"Card.{quality}")
    scope.objects_named["ExiledWith"] = AsTheyAre(Noted(PAID + "exile"))
    return PayByExilingTotal(ManaSymbols((color.lower(),)), scope.amount(total), wanted)

"""Costs that unattach the Equipment which grants the ability."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PAID, PayByDoing
from apnap.engine.mechanics.counter_effects import RemoveCounters
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.attaching import Unattach
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.granters import Granter
from apnap.engine.mechanics.selectors import HOST
from apnap.engine.state.words import CostPart
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope


@cost_part(r"Unattach<OriginalHost/[^>]*>")
def _unattach_granter(scope: Scope) -> CostPart | None:
    return PayByDoing(Unattach(Granter())) if scope.is_granted else None


cost_part.constants({"Unattach<CARDNAME/CARDNAME>": PayByDoing(OnlyIf(Exists(HOST), Unattach()))})


@cost_part(r"SubCounter<All/(\w+)/OriginalHost/[^>]*>")
def _empty_granter(scope: Scope, name: str) -> CostPart | None:
    kind = counter_kind(name)
    noting = NoteNumber(Measured(Counters(kind), Granter()), PAID + "counters")
    removing = RemoveCounters(kind, None, Granter())
    return PayByDoing(in_sequence(noting, removing)) if scope.is_granted else None

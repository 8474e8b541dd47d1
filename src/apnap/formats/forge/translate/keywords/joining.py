"""Keywords by which creatures join others: banding and mutate."""

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.filters import IS_CREATURE, HasKeyword, IsSubtype, Not, OwnedBy
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.bands import FormBand, IsBandedWith
from apnap.engine.mechanics.rare.mutating import TIMES_MUTATED, Mutate
from apnap.engine.mechanics.selectors import SOURCE, FromEvent, OwnerOf, Targeted
from apnap.engine.state.abilities import CastOption, Spell, Target, Triggered
from apnap.engine.state.banding import BANDING, BandsWithOther
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, keyword, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch

_FORMING = Triggered(On(("attack",), ITSELF), immediate=True, effect=FormBand())

keyword.constants({"Banding": [Shorthand(BANDING, (_FORMING,))]})
count.constants({"Count$TimesMutated": NotedNumber(TIMES_MUTATED, on_source=True)})
object_property.constants(
    {"attackersBandedWith": IsBandedWith(), "withMutate": HasKeyword("mutate")}
)


@keyword(r"Bands with other:([^:]+)(?::[^:]*)?")
def _bands_with_other(scope: Scope, valid: str) -> Meaning:
    return [BandsWithOther(scope.filter(valid), (_FORMING,))]


@keyword(r"Mutate:([^:]+)")
def _mutate(scope: Scope, cost: str) -> Meaning:
    """CR 702.140a."""
    host = all_of(IS_CREATURE, Not(IsSubtype("Human")), OwnedBy(OwnerOf(SOURCE)))
    spell = Spell(effect=Mutate(Targeted()), targets=(Target(host, resolves_anyway=True),))
    way = CastOption("mutate", costs.cost(scope, cost), spell=spell, zones=("hand",))
    return [Shorthand("mutate", (way,))]


@trigger("Mutates")
def _mutates(line: Line) -> Watch:
    for name in ("TriggeredCard", "TriggeredCardLKICopy"):
        line.scope.objects_named[name] = FromEvent("card")
    return Watch(On(("action",), line.filter("ValidCard"), label="mutate"))

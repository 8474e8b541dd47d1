"""Keywords that stand for other abilities (CR 702)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.changes import Boost, ChangeTypes
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayWith, PayWithPower
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.drawing import Draw, Search
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, AllOf, Among, ControlledBy, IsType, Not
from apnap.engine.mechanics.flow import If, MayPay
from apnap.engine.mechanics.naming import Perform
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.restrictions import HeedsLandwalk, Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    ControllerOf,
    DefendingPlayer,
    Every,
    FromEvent,
    Noted,
    Targeted,
)
from apnap.engine.mechanics.stack_effects import Counter
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    CastOption,
    Cost,
    ExtraCost,
    Keyword,
    Target,
    Triggered,
)
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, Effect, Filter

ITSELF: Final[Filter] = Among(SOURCE)
YOURS: Final[Filter] = ControlledBy(YOU)


@dataclass(eq=False)
class Shorthand(Keyword):
    """Any keyword, by its `name` in lower case and the abilities that it `means` (CR 702.1)."""

    name: str
    means: tuple[Ability, ...] = ()

    def keyword(self) -> str:
        return self.name

    def stands_for(self) -> tuple[Ability, ...]:
        return self.means


@dataclass(eq=False)
class Protection(Keyword):
    """Protection from whatever matches (CR 702.16)."""

    against: Filter = ANYTHING

    def keyword(self) -> str:
        return "protection"

    def stands_for(self) -> tuple[Ability, ...]:
        return (Rule("protection", ITSELF, self.against),)


@dataclass(eq=False)
class Landwalk(Keyword):
    """It cannot be blocked while the defending player controls a matching land (CR 702.14c)."""

    land: Filter

    def keyword(self) -> str:
        return "landwalk"

    def stands_for(self) -> tuple[Ability, ...]:
        lands = Every(AllOf((IsType(("land",)), self.land, ControlledBy(DefendingPlayer()))))
        return (Rule("cant_block", HeedsLandwalk(self.land), ITSELF, condition=Exists(lands)),)


@dataclass(eq=False)
class Equip(Keyword):
    """As a sorcery, attach this to target creature of yours that matches `only` (CR 702.6)."""

    cost: Cost
    only: Filter = ANYTHING

    def keyword(self) -> str:
        return "equip"

    def stands_for(self) -> tuple[Ability, ...]:
        target = Target(AllOf((IS_CREATURE, YOURS, self.only)))
        attach = Attach(Targeted())
        return (
            Activated(
                self.cost, True, name="equip", effect=attach, targets=(target,), text="Equip"
            ),
        )


@dataclass(eq=False)
class Cycling(Keyword):
    """Discard this card to draw a card, or to search for one that it `finds` (CR 702.29)."""

    cost: Cost
    finds: Filter | None = None

    def keyword(self) -> str:
        return "cycling"

    def stands_for(self) -> tuple[Ability, ...]:
        cost = Cost(self.cost.mana, parts=(*self.cost.parts, PayWith("cycle", zone="hand")))
        effect: Effect = Draw()
        if self.finds is not None:
            effect = Search(Move(Noted("found"), "hand"), self.finds, reveal=True)
        return (Activated(cost, name="cycling", effect=effect, zones=("hand",), text="Cycling"),)


@dataclass(eq=False)
class Kicker(Keyword):
    """An optional additional cost, which is multikicker if `repeatable` (CR 702.33)."""

    cost: Cost
    repeatable: bool = False

    def keyword(self) -> str:
        return "kicker"

    def stands_for(self) -> tuple[Ability, ...]:
        return (ExtraCost(self.cost, "kicker", self.repeatable),)


@dataclass(eq=False)
class Flashback(Keyword):
    """Cast it from your graveyard for `cost`, or else its mana cost, then exile it (CR 702.34)."""

    cost: Cost | None = None

    def keyword(self) -> str:
        return "flashback"

    def stands_for(self) -> tuple[Ability, ...]:
        return (CastOption("flashback", self.cost, exile_after=True, zones=("graveyard",)),)


@dataclass(eq=False)
class Crew(Keyword):
    """Tap creatures with this much total power to make it an artifact creature (CR 702.122)."""

    power: int

    def keyword(self) -> str:
        return "crew"

    def stands_for(self) -> tuple[Ability, ...]:
        cost = Cost(parts=(PayWithPower(self.power),))
        animate = Perform("crewed", Apply(SOURCE, (ChangeTypes(("artifact", "creature")),)))
        return (Activated(cost, name="crew", effect=animate, text=f"Crew {self.power}"),)


@dataclass(eq=False)
class Ward(Keyword):
    """Counter what an opponent targets it with, unless they pay (CR 702.21)."""

    cost: Cost

    def keyword(self) -> str:
        return "ward"

    def stands_for(self) -> tuple[Ability, ...]:
        threat = FromEvent("other")
        toll = MayPay(self.cost, ControllerOf(threat), NOTHING, Counter(threat))
        targeted = On(("target",), ITSELF, player=Among(OPPONENTS))
        return (Triggered(targeted, effect=If(Exists(AsTheyAre(threat)), toll), text="Ward"),)


@dataclass(eq=False)
class Prowess(Keyword):
    """It gets +1/+1 until end of turn whenever you cast a noncreature spell (CR 702.108)."""

    def keyword(self) -> str:
        return "prowess"

    def stands_for(self) -> tuple[Ability, ...]:
        cast = On(("cast",), Not(IS_CREATURE), player=Among(YOU))
        return (Triggered(cast, effect=Apply(SOURCE, (Boost(ONE, ONE),)), text="Prowess"),)


@dataclass(eq=False)
class Affinity(Keyword):
    """It costs {1} less to cast for each matching permanent that you control (CR 702.41)."""

    filter: Filter

    def keyword(self) -> str:
        return "affinity"

    def stands_for(self) -> tuple[Ability, ...]:
        return (CostChange(Count(Every(AllOf((self.filter, YOURS)))), own=True),)

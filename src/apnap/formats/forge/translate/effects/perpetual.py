"""Perpetual changes, intensity and double team, of cards for Magic's digital clients."""

from collections.abc import Sequence

from apnap.engine.mechanics.changes import Lose, SetColors
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import HasStatus, Not
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.changes import LoseAbility, SetCost
from apnap.engine.mechanics.rare.conjuring import Conjure
from apnap.engine.mechanics.rare.perpetual import (
    Intensified,
    Intensity,
    Perpetually,
    StartingIntensity,
)
from apnap.engine.mechanics.selectors import SOURCE, Every, Noted, Those
from apnap.engine.state.abilities import Ability, Cost, Triggered
from apnap.engine.state.terms import COLOR_NAMES, names_in
from apnap.engine.state.words import Change, Effect, Selector
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, effect, keyword
from apnap.formats.forge.translate.scope import Scope

IN_THE_GAME = ("library", "hand", "battlefield", "graveyard", "exile", "command", "stack")
_DOUBLE_TEAM = "double team"


def _double_team() -> Ability:
    both = together(SOURCE, Noted("duplicate"))
    doubling = Afterwards(
        Conjure(duplicates=SOURCE), "duplicate", Perpetually(both, (Lose((_DOUBLE_TEAM,)),))
    )
    is_card = Exists(Those(SOURCE, Not(HasStatus(("token",)))))
    attacks = On(("attack",), ITSELF)
    return Shorthand(
        _DOUBLE_TEAM, (Triggered(attacks, effect=doubling, condition=is_card, text="Double team"),)
    )


keyword.constants({"Double team": [_double_team()]})
count.constants({"Count$Intensity": Intensity()})


@keyword(r"Starting intensity:(\d{1,3})")
def _starting_intensity(scope: Scope, amount: str) -> Sequence[Ability]:
    return [StartingIntensity(int(amount))]


@effect("Intensify")
def _intensify(line: Line) -> Effect:
    cards: Selector = SOURCE
    if line.has("AllDefined"):
        kinds = line.need("AllDefined").split(",")
        others = ",".join(f"{kind}+!token" for kind in kinds if kind != "Card.Self")
        cards = Every(line.scope.filter(others), IN_THE_GAME)
        cards = together(SOURCE, cards) if "Card.Self" in kinds else cards
    return Perpetually(cards, (Intensified(line.amount("Amount")),))


@effect("LosePerpetual")
def _lose_this_ability(line: Line) -> Effect:
    return Perpetually(SOURCE, (LoseAbility(),))


def cost_changes(line: Line) -> list[Change]:
    """To incorporate mana is to add it to the mana cost, and its colours to the card's."""
    if line.has("ManaCost"):
        return [SetCost(costs.mana_symbols(line.need("ManaCost")))]
    if not line.has("Incorporate"):
        return []
    mana = costs.mana_symbols(line.need("Incorporate"))
    colors = tuple(names_in(Cost(mana).mana_cost.colors(), COLOR_NAMES))
    return [SetCost(mana, as_well=True), SetColors(colors, as_well=True)]

"""Leave to cast cards for as long as they stay in exile."""

from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.filters import Among, InZone, Not
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.rare.linking import Earmark
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Noted, OwnerOf, Those
from apnap.engine.state.abilities import CastOption, Cost
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.stock import EXILE, IS_NONLAND, NOTED_IT, WHILE_IT_STAYS

_EACH = Noted("exiled card")


def owners_may_cast(cards: Selector, way: CastOption, card: Filter, player: Filter) -> Effect:
    """For as long as each of some cards remains exiled."""
    wanted = all_of(Among(NOTED_IT), InZone(EXILE), IS_NONLAND, card)
    permission = MayPlay(wanted, all_of(Among(YOU), player), way=way, text=way.name.capitalize())
    each = Enact((permission,), WHILE_IT_STAYS, _EACH, OwnerOf(_EACH))
    return ForEach(Those(AsTheyAre(cards), InZone(EXILE)), _EACH.name, each)


def become_foretold(cards: Selector, is_cheaper: bool) -> Effect:
    """CR 702.143d. With `is_cheaper`, each can be cast for {2} less than its mana cost."""
    way = CastOption("foretell", extra=Cost(parts=(Discount(Number(2)),)))
    permission = owners_may_cast(cards, way, Not(ArrivedThisTurn()), ANYTHING)
    return in_sequence(Earmark(cards, "foretold"), permission if is_cheaper else NOTHING)

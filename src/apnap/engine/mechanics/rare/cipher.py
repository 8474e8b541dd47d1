"""Cipher (CR 702.99)."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, IS_PLAYER, AllOf
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.patterns import DamageEvent
from apnap.engine.mechanics.rare.following import IsObject
from apnap.engine.mechanics.rare.sequels import OnceMoved
from apnap.engine.mechanics.rewrites import GoInstead
from apnap.engine.mechanics.selectors import Every
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.rules.asking import ask_entity
from apnap.engine.state.abilities import Duration, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COPY
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Effect

_BEARERS = Every(AllOf((IS_CREATURE, YOURS)))
_HITS_A_PLAYER = DamageEvent(ITSELF, IS_PLAYER, combat=True)


@dataclass(eq=False)
class Encode(Effect):
    """Within `modify`: you may exile this spell's card, encoded on a creature of yours.

    While it is, that creature's combat damage to a player lets its controller cast a free copy
    (CR 702.99a-c).
    """

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.find(ctx.source)
        if card == NOBODY or state.has_flag(card, COPY):
            return
        bearer = ask_entity(
            state, ctx, ctx.controller, "choose", _BEARERS.present(state, ctx), True
        )
        if bearer == NOBODY:
            return
        GoInstead("exile").resolve(state, ctx)
        encoded = Every(IsObject(state.successor(ctx.source)), ("exile",))
        casting = CastNow(encoded, free=True, copies=True)
        gain = Gain(abilities=(Triggered(_HITS_A_PLAYER, effect=casting, text="Cipher"),))
        duration = Duration(as_long_as=Exists(encoded))
        OnceMoved(Apply(Every(IsObject(state.ref(bearer))), (gain,), duration)).resolve(state, ctx)

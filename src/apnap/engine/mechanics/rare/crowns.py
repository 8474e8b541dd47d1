"""The designations that one player has at a time: the monarch and the initiative."""

import functools
from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
)
from apnap.engine.mechanics.patterns import DamageEvent, Either, On, StepBegins
from apnap.engine.mechanics.rare.designations import (
    give_inherent,
    has_designation,
    set_designation,
)
from apnap.engine.mechanics.rare.dungeons import Venture
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    YOU,
    FromEvent,
)
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BECOME_MONARCH
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Effect, Selector

MONARCH: Final = "monarch"
INITIATIVE: Final = "initiative"

_YOU: Final = Among(YOU)
_HIT: Final = DamageEvent(IS_CREATURE, _YOU, combat=True)
_ATTACKER: Final = FromEvent("player")
_YOU_LEAVE: Final = On(("lose_game",), player=_YOU)


def _pass_to(state: State, player: int, name: str, abilities: tuple[Ability, ...]) -> None:
    holder = NOBODY
    for seat in range(state.player_count):
        if has_designation(state, seat, name):
            set_designation(state, seat, name, False)
            holder = seat
    set_designation(state, player, name, True)
    give_inherent(state, player, name, abilities)
    refresh(state)
    announce(state, ACTION, NOBODY, holder, player, 0, name)


@dataclass(eq=False)
class BecomeMonarch(Effect):
    """The first of some players who can becomes the `monarch`, with its abilities (CR 725)."""

    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            if has_designation(state, player, MONARCH):
                return
            if not applies(state, CANT_BECOME_MONARCH, player):
                _pass_to(state, player, MONARCH, _OF_THE_MONARCH)
                return


_OF_THE_MONARCH: Final[tuple[Ability, ...]] = (
    Triggered(StepBegins(("end",), _YOU), effect=Draw(), text="The monarch draws a card"),
    Triggered(_HIT, effect=BecomeMonarch(_ATTACKER), text="The attacker becomes the monarch"),
    Triggered(
        _YOU_LEAVE,
        immediate=True,
        effect=BecomeMonarch(EACH_PLAYER),
        text="The crown passes on if the monarch leaves the game",
    ),
)


@dataclass(eq=False)
class TakeInitiative(Effect):
    """The first of some players takes the `initiative`, and ventures into `dungeon` (CR 726)."""

    dungeon: Card
    player: Selector = YOU

    def __post_init__(self) -> None:
        Venture((self.dungeon,))  # It refuses a card that is no dungeon.

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            _pass_to(state, player, INITIATIVE, _of_the_initiative(self.dungeon))


@functools.lru_cache(maxsize=8)
def _of_the_initiative(dungeon: Card) -> tuple[Ability, ...]:
    occasion = Either(StepBegins(("upkeep",), _YOU), On(("action",), player=_YOU, label=INITIATIVE))
    return (
        Triggered(occasion, effect=Venture((dungeon,)), text=f"Venture into {dungeon.name}"),
        Triggered(
            _HIT,
            "player",
            effect=TakeInitiative(dungeon, _ATTACKER),
            text="The attacker takes the initiative",
        ),
        Triggered(
            _YOU_LEAVE,
            immediate=True,
            effect=TakeInitiative(dungeon, EACH_PLAYER),
            text="The initiative passes on if its holder leaves the game",
        ),
    )

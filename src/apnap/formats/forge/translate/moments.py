"""The parameters that make an ability depend on the moment in the turn, or on the table."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import (
    AllTrue,
    AnyTrue,
    Compare,
    During,
    Exists,
    Untrue,
    YourTurn,
)
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import LIFE
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.rare.commanding import HasCommander
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.selectors import ACTIVE_PLAYER, YOU
from apnap.engine.state.words import ONE, Amount, Condition
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line

_HAD_BLOCKERS_STEP = Compare(
    TimesThisTurn(ThisCombat(StepBegins(("declare_blockers",)))), ">=", ONE
)
_AFTER_BLOCKS = AnyTrue(  # CR 506.7f
    (
        During(("declare_blockers", "first_strike_damage", "combat_damage")),
        AllTrue((During(("end_combat",)), _HAD_BLOCKERS_STEP)),
    )
)
_NAMED_FLAGS = ("Blessing", "EnduringStory", "MaxSpeed", "Monarch")
_PLAYERS_THAT_MUST_EXIST = {
    "APlayerHasMoreLifeThanEachOther": "Player.withMostLifeOnly",
    "APlayerHasMostCardsInHand": "Player.withMostCardsInHandOnly",
    "DefendingPlayerPoisoned": "Player.TriggeredDefendingPlayer+IsPoisoned",
}


def times_begun(step: str) -> Amount:
    """How many such steps this turn has had, the current one included."""
    return TimesThisTurn(StepBegins((step,)))


IS_FIRST_COMBAT = Compare(times_begun("begin_combat"), "<=", ONE)


def moment_conditions(line: Line, prefix: str) -> list[Condition]:
    """`prefix` is `Condition` for an effect, `Activation` for an ability's use, or else empty."""
    found: list[Condition] = []
    if line.flag(prefix + "FirstCombat"):
        found.append(IS_FIRST_COMBAT)
    if line.flag(prefix + "AfterBlockers"):
        found.append(_AFTER_BLOCKS)
    if line.has(prefix + "GameTypes"):  # such a cost is undefined without one (CR 903.4f)
        if "Commander" not in line.need(prefix + "GameTypes").split(","):
            line.refuse(prefix + "GameTypes")
        found.append(HasCommander())
    if prefix:
        return found
    for name in _NAMED_FLAGS:
        if value := line.choice(name, ("True", "False")):
            holds = registry.condition.translate(line.scope, name)
            found.append(holds if value == "True" else Untrue(holds))
    if line.has("CheckDefinedPlayer"):
        found.append(Exists(line.scope.players(line.need("CheckDefinedPlayer"))))
    if whose := line.choice("LifeTotal", ("You", "ActivePlayer")):
        life = Measured(LIFE, YOU if whose == "You" else ACTIVE_PLAYER)
        found.append(Compare(life, *comparison(line.scope, line.need("LifeAmount"))))
    if line.flag("NotPlayerTurn"):
        found.append(Untrue(YourTurn()))
    for key, player in _PLAYERS_THAT_MUST_EXIST.items():
        if line.flag(key):
            found.append(Exists(line.scope.players(player)))
    return found

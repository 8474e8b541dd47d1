"""Life totals, and the life that has been gained and lost."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.filters import Has
from apnap.engine.mechanics.measures import LIFE, AsSeenBy, ThisTurn
from apnap.engine.mechanics.rare.last_turn import LifeLostLastTurn
from apnap.engine.mechanics.rare.pregame import StartingLife
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.selectors import EACH_PLAYER, OPPONENTS, YOU, Those
from apnap.engine.state.words import ZERO, Filter
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import count, player_measure, player_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import tops

count.constants(
    {
        "Count$YourLifeTotal": Measured(LIFE, YOU),
        "Count$OppGreatestLifeTotal": Measured(LIFE, OPPONENTS, "greatest"),
        "Count$LifeYouGainedThisTurn": Measured(ThisTurn("life_gained"), YOU),
        "Count$LifeYouLostThisTurn": Measured(ThisTurn("life_lost"), YOU),
        "Count$LifeOppsLostThisTurn": Measured(ThisTurn("life_lost"), OPPONENTS),
        "PlayerCountDefinedPlayer.PlayerUID_RelativePlayerUID$StartingLife": StartingLife(),
        "Count$LifeYourTeamGainedThisTurn": Measured(ThisTurn("life_gained"), YOU),
        "PlayerCountPlayers$TiedForHighestLife": Count(Those(EACH_PLAYER, tops(LIFE, EACH_PLAYER))),
        "Count$YourStartingLife": StartingLife(),
    }
)
player_property.constants(
    {
        "LostLifeThisTurn": Has(ThisTurn("life_lost"), ">", ZERO),
        "hasMoreLife": Has(LIFE, ">", Measured(LIFE, YOU)),
        "withLowestLife": tops(LIFE, EACH_PLAYER, "least"),
    }
)
player_measure.constants(
    {
        "LifeTotal": LIFE,
        "LifeLostThisTurn": ThisTurn("life_lost"),
        "LifeGainedThisTurn": ThisTurn("life_gained"),
        "LifeStartedThisTurnWith": Reckoned(
            Arithmetic(
                Arithmetic(
                    Measured(LIFE, MEASURED), "+", Measured(ThisTurn("life_lost"), MEASURED)
                ),
                "-",
                Measured(ThisTurn("life_gained"), MEASURED),
            )
        ),
        "StartingLife": AsSeenBy(StartingLife()),
        "LifeLostLastTurn": LifeLostLastTurn(),
    }
)


@player_property(rf"life{RELATION}(\w+|Count\$YourLifeTotal)")
def _life(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(LIFE, RELATIONS[relation], scope.amount(amount))


@player_property(r"LostLifeThisTurn GE(\d+)")
def _lost_so_much(scope: Scope, least: str) -> Filter:
    return Has(ThisTurn("life_lost"), ">=", scope.amount(least))

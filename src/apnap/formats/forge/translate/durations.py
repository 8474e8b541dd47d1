"""How long the effect of a line lasts."""

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.faces import Shows
from apnap.engine.mechanics.filters import ControlledBy, InZone, Not
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Those
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration
from apnap.engine.state.words import Condition, Filter
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled
from apnap.formats.forge.translate.stock import IS_TAPPED


def source_remains(*filters: Filter) -> Condition:
    return Exists(Those(SOURCE, all_of(InZone(("battlefield",)), *filters)))


_DURATIONS = {
    "EndOfTurn": THIS_TURN,
    "UntilEndOfTurn": THIS_TURN,
    "End of Turn": THIS_TURN,
    "UntilNextEndStep": Duration("next_end_step"),
    "UntilFacedown": Duration(as_long_as=source_remains(Not(Shows("face_down")))),
    "Permanent": FOREVER,
    "UntilEndOfCombat": Duration("end_of_combat"),
    "UntilYourNextTurn": Duration("your_next_turn"),
    "UntilYourNextUpkeep": Duration("your_next_upkeep"),
    "UntilYourNextEndStep": Duration("your_next_end_step"),
    "UntilTheEndOfYourNextTurn": Duration("end_of_your_next_turn"),
    "UntilTheEndOfYourNextUntap": Duration("end_of_your_next_untap_step"),
    "UntilHostLeavesPlay": Duration(as_long_as=source_remains()),
    "AsLongAsInPlay": Duration(as_long_as=source_remains()),
    "UntilHostLeavesPlayOrEOT": Duration("end_of_turn", source_remains()),
    "UntilHostLeavesPlayOrEndOfCombat": Duration("end_of_combat", source_remains()),
    "AsLongAsControl": Duration(as_long_as=source_remains(ControlledBy(YOU))),
    "UntilLoseControlOfHost": Duration(as_long_as=source_remains(ControlledBy(YOU))),
    "UntilUntaps": Duration(as_long_as=source_remains(IS_TAPPED)),
}


def read_duration(line: Line) -> Duration:
    # Scripts do not trouble to make an effect outlast the turn if its object is not expected to.
    is_doomed = is_overruled(
        line, "(it|them) at the beginning of the next end", "of turn|this turn"
    )
    if line.peek("Duration") == "UntilTargetedUntaps":
        line.take("Duration")
        return Duration(
            as_long_as=Exists(Those(AsTheyAre(line.scope.objects("Targeted")), IS_TAPPED))
        )
    name = line.choice("Duration", _DURATIONS) or ("Permanent" if is_doomed else "EndOfTurn")
    is_while_there = name in ("UntilHostLeavesPlay", "AsLongAsInPlay")
    if is_while_there and is_overruled(line, "for as long as you control"):
        name = "AsLongAsControl"
    return _DURATIONS[name]

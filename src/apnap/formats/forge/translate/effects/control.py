"""Effects that change who controls permanents."""

from dataclasses import replace

from apnap.engine.mechanics.changes import SetController
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.flow import ForEach, May
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.exchanging import ExchangeControl
from apnap.engine.mechanics.rare.reckoning import AsSource
from apnap.engine.mechanics.relations import AttachedTo
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    YOU,
    AsTheyAre,
    Every,
    FromEvent,
    OwnerOf,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration
from apnap.engine.state.words import Condition, Effect, Filter, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_true, in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    EACH,
    is_optional,
    optional,
    with_chooser,
)
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect

_ENDS = {
    "EOT": "end_of_turn",
    "EndOfCombat": "end_of_combat",
    "UntilTheEndOfYourNextTurn": "end_of_your_next_turn",
}
_NEEDS: dict[str, tuple[Filter, ...]] = {
    "LeavesPlay": (),
    "LoseControl": (ControlledBy(YOU),),
    "Untap": (changing.TAPPED,),
}


@effect("GainControl")
def _gain_control(line: Line) -> Effect:
    if line.peek("NewController") == "Player":
        line.refuse("NewController", "one of several")
    if line.peek("NewController") in ("Opponent", "Player.Opponent"):
        return with_chooser(line, line.need("NewController"), lambda one: _taking(line, one))
    return _taking(line, line.players("NewController"))


def _taking(line: Line, player: Selector) -> Effect:
    what = _taken(line)
    control, lasts = (SetController(player),), _duration(line, what)
    taking: Effect = Apply(what, control, lasts)
    if line.has("Untap", "AddKWs", "RememberControlled"):
        parts: list[Effect] = [Apply(AFFECTED, control, lasts)]
        if line.flag("Untap"):
            parts.append(Untap(AFFECTED))
        if gains := changing.gains(line, changing.listed(line, "AddKWs")):
            is_for_good = lasts.until == "never" and changing.is_overruled(
                line, r"\. It gains haste\."
            )
            parts.append(Apply(AFFECTED, tuple(gains), FOREVER if is_for_good else THIS_TURN))
        if line.flag("RememberControlled"):
            parts.append(line.scope.remembered.add(AFFECTED))
        taking = Naming(what, AFFECTED.name, in_sequence(*parts))
    if not is_optional(line):
        return taking
    return May(taking, YOU if says(line, r"you may (have|gain control)") else player)


def _taken(line: Line) -> Selector:
    if line.has("AllValid"):
        return Every(line.filter("AllValid"))
    if not line.has("Choices"):
        return line.objects()
    line.choice("Defined", ("ChosenCard",))  # Forge reads it only where there are no choices
    return Pick(
        Every(line.filter("Choices")), chooser=line.scope.players(line.take("Chooser") or "You")
    )


def _duration(line: Line, what: Selector) -> Duration:
    ends = changing.names(line, "LoseControl")
    moments = [_ENDS[end] for end in ends if end in _ENDS]
    needs = [_NEEDS[end] for end in ends if end in _NEEDS]
    others = [holds for end in ends if (holds := _condition(line, end, what))]
    if len(moments) > 1 or len(moments) + len(needs) + len(others) < len(ends):
        line.refuse("LoseControl", ",".join(ends))
    remains = changing.source_remains(*[each for need in needs for each in need]) if needs else None
    return Duration(moments[0] if moments else "never", all_true([remains, *others]))


def _condition(line: Line, end: str, what: Selector) -> Condition | None:
    if end == "UntilSourceUnattached" and "Mode$ Attached" in str(line.unit.face.lines):
        return Exists(Those(AsTheyAre(FromEvent("card")), AttachedTo(Among(what))))
    if end != "StaticCommandCheck":
        return None
    theirs = AsSource(line.amount("StaticCommandCheckSVar"), what)
    return Untrue(Compare(theirs, *comparison(line.scope, line.need("StaticCommandSVarCompare"))))


@effect("GainControlVariant")
def _share_out(line: Line) -> Effect:
    way = line.choice("ChangeController", ("CardOwner", "Random")) or line.refuse(
        "ChangeController"
    )
    player = OwnerOf(EACH) if way == "CardOwner" else Pick(EACH_PLAYER, at_random=True)
    giving = Apply(EACH, (SetController(player),), FOREVER)
    return ForEach(Every(line.filter("AllValid")), EACH.name, giving)


@effect("ExchangeControl")
def _exchange_control(line: Line) -> Effect:
    if line.slot is None:
        return ExchangeControl(line.scope.objects(line.need("Defined")))
    if line.flag("CantFizzle"):
        line.scope.targets[line.slot] = replace(line.scope.targets[line.slot], resolves_anyway=True)
    pair: Selector = Targeted(line.slot)
    if line.has("Defined"):
        pair = together(line.scope.objects(line.need("Defined")), pair)
    return optional(line, line.remembering(ExchangeControl(pair), "RememberExchanged"))

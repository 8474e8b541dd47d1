"""Effects that change who controls permanents."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.changes import SetController
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import Among, ControlledBy, Not
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.exchanging import ExchangeControl, SwapControl
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rare.reckoning import AsSource
from apnap.engine.mechanics.rare.seats import Neighbor, StartingWithYou
from apnap.engine.mechanics.relations import AttachedTo
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    YOU,
    AsTheyAre,
    Every,
    FromEvent,
    Noted,
    OwnerOf,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration
from apnap.engine.state.words import Condition, Effect, Filter, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, all_true, in_sequence, together
from apnap.formats.forge.translate.durations import source_remains
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    EACH,
    is_optional,
    optional,
    with_chooser,
)
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import IS_TAPPED

_ENDS = {
    "EOT": "end_of_turn",
    "EndOfCombat": "end_of_combat",
    "UntilTheEndOfYourNextTurn": "end_of_your_next_turn",
}
_NEEDS: dict[str, tuple[Filter, ...]] = {
    "LeavesPlay": (),
    "LoseControl": (ControlledBy(YOU),),
    "Untap": (IS_TAPPED,),
}
_PASSINGS = (
    "NextPlayerInChosenDirection",
    "ChooseNextPlayerInChosenDirection",
    "ChooseFromPlayerToTheirRight",
)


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
        if gains := changing.gains(line, line.listed("AddKWs")):
            is_for_good = lasts.until == "never" and is_overruled(line, r"\. It gains haste\.")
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
    ends = line.names("LoseControl")
    moments = [_ENDS[end] for end in ends if end in _ENDS]
    needs = [_NEEDS[end] for end in ends if end in _NEEDS]
    others = [holds for end in ends if (holds := _condition(line, end, what))]
    if len(moments) > 1 or len(moments) + len(needs) + len(others) < len(ends):
        line.refuse("LoseControl", ",".join(ends))
    remains = source_remains(*[each for need in needs for each in need]) if needs else None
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


@effect.shape("GainControlVariant")
def _from_a_neighbor(line: Line) -> Effect | None:
    """All the permanents are settled on before any changes hands."""
    if line.peek("ChangeController") not in _PASSINGS:
        return None
    way, wanted, taken = line.need("ChangeController"), line.filter("AllValid"), Noted("taken")

    def passing(right: bool) -> Effect:
        theirs: Selector = Every(all_of(wanted, ControlledBy(Neighbor(right, EACH))))
        if way.startswith("Choose"):
            theirs = Pick(theirs, chooser=EACH if way.endswith("Direction") else YOU)
        gaining = Naming(theirs, taken.name, Apply(taken, (SetController(EACH),), FOREVER))
        return ForEachAtOnce(StartingWithYou(EACH_PLAYER, backwards=right), EACH.name, gaining)

    if way.endswith("Right"):
        return passing(True)
    return If(WasChosen("right"), passing(True), passing(False))


@effect("ExchangeControlVariant")
def _exchange_as_many(line: Line) -> Effect:
    """As many of one player's permanents as of another's."""
    line.expect(Zone="Battlefield")
    players, wanted = line.players(), line.filter("Type")
    one, first, second = Noted("one player"), Noted("first group"), Noted("second group")
    pools = [
        Every(all_of(wanted, ControlledBy(each))) for each in (one, Those(players, Not(Among(one))))
    ]
    swapping = Naming(Pick(pools[1], count=Count(first)), second.name, SwapControl(first, second))
    picking = Naming(Pick(pools[0], count=Count(pools[1]), up_to=True), first.name, swapping)
    return Naming(Pick(players, purpose="player"), one.name, picking)

"""Effects that destroy and sacrifice."""

import re

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.choosing import Surplus
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.drawing import Discard
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.filters import Among, ControlledBy, InZone
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.rare.chance import TouchedByFlip
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, OneOfEach
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    YOU,
    AsTheyAre,
    Every,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Destroy, Sacrifice
from apnap.engine.state.abilities import is_one
from apnap.engine.state.words import NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    EACH,
    every_permanent,
    only_during,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import NOTED_IT

_IF_DESTROYED = r"this way|(if|when) you do"


def _destroying(line: Line, what: Selector) -> Effect:
    destroy = Destroy(what, line.choice("NoRegen", ("True", "False")) != "True")
    memory = line.scope.remembered
    if memory.on_source and line.has("RememberLKI"):
        line.refuse("RememberLKI", "for another ability")
    flags = [line.flag(key) for key in ("RememberDestroyed", "RememberLKI")]
    if not any(flags):
        return recording(line, destroy)
    if line.flag("ForgetOtherRemembered"):
        line.refuse("ForgetOtherRemembered", "with what is destroyed")
    if says(line, r"(dies|died|put into a graveyard) this way"):  # not if it is exiled instead
        has_died = Exists(Those(AsTheyAre(EACH), InZone(("graveyard",))))
        noting = ForEach(AFFECTED, EACH.name, If(has_died, memory.add(EACH)))
        return recording(line, Afterwards(destroy, AFFECTED.name, noting))
    if isinstance(what, Targeted) and not memory.on_source and not says(line, _IF_DESTROYED):
        return in_sequence(memory.add(what), recording(line, destroy))
    return memory.add_results(recording(line, destroy))


@effect("Destroy")
def _destroy(line: Line) -> Effect:
    what = line.objects()
    if line.has("RememberLKI") and isinstance(what, Targeted) and line.flag("AlwaysRemember"):
        return in_sequence(line.scope.remembered.add(what), _destroying(line, what))
    return _destroying(line, what)


@effect("DestroyAll")
def _destroy_all(line: Line) -> Effect:
    what = every_permanent(line)
    noting = line.scope.remembered.add(what) if line.flag("RememberAllObjects") else NOTHING
    destroying = in_sequence(noting, _destroying(line, what))
    if line.has("NoRegenValid"):
        doomed = Those(what, line.filter("NoRegenValid"))
        ban = Enact((Rule("cant_be_regenerated", Among(NOTED_IT)),), about=doomed)
        destroying = only_during(ban, destroying)
    return If(Exists(what), May(destroying)) if line.flag("Optional") else destroying


@effect("Sacrifice")
def _sacrifice(line: Line) -> Effect:
    text = line.take("SacValid") or "Self"
    if text == "Self":
        line.choice("Defined", ("Self", "You"))
        if line.targets_objects and not says(
            line, r"\bsacrifice (this|it|" + re.escape(line.unit.name) + ")"
        ):
            line.refuse("ValidTgts")
        return optional(line, recording(line, Sacrifice(), "RememberSacrificed"))
    players, count = line.players(), line.amount("Amount")
    if line.flag("Destroy"):
        return _destroying(
            line, Pick(Every(), line.scope.filter(text), count, False, players, True)
        )
    wanted = all_of(line.scope.filter(text), CanBeSacrificed())
    up_to = line.flag("Optional")
    is_all_or_none = (
        up_to
        and not is_one(count)
        and (line.flag("StrictAmount") or not says(line, "up to|any number|one or more"))
    )
    if is_all_or_none and players is not YOU:
        line.refuse("Optional", "for another player")
    pick = Pick(
        Every(),
        wanted,
        count,
        up_to and not is_all_or_none,
        players,
        True,
        line.flag("Random"),
        purpose="sacrifice",
    )
    sacrifice = recording(line, Sacrifice(pick, players), "RememberSacrificed")
    if not up_to and players is YOU and line.flag("StrictAmount"):
        return If(Compare(Count(Every(all_of(wanted, ControlledBy(YOU)))), ">=", count), sacrifice)
    return May(sacrifice) if is_all_or_none else sacrifice


@effect.shape("Sacrifice")
def _sacrifice_one_of_each(line: Line) -> Effect | None:
    if not line.flag("SacEachValid"):
        return None
    players = line.players()
    kinds = OneOfEach(tuple(map(line.scope.filter, line.need("SacValid").split(" & "))))
    return Sacrifice(
        AsManyAsFit(Every(CanBeSacrificed()), kinds, players, True, "sacrifice"), players
    )


@effect("SacrificeAll")
def _sacrifice_all(line: Line) -> Effect:
    what = line.objects() if line.has("Defined") else Every(line.filter("ValidCards"))
    # A bare "sacrifice it" is said to you, and fails if someone else has taken it (CR 701.21a).
    is_theirs = says(line, r"\bsacrifice[sd]\b|(players|each) sacrifice")
    by = EACH_PLAYER if is_theirs else YOU
    if line.has("Controller"):
        by = line.scope.players(line.need("Controller"))
    return recording(
        line,
        Sacrifice(what, by),
        "RememberSacrificed",
        imprint="ImprintSacrificed" if line.has("ImprintSacrificed") else "Imprint",
    )


@effect("Balance")
def _balance(line: Line) -> Effect:
    if line.choice("Zone", ("Hand", "Battlefield")) == "Hand":
        return Discard(Surplus(zone="hand"))
    return Sacrifice(Surplus(line.filter("Valid")), EACH_PLAYER)


@effect("FlipOntoBattlefield")
def _flip_onto_battlefield(line: Line) -> Effect:
    line.unit.limits.append(
        f"{line.unit.name}'s physical flip is a random model: its controller aims at one other "
        "nontoken permanent, and touches that alone four times in five, or else nothing."
    )
    return line.scope.remembered.add(TouchedByFlip())


@effect.shape("SacrificeAll")
def _by_their_controllers(line: Line) -> None:
    if not line.has("Controller") and "their controllers sacrifice" in line.unit.oracle:
        line.put("Controller", "Player")

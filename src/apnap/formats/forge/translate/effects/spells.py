"""Effects that counter, copy and cast spells."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Measured, NotedNumber
from apnap.engine.mechanics.changes import SetController
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import AllTrue, Exists
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import Among, ControlledBy, HasStatus, InZone, Not
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.plays import AnnouncedX, NotedInCasting, SourceOf
from apnap.engine.mechanics.rare.pregame import OutsideTheGame
from apnap.engine.mechanics.rare.retargeting import ChangeTargets, CopyForEachTarget
from apnap.engine.mechanics.rare.sorting import InChosenOrder
from apnap.engine.mechanics.rare.stack_effects import (
    ControlSpell,
    CounterAndTake,
    ExileAfterward,
    SetX,
)
from apnap.engine.mechanics.rare.targets import TargetsOf
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    ControllerOf,
    Every,
    Noted,
    Those,
)
from apnap.engine.mechanics.stack_effects import CastNow, CopySpell, Counter
from apnap.engine.mechanics.zone_changes import Destroy
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import FOREVER, Ability, Cost, Mode
from apnap.engine.state.context import SPLICED
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Number, Selector
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.copies import exceptions
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    EACH,
    cards_in,
    each_may,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect, replacement
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.statics.plays import CONVERSIONS
from apnap.formats.forge.translate.valid import alternatives

_ONE_MORE = ("DB$ ReplaceEffect | VarName$ Amount | VarValue$ X", "ReplaceCount$Amount/Plus.1")
_DESTINATIONS = {
    "Graveyard": "graveyard",
    "Exile": "exile",
    "Hand": "hand",
    "TopOfLibrary": "library",
}
_TAKEN = {"BottomOfLibrary": "bottom", "Battlefield": "battlefield"}


@effect("Counter")
def _counter(line: Line) -> Effect:
    what, memory = line.objects(), line.scope.remembered
    countering = _countering(line, what)
    noted: Effect = NOTHING
    if line.flag("RememberCounteredCMC"):
        noted = NoteNumber(Measured(MANA_VALUE, what), memory.name, memory.on_source)
        line.scope.amounts_named["Count$RememberedNumber"] = NotedNumber(
            memory.name, memory.on_source
        )
    if line.flag("RememberForCounter"):
        noted = in_sequence(noted, memory.add(what))
    if line.flag("RememberSplicedOntoCounteredSpell"):
        noted = in_sequence(noted, memory.add(NotedInCasting(SPLICED, what)))
    return in_sequence(
        noted, line.remembering(countering, "RememberCountered", "RememberCounteredSA")
    )


def _countering(line: Line, what: Selector) -> Effect:
    if line.choice("DestinationChoice", ("BottomOfLibrary,TopOfLibrary",)):
        top = Mode(Counter(what, "library"), text="Top of the library")
        return ChooseOption(
            (top, Mode(CounterAndTake(what, "bottom"), text="Bottom of the library"))
        )
    to = line.choice("Destination", (*_DESTINATIONS, *_TAKEN)) or "Graveyard"
    countering = (
        CounterAndTake(what, _TAKEN[to]) if to in _TAKEN else Counter(what, _DESTINATIONS[to])
    )
    if not line.flag("DestroyPermanent"):
        return countering
    source = Noted("its source")
    destroying = Afterwards(countering, AFFECTED.name, Destroy(source))
    return Naming(SourceOf(Those(what, HasStatus(("ability",)))), source.name, destroying)


@effect("CopySpellAbility")
def _copy_spell(line: Line) -> Effect:
    if not line.has("Defined") and line.slot is None:
        line.refuse("Defined", "nothing")
    what = line.objects()
    if line.has("CopyForEachCanTarget"):
        wanted = line.entity_filter("CopyForEachCanTarget")
        copier = line.scope.players(line.take("Controller") or "You")
        return CopyForEachTarget(what, wanted, line.flag("ChooseOnlyOne"), copier)
    if line.has("DefinedTarget"):
        line.choice("Controller", ("You",))
        return _copies_aimed_at(line, what, line.need("DefinedTarget"))
    if says(line, r"\bcopy (all|each of those)\b"):  # CR 405.3
        what = InChosenOrder(what)
    line.flag("IgnoreFreeze")  # a copy is on the stack at once in any case
    count, new_targets = line.amount("Amount"), line.flag("MayChooseTarget")
    players = line.scope.players(line.take("Controller") or "You")
    asks = line.flag("Optional") or (what is SOURCE and says(line, "they may copy this spell"))
    unlike = exceptions(line)
    copying = each_may(
        line, asks, players, lambda who: CopySpell(what, count, who, new_targets, unlike)
    )
    return line.remembering(copying, "RememberCopies", "RememberNewCard")


def _copies_aimed_at(line: Line, what: Selector, text: str) -> Effect:
    """CR 707.10e."""
    if text != "OppNonTriggeredSpellAbilityTargetsOrController":
        return CopyForEachTarget(what, Among(line.scope.entities(text)))
    others = Those(OPPONENTS, Not(Among(ControllerOf(TargetsOf(what)))))
    theirs = all_of(ControlledBy(EACH), InZone(("battlefield", "players")))
    return ForEach(others, EACH.name, CopyForEachTarget(what, theirs, one=True))


_LANDS_TOO = "SpellAbility.Land,"


@effect("Play")
def _play(line: Line) -> Effect:
    what: Selector
    wanted = ANYTHING
    if line.has("Valid"):
        text, zones = line.need("Valid"), line.zones("ValidZone", "Hand")
        if "library" in zones and not re.search("Is(Remembered|Imprinted)", text):
            line.refuse("ValidZone")
        what = Every(line.scope.filter(text), zones)
        if zones == ("sideboard",) and "YouOwn" in text:
            what, wanted = OutsideTheGame(), line.scope.filter(text)
        elif "sideboard" in zones:
            line.refuse("ValidZone")
        if zones == ("hand",) and all(
            "YouOwn" in rest or "YouCtrl" in rest for _, rest in alternatives(text)
        ):
            what, wanted = cards_in(zones, YOU), line.scope.filter(text)
    else:
        what = line.objects()
        line.choice("ValidZone", ("Exile",))  # a reference implies the zone (CR 400.7)
    copies = line.flag("CopyCard")
    spells = line.take("ValidSA")
    allows_lands = says(line, r"\bplays?\b") if spells is None else spells.startswith(_LANDS_TOO)
    spells = spells and spells.removeprefix(_LANDS_TOO)
    cost = costs.fixed_cost(line.scope, line.need("PlayCost")) if line.has("PlayCost") else None
    text = line.take("Amount") or "1"
    casting = CastNow(
        what,
        wanted,
        None if text == "All" else line.scope.amount(text),
        line.scope.players(line.take("Controller") or "You"),
        line.flag("WithoutManaCost"),
        line.flag("Optional"),
        allows_lands,
        cost,
        copies,
        ANYTHING if spells in (None, "Spell") else play_filter(line.scope, spells or ""),
        CONVERSIONS.get(line.choice("ManaConversion", CONVERSIONS) or "", ""),
        _exile_afterward(line),
        _change_of_cost(line),
        int(text) if copies and text.isdigit() and line.flag("AllowRepeats") else 1,
        line.amount("WithTotalCMC") if line.has("WithTotalCMC") else None,
    )
    line.choice("ExileOnMoved", ("Graveyard",))  # Forge reads it only on an `Effect`
    playing = recording(line, casting, "RememberPlayed", imprint="ImprintPlayed")
    memory = line.scope.remembered
    if line.flag("ForgetRemembered"):
        playing = Afterwards(playing, AFFECTED.name, memory.clear())
    if line.flag("ForgetPlayed"):
        playing = Afterwards(
            playing, AFFECTED.name, memory.clear(Those(memory.read(), Among(AFFECTED)))
        )
    return playing


def _change_of_cost(line: Line) -> Cost | None:
    if line.has("PlayReduceCost"):
        return Cost(parts=(Discount(line.amount("PlayReduceCost")),))
    return (
        costs.fixed_cost(line.scope, line.need("PlayRaiseCost"))
        if line.has("PlayRaiseCost")
        else None
    )


def _exile_afterward(line: Line) -> Effect | None:
    if not line.choice("ReplaceGraveyard", ("Exile",)):
        return None
    spell: Selector = Noted(PLAYED)
    if line.has("ReplaceGraveyardValid"):
        spell = Those(spell, line.filter("ReplaceGraveyardValid"))
    return ExileAfterward(spell)


@effect("ChangeTargets")
def _change_targets(line: Line) -> Effect:
    if line.has("Defined"):
        line.choice("TargetType", ("Spell",))
    what = line.objects()
    if line.flag("RandomTarget"):
        return ChangeTargets(what, to=_new_targets(line, "RandomTargetRestriction"), at_random=True)
    if line.has("TargetRestriction"):
        return ChangeTargets(what, to=_new_targets(line, "TargetRestriction"), every=True)
    if line.has("DefinedMagnet") and says(line, "targets only a single"):
        return ChangeTargets(what, to=line.objects("DefinedMagnet"), every=True)
    if not line.has("Optional") and says(line, "may change the targets of"):
        return May(ChangeTargets(what, every=True))
    if line.has("DefinedMagnet"):
        is_one = line.flag("ChangeSingleTarget") or says(line, "single target")
        magnet = line.objects("DefinedMagnet") if is_one else line.refuse("DefinedMagnet")
        return optional(line, ChangeTargets(what, True, magnet))
    if line.flag("Optional") or says(line, "(may|:) choose new targets"):
        return ChangeTargets(what)
    return ChangeTargets(what, one=says(line, "change the target of") or line.refuse("Optional"))


def _new_targets(line: Line, key: str) -> Selector | None:
    return Every(line.entity_filter(key), ("battlefield", "players")) if line.has(key) else None


@effect("ExchangeSpellAndRetarget")
def _exchange_spell(line: Line) -> Effect:
    """What a correction puts in place of a script's steps (CR 701.12a)."""
    spell, permanent = line.objects("Spell"), line.objects("Permanent")
    caster, holder = Noted("caster"), Noted("holder")
    chooser = YOU if line.choice("Chooser", ("You",)) else holder
    swap = in_sequence(
        ControlSpell(spell, holder),
        Apply(permanent, (SetController(caster),), FOREVER),
        ChangeTargets(spell, chooser=chooser),
    )
    named = Naming(
        ControllerOf(spell), caster.name, Naming(ControllerOf(permanent), holder.name, swap)
    )
    return If(AllTrue((Exists(AsTheyAre(spell)), Exists(AsTheyAre(permanent)))), named)


@effect("ControlSpell")
def _control_spell(line: Line) -> Effect:
    line.choice("Mode", ("Gain",))
    return ControlSpell(line.objects(), line.scope.players(line.take("NewController") or "You"))


@effect("ChangeX")
def _change_x(line: Line) -> Effect:
    if (line.peek("Value") or "").isdigit():
        return SetX(line.objects(), line.amount("Value"))
    line.choice("Value", ("TriggeredSpellAbility>Count$xPaid/Twice",))
    spell = line.objects()
    return SetX(spell, Arithmetic(Measured(AnnouncedX(), spell), "*", Number(2)))


@replacement("CopySpell")
def _more_copies(line: Line) -> list[Ability]:
    line.choice("ValidSpell", ("Spell",))
    with line.unit.svar(line.need("ReplaceWith")) as text, line.unit.svar("X") as amount:
        if (text, amount) != _ONE_MORE or not says(line, "new targets for the additional copy"):
            line.refuse("ReplaceWith")
    return placed(line, [Rule("extra_copies", line.player_filter("ValidPlayer"))])

"""Effects that counter, copy and cast spells."""

import re

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.counter_actions import Blight
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.casting_later import ExileAfterward
from apnap.engine.mechanics.rare.retargeting import (
    ChangeTargets,
    ControlSpell,
    CopyForEachTarget,
    DoubleX,
)
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Noted, Those
from apnap.engine.mechanics.stack_effects import CastNow, CopySpell, Counter
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import Ability, Cost
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Selector
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.copies import exceptions
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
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


@effect("Counter")
def _counter(line: Line) -> Effect:
    what, memory = line.objects(), line.scope.remembered
    to = _DESTINATIONS[line.choice("Destination", _DESTINATIONS) or "Graveyard"]
    noted: Effect = NOTHING
    if line.flag("RememberCounteredCMC"):
        noted = NoteNumber(Measured(MANA_VALUE, what), memory.name, memory.on_source)
        line.scope.amounts_named["Count$RememberedNumber"] = NotedNumber(
            memory.name, memory.on_source
        )
    if line.flag("RememberForCounter"):
        noted = in_sequence(noted, memory.add(what))
    return in_sequence(
        noted, line.remembering(Counter(what, to), "RememberCountered", "RememberCounteredSA")
    )


@effect("CopySpellAbility")
def _copy_spell(line: Line) -> Effect:
    if not line.has("Defined") and line.slot is None:
        line.refuse("Defined", "nothing")
    what = line.objects()
    if line.has("CopyForEachCanTarget"):
        line.choice("Controller", ("You",))
        wanted = line.entity_filter("CopyForEachCanTarget")
        return CopyForEachTarget(what, wanted, line.flag("ChooseOnlyOne"))
    count, new_targets = line.amount("Amount"), line.flag("MayChooseTarget")
    players = line.scope.players(line.take("Controller") or "You")
    asks = line.flag("Optional") or (what is SOURCE and says(line, "they may copy this spell"))
    unlike = exceptions(line)
    copying = each_may(
        line, asks, players, lambda who: CopySpell(what, count, who, new_targets, unlike)
    )
    return line.remembering(copying, "RememberCopies", "RememberNewCard")


@effect("Play")
def _play(line: Line) -> Effect:
    what: Selector
    wanted = ANYTHING
    if line.has("Valid"):
        text, zones = line.need("Valid"), line.zones("ValidZone", "Hand")
        if "sideboard" in zones or (
            "library" in zones and not re.search("Is(Remembered|Imprinted)", text)
        ):
            line.refuse("ValidZone")
        what = Every(line.scope.filter(text), zones)
        if zones == ("hand",) and all(
            "YouOwn" in rest or "YouCtrl" in rest for _, rest in alternatives(text)
        ):
            what, wanted = cards_in(zones, YOU), line.scope.filter(text)
    else:
        what = line.objects()
        line.choice("ValidZone", ("Exile",))  # a reference implies the zone (CR 400.7)
    copies = line.flag("CopyCard")
    spells = line.take("ValidSA")
    cost = costs.fixed_cost(line.scope, line.need("PlayCost")) if line.has("PlayCost") else None
    text = line.take("Amount") or "1"
    casting = CastNow(
        what,
        wanted,
        None if text == "All" else line.scope.amount(text),
        line.scope.players(line.take("Controller") or "You"),
        line.flag("WithoutManaCost"),
        line.flag("Optional"),
        spells is None and says(line, r"\bplays?\b"),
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
    if line.has("DefinedMagnet"):
        is_one = line.flag("ChangeSingleTarget") or says(line, "single target")
        magnet = line.objects("DefinedMagnet") if is_one else line.refuse("DefinedMagnet")
        return optional(line, ChangeTargets(what, True, magnet))
    if line.flag("Optional") or says(line, "may choose new targets"):
        return ChangeTargets(what)
    return ChangeTargets(what, one=says(line, "change the target of") or line.refuse("Optional"))


@effect("ControlSpell")
def _control_spell(line: Line) -> Effect:
    line.choice("Mode", ("Gain",))
    return ControlSpell(line.objects(), line.scope.players(line.take("NewController") or "You"))


@effect("ChangeX")
def _change_x(line: Line) -> Effect:
    line.choice("Value", ("TriggeredSpellAbility>Count$xPaid/Twice",))
    return DoubleX(line.objects())


@replacement("CopySpell")
def _more_copies(line: Line) -> list[Ability]:
    line.choice("ValidSpell", ("Spell",))
    with line.unit.svar(line.need("ReplaceWith")) as text, line.unit.svar("X") as amount:
        if (text, amount) != _ONE_MORE or not says(line, "new targets for the additional copy"):
            line.refuse("ReplaceWith")
    return placed(line, [Rule("extra_copies", line.player_filter("ValidPlayer"))])


@effect("Blight")
def _blight(line: Line) -> Effect:
    return Blight(line.amount("Num"), line.players())

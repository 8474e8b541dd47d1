"""Effects that counter, copy and cast spells."""

import re

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Those
from apnap.engine.mechanics.stack_effects import CastNow, CopySpell, Counter
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    cards_in,
    each_may,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import defined_objects, effect
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import alternatives

_DESTINATIONS = {
    "Graveyard": "graveyard",
    "Exile": "exile",
    "Hand": "hand",
    "TopOfLibrary": "library",
}


@defined_objects("Parent")
def _this_spell(scope: Scope) -> Selector | None:
    return SOURCE if scope.unit.is_instant_or_sorcery and not scope.is_granted else None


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
    return in_sequence(noted, line.remembering(Counter(what, to), "RememberCountered"))


@effect("CopySpellAbility")
def _copy_spell(line: Line) -> Effect:
    if not line.has("Defined") and line.slot is None:
        line.refuse("Defined", "nothing")
    what = line.objects()
    count, new_targets = line.amount("Amount"), line.flag("MayChooseTarget")
    players = line.scope.players(line.take("Controller") or "You")
    asks = line.flag("Optional") or (what is SOURCE and says(line, "they may copy this spell"))
    copying = each_may(line, asks, players, lambda who: CopySpell(what, count, who, new_targets))
    return line.remembering(copying, "RememberCopies")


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
    spells = line.take("ValidSA")
    if spells is not None:
        wanted = all_of(wanted, line.scope.filter(re.sub(r"\bSpell\b", "Card", spells)))
    is_free = line.flag("WithoutManaCost")
    if not is_free and "cmc" in (spells or ""):
        line.refuse("ValidSA", "a mana value that X could change")
    text = line.take("Amount") or "1"
    casting = CastNow(
        what,
        wanted,
        None if text == "All" else line.scope.amount(text),
        line.scope.players(line.take("Controller") or "You"),
        is_free,
        line.flag("Optional"),
        spells is None and says(line, r"\bplays?\b"),
    )
    playing = recording(line, casting, "RememberPlayed", imprint="ImprintPlayed")
    if line.flag("ForgetPlayed"):
        memory = line.scope.remembered
        playing = Afterwards(
            playing, AFFECTED.name, memory.clear(Those(memory.read(), Among(AFFECTED)))
        )
    return playing

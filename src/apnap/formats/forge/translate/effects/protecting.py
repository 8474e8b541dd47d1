"""Effects that grant protection (CR 702.16)."""

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.choosing import ChooseWord
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.filters import Among, IsColor, IsType
from apnap.engine.mechanics.keyword_abilities import Protection
from apnap.engine.mechanics.rare.gaining import GainChosen, GainProtection
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import YOU, ControllerOf
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, Change, Effect, Filter
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.effects.pumping import changed
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

_CHOSEN = HasChosen("color")
_KINDS: dict[str, dict[str, Filter]] = {
    "AnyColor": {color: IsColor((color,)) for color in COLOR_NAMES},
    "CardType": {name: IsType((name,)) for name in names_in(CARD_TYPES, TYPE_NAMES)},
    "Artifact": {"artifact": IsType(("artifact",))},
}


@effect("Protection", "ProtectionAll")
def _protection(line: Line) -> Effect:
    gained, choosing = line.need("Gains"), NOTHING
    if gained == "Choice" and line.has("Choser", "ValidPlayers"):
        line.choice("Choices", ("AnyColor",))
        is_theirs = line.choice("Choser", ("Controller",))
        chooser = ControllerOf(line.fork().objects()) if is_theirs else YOU
        gained, choosing = "ChosenColor", ChooseWord("color", COLOR_NAMES, chooser)
    if not line.has("ValidPlayers"):
        return in_sequence(choosing, changed(line, [_change(line, gained)], []))
    if gained != "ChosenColor":
        line.refuse("ValidPlayers")
    line.choice("ValidPlayers", ("You",))
    yours = Enact((Rule("protection", Among(YOU), _CHOSEN),), read_duration(line.fork()))
    others = changed(line, [GainProtection(_CHOSEN)], []) if line.has("ValidCards") else NOTHING
    return in_sequence(choosing, yours, others)


def _change(line: Line, gained: str) -> Change:
    if gained == "ChosenColor":
        return GainProtection(_CHOSEN)
    if gained == "TargetedCardColor" or gained.startswith("Defined "):
        named = gained.removeprefix("Defined ").removesuffix("CardColor")
        return GainProtection(colors_of=line.scope.objects(named))
    if gained != "Choice":
        kinds = _KINDS["AnyColor"] | _KINDS["Artifact"]
        if not set(gained.lower().split(",")) <= kinds.keys():
            line.refuse("Gains", gained)
        return Gain(abilities=tuple(Protection(kinds[each]) for each in gained.lower().split(",")))
    options: dict[str, Filter] = {}
    for name in line.names("Choices"):
        if name not in (*_KINDS, "colorless"):
            line.refuse("Choices", name)
        options |= _KINDS.get(name) or {name: line.scope.filter("Card.Colorless")}
    gains = tuple(Gain(abilities=(Protection(each),)) for each in options.values())
    return GainChosen(tuple(options), gains)

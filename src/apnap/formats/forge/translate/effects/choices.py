"""Effects that have a player choose something."""

import re

from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseOption, ChooseWord
from apnap.engine.mechanics.drawing import Reveal
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.selectors import AsTheyAre, Every, Pick, Those
from apnap.engine.state.abilities import Mode
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, OTHER_LAND_TYPES
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    is_one,
    may_pick_fewer,
    recording,
    untargeted_chain,
)
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD
from apnap.formats.forge.translate.registry import effect

_TYPES = {
    "Creature": CREATURE_TYPES,
    "Basic Land": BASIC_LAND_TYPES,
    "Land": BASIC_LAND_TYPES + OTHER_LAND_TYPES,
    "Card": tuple(name.title() for name in names_in(CARD_TYPES, TYPE_NAMES)),
}


def _listed(line: Line, key: str) -> list[str]:
    return [word.strip() for word in (line.take(key) or "").split(",") if word.strip()]


def _one_player(line: Line) -> Selector:
    """Forge keeps one choice on the card, so only one player can make it."""
    if line.peek("Defined") in ("Player", "Opponent", "Player.Opponent", "TargetedAndYou"):
        line.refuse("Defined", "several players")
    return line.players()


@effect("ChooseColor")
def _choose_color(line: Line) -> Effect:
    allowed = [name.lower() for name in _listed(line, "Choices")]
    excluded = [name.lower() for name in _listed(line, "Exclude")]
    if not set(excluded) <= set(COLOR_NAMES):
        line.refuse("Exclude")
    options = tuple(name for name in allowed or COLOR_NAMES if name not in excluded)
    return ChooseWord(
        "color", () if options == COLOR_NAMES else options, _one_player(line), line.flag("Random")
    )


@effect("ChooseType")
def _choose_type(line: Line) -> Effect:
    every = _TYPES[line.choice("Type", _TYPES) or line.need("Type")]
    allowed, excluded = _listed(line, "ValidTypes"), _listed(line, "InvalidTypes")
    if not set(allowed) <= set(every):
        line.refuse("ValidTypes")
    if not all(name in every or name.lower() in TYPE_NAMES for name in excluded):
        line.refuse("InvalidTypes")
    names = tuple(name for name in allowed or every if name not in excluded)
    options = tuple(name.lower() if name.lower() in TYPE_NAMES else name for name in names)
    return ChooseWord(
        "type", () if names == CREATURE_TYPES else options, _one_player(line), line.flag("AtRandom")
    )


@effect("ChooseNumber")
def _choose_number(line: Line) -> Effect:
    most = line.amount("Max") if line.has("Max") else ANY_NUMBER
    if most is not ANY_NUMBER:
        line.flag("ChooseAnyNumber")  # only says how Forge asks
    return ChooseNumber(
        most, line.amount("Min", "0"), player=_one_player(line), at_random=line.flag("Random")
    )


@effect("ChoosePlayer")
def _choose_player(line: Line) -> Effect:
    among = line.scope.players(line.take("Choices") or "Player")
    pick = Pick(among, chooser=_one_player(line), at_random=line.flag("Random"), purpose="player")
    return recording(line, Choose(pick, "chosen player"), "RememberChosen")


@effect("ChooseCard")
def _choose_card(line: Line) -> Effect:
    if not line.has("Choices", "DefinedCards"):
        line.refuse("Choices", "nothing")
    zones = line.zones("ChoiceZone")
    text = line.take("Choices") or "Card"
    if "sideboard" in zones or (
        "library" in zones and not re.search("Is(Remembered|Imprinted)", text)
    ):
        line.refuse("ChoiceZone")
    among: Selector = Every(zones=zones)
    if line.has("DefinedCards"):
        among = AsTheyAre(line.scope.objects(line.need("DefinedCards")))
    their_own = line.choice("ControlledByPlayer", ("Chooser",)) is not None or line.flag(
        "TargetControls"
    )
    chooser = line.players() if their_own else _one_player(line)
    count, at_random = line.amount("Amount"), line.flag("AtRandom")
    up_to = may_pick_fewer(line, count) and not at_random
    if line.has("MinAmount"):
        up_to = line.choice("MinAmount", ("0", "1") if is_one(count) else ("0",)) == "0"
    is_public = not {"hand", "library"} & set(zones)
    reveals = line.choice("Reveal", ("True", "False")) == "True" and not is_public
    pick = Pick(
        among, line.scope.filter(text), count, up_to, chooser, their_own, at_random, reveals
    )
    choosing = recording(
        line, Choose(pick, CHOSEN_CARD.name), "RememberChosen", imprint="ImprintChosen"
    )
    memory = line.scope.remembered
    forgetting = (
        memory.clear(Those(memory.read(), Among(CHOSEN_CARD)))
        if line.flag("ForgetChosen")
        else NOTHING
    )
    return in_sequence(choosing, Reveal(CHOSEN_CARD) if reveals else NOTHING, forgetting)


@effect("GenericChoice")
def _generic_choice(line: Line) -> Effect:
    players = line.players()
    line.choice("ShowChoice", ("True", "ExceptSelf", "Description"))  # every choice is public
    at_random = line.flag("AtRandom")
    if line.choice("TempRemember", ("Chooser",)) is None:
        return ChooseOption(_options(line), players, at_random)
    chooser = line.scope.remembered.read()
    return each_remembered(line, players, lambda: ChooseOption(_options(line), chooser, at_random))


def _options(line: Line) -> tuple[Mode, ...]:
    options = []
    for name in _listed(line, "Choices"):
        text = line.unit.face.svars.get(name, "")
        # Forge withholds an option whose cost cannot be paid.
        if "UnlessCost$" in text:
            line.refuse("Choices", "with a cost")
        label = Line(line.scope, text).text("SpellDescription") or name
        options.append(Mode(untargeted_chain(line, name), text=label))
    if all(isinstance(option.effect, NoteNumber) for option in options):
        line.refuse("Choices", "that show nothing, and so are secret")
    return tuple(options)

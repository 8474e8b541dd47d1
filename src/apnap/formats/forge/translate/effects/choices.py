"""Effects that have a player choose something."""

import re

from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseOption, ChooseWord
from apnap.engine.mechanics.drawing import Reveal
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy
from apnap.engine.mechanics.flow import MayPay, Sequence
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.loops import OnlyIf
from apnap.engine.mechanics.selectors import AsTheyAre, Every, Pick, Those
from apnap.engine.state.abilities import Mode
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, OTHER_LAND_TYPES
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, ONE, Effect, Selector
from apnap.formats.forge.translate.chain import chain
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.conditions import activation_condition
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    is_one,
    limits_on_group,
    may_pick_fewer,
    recording,
    untargeted_chain,
)
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD
from apnap.formats.forge.translate.registry import Missing, effect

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
    if line.has("ChooseEach", "WithTotalPower") or line.flag("EachBasicType"):
        return _choose_group(line)
    if not line.has("Choices", "DefinedCards"):
        line.refuse("Choices", "nothing")
    line.flag("NoReveal")  # hidden cards are shown only if it says so
    zones = line.zones("ChoiceZone")
    text = line.take("Choices") or "Card"
    if "sideboard" in zones or (
        "library" in zones and not re.search("Is(Remembered|Imprinted)", text)
    ):
        line.refuse("ChoiceZone")
    among: Selector = Every(zones=zones)
    if line.has("DefinedCards"):
        among = AsTheyAre(line.scope.objects(line.need("DefinedCards")))
    if line.peek("ControlledByPlayer") not in (None, "Chooser"):
        among = Those(among, ControlledBy(line.scope.players(line.need("ControlledByPlayer"))))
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


def _choose_group(line: Line) -> Effect:
    """Each of some players chooses permanents: one of each kind, or up to a total power."""
    players, wanted = line.players(), line.filter("Choices")
    line.flag("Reveal")  # permanents are public
    if line.has("WithTotalPower"):
        wanted = all_of(wanted, IS_CREATURE, limits_on_group(line))
        picks = [Pick(Every(), wanted, ANY_NUMBER, True, players, True)]
    else:
        is_by_land = not line.has("ChooseEach")
        kinds = BASIC_LAND_TYPES if is_by_land else line.need("ChooseEach").split(" & ")
        is_own = line.choice("ControlledByPlayer", ("Chooser",)) is not None
        up_to = may_pick_fewer(line, ONE)
        picks = [
            Pick(Every(), all_of(wanted, line.scope.filter(kind)), ONE, up_to, players, is_own)
            for kind in kinds
        ]
    return recording(line, Choose(together(*picks), CHOSEN_CARD.name), "RememberChosen")


def _anchor_word(line: Line, players: Selector) -> Effect:
    """CR 614.12c."""
    words = _listed(line, "Choices")
    for word in words:
        if untargeted_chain(line, word) is not NOTHING:
            line.refuse("SetChosenMode", "of an option that does something")
    return ChooseWord("word", tuple(words), players)


@effect("GenericChoice")
def _generic_choice(line: Line) -> Effect:
    players = line.players()
    if line.flag("SetChosenMode"):
        return _anchor_word(line, players)
    at_random = line.flag("AtRandom")
    if line.choice("TempRemember", ("Chooser",)) is None:
        return ChooseOption(_options(line), players, at_random)
    chooser = line.scope.remembered.read()
    return each_remembered(line, players, lambda: ChooseOption(_options(line), chooser, at_random))


def _options(line: Line) -> tuple[Mode, ...]:
    options = []
    for name in _listed(line, "Choices"):
        text = line.unit.face.svars.get(name, "")
        label = Line(line.scope, text).text("SpellDescription") or name
        options.append(Mode(_option(line, name), text=label))
    _check_costs(line, [option.effect for option in options])
    if all(isinstance(option.effect, NoteNumber) for option in options):
        line.refuse("Choices", "that show nothing, and so are secret")
    return tuple(options)


def _option(line: Line, name: str) -> Effect:
    """An option's `IsPresent` says when it is on offer."""
    slots = len(line.scope.targets)
    with line.unit.svar(name) as text:
        first = Line(line.scope, text)
        is_offered = activation_condition(first)
        option = chain(first)
    if len(line.scope.targets) > slots:
        raise Missing(f"target inside {line.name}")
    return option if is_offered is None else OnlyIf(is_offered, option)


def _check_costs(line: Line, options: list[Effect]) -> None:
    """Forge withholds an option whose cost cannot be paid. Here the payment is declined."""
    tolls = [each for each in options if isinstance(each, MayPay)]
    if not tolls:
        if any(
            isinstance(each, Sequence) and isinstance(each.effects[0], MayPay) for each in options
        ):
            line.refuse("Choices", "with a cost")
        return
    unpaid = {repr(toll.otherwise) for toll in tolls}
    if line.has("FallbackAbility"):
        unpaid.add(repr(untargeted_chain(line, line.take("FallbackAbility"))))
    if len(tolls) < len(options) or len(unpaid) > 1 or not says(line, r"\b(may|unless)\b"):
        line.refuse("Choices", "with a cost")

"""Effects that have a player choose something."""

from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseOption, ChooseWord
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.flow import If, MayPay, Sequence
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.secrets import KeepSecret
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, Pick
from apnap.engine.state.abilities import Mode
from apnap.engine.state.subtypes import (
    BASIC_LAND_TYPES,
    CREATURE_TYPES,
    OTHER_LAND_TYPES,
    PLANESWALKER_TYPES,
)
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, Effect, Selector
from apnap.formats.forge.translate.chain import chain
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.conditions import activation_condition
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    recording,
    untargeted_chain,
)
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import Missing, effect

_TYPES = {
    "Creature": CREATURE_TYPES,
    "Basic Land": BASIC_LAND_TYPES,
    "Land": BASIC_LAND_TYPES + OTHER_LAND_TYPES,
    "Nonbasic Land": OTHER_LAND_TYPES,
    "Planeswalker": PLANESWALKER_TYPES,
    "Card": tuple(name.title() for name in names_in(CARD_TYPES, TYPE_NAMES)),
}


def _listed(line: Line, key: str) -> list[str]:
    return [word.strip() for word in (line.take(key) or "").split(",") if word.strip()]


def one_player(line: Line) -> Selector:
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
        "color", () if options == COLOR_NAMES else options, one_player(line), line.flag("Random")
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
    if line.flag("Secretly"):
        return KeepSecret(options)
    if line.flag("ChooseType2"):
        return ChooseWord("word", options, one_player(line))
    is_fresh = line.flag("Note") and line.flag("ChooseNoted")
    offered = () if names == CREATURE_TYPES else options
    return ChooseWord("type", offered, one_player(line), line.flag("AtRandom"), is_fresh)


@effect("ChooseNumber")
def _choose_number(line: Line) -> Effect:
    most = line.amount("Max") if line.has("Max") else ANY_NUMBER
    if most is not ANY_NUMBER or not says(line, r"pay (any amount of mana|\{X\})"):
        line.flag("ChooseAnyNumber")  # only says how Forge asks
    return ChooseNumber(
        most, line.amount("Min", "0"), player=one_player(line), at_random=line.flag("Random")
    )


@effect("ChoosePlayer")
def _choose_player(line: Line) -> Effect:
    among = line.scope.players(line.take("Choices") or "Player")
    if among is OPPONENTS and line.flag("Secretly"):
        line.choice("Defined", ("You",))
        return KeepSecret()
    pick = Pick(
        among,
        ANYTHING,
        ONE,
        line.flag("Optional"),
        one_player(line),
        at_random=line.flag("Random"),
        purpose="player",
    )
    return recording(line, Choose(pick, "chosen player"), "RememberChosen")


def _anchor_word(line: Line, players: Selector) -> Effect:
    """CR 614.12c."""
    words = _listed(line, "Choices")
    for word in words:
        if untargeted_chain(line, word) is not NOTHING:
            line.refuse("SetChosenMode", "of an option that does something")
    return ChooseWord("word", tuple(words), players)


_LAST_IS_NO_DEED = (
    r"\bmay (have|choose to) [^.]*\. if (you|they|th\w+ player) do(es)?n't| or up to one target"
)


@effect("GenericChoice")
def _generic_choice(line: Line) -> Effect:
    players = line.players()
    if line.flag("SetChosenMode"):
        return _anchor_word(line, players)
    at_random = line.flag("AtRandom")
    if says(line, "guesses"):
        line.flag("Guess")  # each option asks whether it was right
    if players is YOU and says(line, r"secretly choose [^.]*\. seek"):
        line.flag("Secretly")  # nothing shows it but the cards, which are hidden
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
    if says(line, "choose odd or even"):
        return tuple(map(_always_on_offer, options))
    if says(line, _LAST_IS_NO_DEED):
        options[-1] = _always_on_offer(options[-1])
    return tuple(options)


def _always_on_offer(option: Mode) -> Mode:
    """To decline, or to name a word, is possible whatever then comes of it (CR 608.2d)."""
    return Mode(Sequence((NOTHING, option.effect)), text=option.text)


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
    if says(line, "unless they challenge you"):  # it is the other player who may pay
        tolls = [each for each in tolls if each.player is not YOU]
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


@effect.shape("ChoosePlayer")
def _if_one_can_be_chosen(line: Line) -> Effect | None:
    if not line.has("ChooseSubAbility"):
        return None
    outcomes = [
        untargeted_chain(line, line.take(key))
        for key in ("ChooseSubAbility", "CantChooseSubAbility")
    ]
    return in_sequence(_choose_player(line), If(Exists(CHOSEN_PLAYER), *outcomes))

"""Effects that have a player choose a type, a number, a player or a direction."""

from apnap.engine.mechanics.amounts import NotedNumber, X
from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseOption, ChooseWord
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.filters import Not
from apnap.engine.mechanics.flow import If, MayPay
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.rare.secrets import KeepSecret, RevealSecret
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.selectors import OPPONENTS, Pick
from apnap.engine.state.abilities import Cost, Mode
from apnap.engine.state.subtypes import (
    BASIC_LAND_TYPES,
    CREATURE_TYPES,
    OTHER_LAND_TYPES,
    PLANESWALKER_TYPES,
)
from apnap.engine.state.terms import CARD_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, ONE, ZERO, CostPart, Effect, Filter
from apnap.formats.forge.translate.chain import PAID_ANY, rest_of_chain
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    one_player,
    recording,
    untargeted_chain,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import cost_part, effect
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND

_TYPES = {
    "Creature": CREATURE_TYPES,
    "Basic Land": BASIC_LAND_TYPES,
    "Land": BASIC_LAND_TYPES + OTHER_LAND_TYPES,
    "Nonbasic Land": OTHER_LAND_TYPES,
    "Planeswalker": PLANESWALKER_TYPES,
    "Card": tuple(name.title() for name in names_in(CARD_TYPES, TYPE_NAMES)),
}


@effect("ChooseType")
def _choose_type(line: Line) -> Effect:
    every = _TYPES[line.choice("Type", _TYPES) or line.need("Type")]
    allowed, excluded = line.listed("ValidTypes", ","), line.listed("InvalidTypes", ",")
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


@effect.shape("ChoosePlayer")
def _if_one_can_be_chosen(line: Line) -> Effect | None:
    if not line.has("ChooseSubAbility"):
        return None
    outcomes = [
        untargeted_chain(line, line.take(key))
        for key in ("ChooseSubAbility", "CantChooseSubAbility")
    ]
    return in_sequence(_choose_player(line), If(Exists(CHOSEN_PLAYER), *outcomes))


@effect.shape("ChooseType")
def _land_or_nonland(line: Line) -> Effect | None:
    if line.peek("ValidTypes") != "Land,Nonland":
        return None
    if is_overruled(line, "guesses") and line.peek("Defined") == "You":
        line.refuse("ValidTypes", "for another to guess")
    line.expect(Type="Card", ValidTypes="Land,Nonland")
    rest, land = rest_of_chain(line), IS_LAND

    def option(kind: Filter, text: str) -> Mode:
        return Mode(
            rewritten(rest, lambda word: kind if isinstance(word, HasChosen) else word), text=text
        )

    return ChooseOption((option(land, "Land"), option(Not(land), "Nonland")), line.players())


@effect("ChooseDirection")
def _choose_direction(line: Line) -> Effect:
    return ChooseWord("word", ("left", "right"))


@effect.shape("ChooseNumber")
def _any_amount_of_mana(line: Line) -> Effect | None:
    """It is paid here, and the step that the script pays it in happens if it was."""
    if (
        line.has("Max")
        or not line.has("ChooseAnyNumber")
        or not says(line, r"pay (any amount of mana|\{X\})")
    ):
        return None
    line.flag("ChooseAnyNumber")
    payer, paid = line.players(), NotedNumber("mana paid")
    line.scope.amounts_named |= {"Count$ChosenNumber": paid, PAID_ANY: paid}
    line.scope.players_named[PAID_ANY] = payer
    notes = in_sequence(NoteNumber(X(), paid.name), NoteNumber(ONE, PAID_ANY))
    none = in_sequence(NoteNumber(ZERO, paid.name), NoteNumber(ZERO, PAID_ANY))
    is_compulsory = not says(line, r"\bmay\b")  # they can still pay nothing
    return MayPay(Cost("{X}"), payer, notes, none, chooses_x=True, compulsory=is_compulsory)


@cost_part(r"RevealChosen<(?:Player|Type/[a-z ]+)>")
def _reveal_secret(scope: Scope) -> CostPart:
    return PayByDoing(RevealSecret())


@effect("ChooseEvenOdd")
def _choose_parity(line: Line) -> Effect:
    line.choice("Defined", ("You",))
    return ChooseWord("word", ("odd", "even"))

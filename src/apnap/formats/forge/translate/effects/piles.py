"""Effects that separate objects into two piles (CR 700.3)."""

import re

from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.drawing import LookAt, Reveal
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.filters import Among, ControlledBy, Not
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Note
from apnap.engine.mechanics.rare.seats import StartingWithYou
from apnap.engine.mechanics.rare.sorting import ChoosePile
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import Every, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Mode
from apnap.engine.state.card import words_within
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    EACH,
    untargeted_chain,
    with_chooser,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Memory
from apnap.formats.forge.translate.simultaneous import may_be_several

_ALL, _FIRST = Noted("separated"), Noted("first pile")


@effect("TwoPiles")
def _two_piles(line: Line) -> Effect:
    if line.has("LeftRightPile"):
        line.refuse("LeftRightPile")
    memory = line.scope.remembered
    is_spent = memory.on_source and line.peek("DefinedCards") == "Remembered"
    return in_sequence(_separating(line), memory.clear() if is_spent else NOTHING)


def _separating(line: Line) -> Effect:
    holder = "Targeted" if line.targets_players else line.peek("Defined") or "You"
    players, zones = line.players(), line.zones("Zone")
    if may_be_several(players):
        line.refuse("Defined", "several players")
    cards: Selector
    first: Selector | None = None
    if line.has("DefinedPiles"):
        first, second = (line.scope.objects(text) for text in line.need("DefinedPiles").split(","))
        cards = together(first, second)
    elif top := re.fullmatch(r"Top_(\d+)_OfLibrary", line.peek("DefinedCards") or ""):
        line.take("DefinedCards")
        cards = TopOfLibrary(players, Number(int(top[1])))
    elif line.has("DefinedCards"):
        cards = line.scope.objects(line.need("DefinedCards"))
    else:
        cards = Every(all_of(line.filter("ValidCards"), ControlledBy(players)), zones)
    face_down = line.choice("FaceDown", ("One", "True"))
    is_one_hidden = face_down == "One"
    must_look = face_down is not None or isinstance(cards, TopOfLibrary)
    fates = in_sequence(
        _fate(line, "ChosenPile", "pile"), _fate(line, "UnchosenPile", "other pile")
    )
    if line.flag("RememberChosen"):
        fates = in_sequence(fates, line.scope.remembered.add(Noted("pile")))
    if isinstance(cards, Every) and any(
        isinstance(word, Move) and not {"any", *cards.zones} & set(word.origins)
        for word in words_within(fates)
    ):
        line.refuse("Zone", "other than the one that the piles are moved from")
    choosing = with_chooser(
        line, line.take("Chooser") or holder, lambda who: ChoosePile(_ALL, _FIRST, fates, who)
    )
    if first is not None:
        if line.flag("KeepRemembered") and says(line, "look at the cards in each pile"):
            choosing = in_sequence(LookAt(_ALL), choosing)
        return Naming(cards, _ALL.name, Naming(first, _FIRST.name, choosing))
    if is_one_hidden:  # the first pile is the one that lies face up
        choosing = in_sequence(Reveal(_FIRST), choosing)

    def separating(who: Selector) -> Effect:
        pile = Pick(
            _ALL, ANYTHING, ANY_NUMBER, True, who, openly=face_down != "True", purpose="separate"
        )
        return in_sequence(
            LookAt(_ALL, who) if must_look else NOTHING, Naming(pile, _FIRST.name, choosing)
        )

    return Naming(
        cards, _ALL.name, with_chooser(line, line.take("Separator") or holder, separating)
    )


def _fate(line: Line, key: str, pile: str) -> Effect:
    """What becomes of a pile, which the script takes to be all that is remembered."""
    scope, memory = line.scope, line.scope.remembered
    scope.remembered = Memory(memory.name, on_source=False)
    try:
        fate = untargeted_chain(line, line.take(key))
    finally:
        scope.remembered = memory
    return fate if fate is NOTHING else Naming(Noted(pile), memory.name, fate)


@effect("MultiplePiles")
def _three_piles(line: Line) -> Effect:
    """Each player separates their permanents, and then one pile of each is taken at random."""
    line.expect(Zone="Battlefield", RandomChosen="True", Piles="3")
    players = StartingWithYou(line.players())
    own = Every(all_of(line.filter("ValidCards"), ControlledBy(EACH)))
    first, second, taken = Noted("first piles"), Noted("second piles"), Noted("pile")
    separating = in_sequence(
        Note(Pick(own, ANYTHING, ANY_NUMBER, True, EACH, purpose="separate"), first.name),
        Note(Pick(own, Not(Among(first)), ANY_NUMBER, True, EACH), second.name),
    )
    piles = (Among(first), Among(second), Not(Among(together(first, second))))
    options = tuple(Mode(Note(Those(own, each), taken.name)) for each in piles)
    return in_sequence(
        ForEach(players, EACH.name, separating),
        ForEach(players, EACH.name, ChooseOption(options, at_random=True)),
        _fate(line, "ChosenPile", taken.name),
    )


@effect.shape("PumpAll")
def _only_the_chosen_piles_block(line: Line) -> Effect | None:
    """It is a rule, and so also stops creatures that come later (CR 611.2c)."""
    if not is_overruled(line, "only creatures in the chosen piles can block"):
        return None
    line.expect(KW="HIDDEN CARDNAME can't block.")
    return Enact((Rule("cant_block", line.filter("ValidCards")),))

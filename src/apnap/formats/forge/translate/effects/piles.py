"""Effects that separate objects into two piles (CR 700.3)."""

from apnap.engine.mechanics.drawing import Reveal
from apnap.engine.mechanics.filters import ControlledBy
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.sorting import ChoosePile
from apnap.engine.mechanics.selectors import Every, Noted, Pick
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.card import words_within
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.effects.common import ANY_NUMBER, untargeted_chain, with_chooser
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.simultaneous import may_be_several

_ALL, _FIRST = Noted("separated"), Noted("first pile")


@effect("TwoPiles")
def _two_piles(line: Line) -> Effect:
    if line.scope.remembered.on_source:
        line.refuse("ChosenPile", "for another ability")
    holder = "Targeted" if line.targets_players else line.peek("Defined") or "You"
    players, zones = line.players(), line.zones("Zone")
    if may_be_several(players):
        line.refuse("Defined", "several players")
    cards: Selector
    first: Selector | None = None
    if line.has("DefinedPiles"):
        first, second = (line.scope.objects(text) for text in line.need("DefinedPiles").split(","))
        cards = together(first, second)
    elif line.has("DefinedCards"):
        cards = line.scope.objects(line.need("DefinedCards"))
    else:
        cards = Every(all_of(line.filter("ValidCards"), ControlledBy(players)), zones)
    is_one_hidden = line.choice("FaceDown", ("One",)) is not None
    fates = in_sequence(
        _fate(line, "ChosenPile", "pile"), _fate(line, "UnchosenPile", "other pile")
    )
    if isinstance(cards, Every) and any(
        isinstance(word, Move) and not {"any", *cards.zones} & set(word.origins)
        for word in words_within(fates)
    ):
        line.refuse("Zone", "other than the one that the piles are moved from")
    choosing = with_chooser(
        line, line.take("Chooser") or holder, lambda who: ChoosePile(_ALL, _FIRST, fates, who)
    )
    if first is not None:
        return Naming(cards, _ALL.name, Naming(first, _FIRST.name, choosing))
    if is_one_hidden:  # the first pile is the one that lies face up
        choosing = in_sequence(Reveal(_FIRST), choosing)

    def separating(who: Selector) -> Effect:
        pile = Pick(_ALL, ANYTHING, ANY_NUMBER, True, who, purpose="separate")
        return Naming(pile, _FIRST.name, choosing)

    return Naming(
        cards, _ALL.name, with_chooser(line, line.take("Separator") or holder, separating)
    )


def _fate(line: Line, key: str, pile: str) -> Effect:
    """What becomes of a pile, which the script takes to be all that is remembered."""
    memory = line.scope.remembered
    fate = untargeted_chain(line, line.take(key))
    return fate if fate is NOTHING else Naming(Noted(pile), memory.name, fate)

"""Effects that look at cards, and take one of each of several kinds."""

from apnap.engine.mechanics.drawing import LookAt, Reveal
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Note
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rare.sorting import OneOfEach
from apnap.engine.mechanics.selectors import YOU, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import NOTHING, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import EACH
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect

_SEEN = Noted("seen")
_PICKED = Noted("picked")
_SPELLS = {"Spell.!Aura": "Instant,Sorcery"}  # Forge counts such cards, and Auras, as spells


@effect("DigMultiple")
def _dig_for_kinds(line: Line) -> Effect:
    if line.has("ChosenZone"):
        return _one_with_each(line)
    if not (line.flag("Optional") or says(line, "choose [^.]* and/or")):
        raise Missing("choice of one card of each kind that cannot be declined")
    texts = line.need("ChangeValid").split(",")
    kinds = tuple(line.scope.filter(_SPELLS.get(text, text)) for text in texts)
    line.choice("SourceZone", ("Library",))
    line.choice("LibraryPosition", ("-1",))
    line.flag("ForceRevealToController")  # who looks at them in any case
    if line.flag("ChangeLater"):
        return _set_apart(line, kinds)
    to = (line.choice("DestinationZone", ("Hand", "Battlefield")) or "Hand").lower()
    others = Those(_SEEN, Not(Among(_PICKED)))
    if line.choice("DestinationZone2", ("Library", "Graveyard")) == "Graveyard":
        rest = Move(others, "graveyard", ("library",))
    else:
        order = "random" if line.flag("RestRandomOrder") else "chosen"
        rest = Move(others, "library", ("library",), bottom=True, order=order)
    is_open = line.flag("Reveal")
    taking = in_sequence(NOTHING if is_open else Reveal(_PICKED), Move(_PICKED, to), rest)
    depth, players = line.amount("DigNum"), line.players()

    def digging(who: Selector) -> Effect:
        picking = Pick(_SEEN, OneOfEach(kinds), Number(len(kinds)), True, who, openly=is_open)
        shown = Reveal(_SEEN) if is_open else LookAt(_SEEN, who)
        steps = in_sequence(shown, Naming(picking, _PICKED.name, taking))
        return Naming(TopOfLibrary(who, depth), _SEEN.name, steps)

    return digging(YOU) if players is YOU else ForEachAtOnce(players, EACH.name, digging(EACH))


def _one_with_each(line: Line) -> Effect:
    """A card of each kind is chosen in turn, and one of those goes elsewhere than the others."""
    texts = line.need("ChangeValid").split(",")
    if says(line, "double strike") and "Card.withDouble Strike" not in texts:
        line.refuse("ChangeValid", "without double strike")
    line.expect(Reveal="True", SourceZone="Library", ChooseAmount="1", ChosenZone="Battlefield")
    line.expect(DestinationZone="Hand", DestinationZone2="Graveyard")
    picks = [
        Note(Pick(_SEEN, all_of(line.scope.filter(text), Not(Among(_PICKED)))), _PICKED.name)
        for text in texts
    ]
    steps = (
        Move(Pick(_PICKED), "battlefield", ("library",)),
        Move(_PICKED, "hand", ("library",)),
        Move(_SEEN, "graveyard", ("library",)),
    )
    whole = in_sequence(Reveal(_SEEN), *picks, *steps)
    return Naming(TopOfLibrary(count=line.amount("DigNum")), _SEEN.name, whole)


def _set_apart(line: Line, kinds: tuple[Filter, ...]) -> Effect:
    """The steps that follow move what was picked, and the rest."""
    line.expect(Reveal="True", RememberChanged="True", ImprintRest="True")
    picked = line.scope.remembered
    steps = in_sequence(
        Reveal(_SEEN),
        picked.add(Pick(_SEEN, OneOfEach(kinds), Number(len(kinds)), up_to=True)),
        line.scope.imprinted.add(Those(_SEEN, Not(Among(picked.read())))),
    )
    return Naming(TopOfLibrary(count=line.amount("DigNum")), _SEEN.name, steps)


@effect("LookAt")
def _look_at(line: Line) -> Effect:
    if line.peek("Defined") == "Remembered":  # in a loop of choices that need never end
        line.refuse("Defined", "Remembered")
    return LookAt(line.objects())

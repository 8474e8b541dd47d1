"""Effects that bring cards in from outside the game."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.drawing import FOUND, Discard, Draw, Reveal, Search, Shuffle
from apnap.engine.mechanics.faces import Shows
from apnap.engine.mechanics.filters import IsSubtype, Not, OwnedBy
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.naming import Naming, Perform
from apnap.engine.mechanics.rare.pregame import OutsideTheGame
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Pick
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import NOTHING, Effect, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.effects.common import wanted_together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import PICKED, YOUR_HAND


def _fetch(among: Selector, wanted: Filter, reveals: bool, is_optional: bool = True) -> Effect:
    pick = Pick(among, wanted, up_to=is_optional, openly=reveals, purpose="wish")
    taking = in_sequence(Reveal(PICKED) if reveals else NOTHING, Move(PICKED, "hand"))
    return Naming(pick, PICKED.name, taking)


def _bring_in(line: Line) -> Effect:
    line.take("Origin")
    line.flag("Hidden")
    to = (
        line.choice("Destination", ("Hand", "Library", "Exile")) or line.need("Destination")
    ).lower()
    up_to = line.flag("Optional") or says(line, "up to [^.]*outside the game")
    line.choice("OptionalDecider", ("You",))
    wanted, number = line.filter("ChangeType"), line.amount("ChangeNum")
    reveals, shuffles = line.flag("Reveal"), line.flag("Shuffle")
    pick = Pick(
        OutsideTheGame(),
        wanted,
        number,
        up_to,
        at_random=line.flag("AtRandom"),
        openly=reveals,
        purpose="wish",
    )
    steps = (
        Reveal(PICKED) if reveals else NOTHING,
        Move(PICKED, to, order="random" if shuffles else "chosen"),
        Shuffle() if shuffles else NOTHING,
    )
    return Naming(pick, PICKED.name, in_sequence(*steps))


@effect.shape("ChangeZone")
def _wish(line: Line) -> Effect | None:
    """CR 400.11b. All that could be fetched belongs to you."""
    if line.peek("Origin") not in ("Sideboard", "Sideboard,Exile") or line.has("Defined"):
        return None
    if line.peek("Destination") != "Hand" or line.has("AtRandom"):
        return _bring_in(line) if line.peek("Origin") == "Sideboard" else None
    among: Selector = OutsideTheGame()
    if "exile" in line.zones("Origin"):
        among = together(among, Every(all_of(OwnedBy(YOU), Not(Shows("face_down"))), ("exile",)))
    line.take("Destination")
    line.flag("Hidden")
    line.choice("ChangeNum", ("1",))
    wanted = line.filter("ChangeType")
    line.flag("Mandatory")
    is_optional = says(line, r"\bmay\b.*outside the game")
    return _fetch(among, wanted, line.flag("Reveal") or says(line, "may reveal"), is_optional)


@effect.shape("ChangeZone")
def _search_in_and_out(line: Line) -> Effect | None:
    """Finds an exact number of cards or none, and leaves them for the instructions that follow."""
    if (
        line.peek("Origin") != "Library,Sideboard"
        or line.has("Destination")
        or not line.flag("Exactly")
    ):
        return None
    line.take("Origin")
    if (
        not line.flag("RememberChanged")
        or not line.flag("Reveal")
        or line.take("Shuffle") != "False"
    ):
        line.refuse("Exactly")
    wanted, number = wanted_together(line, "ChangeType", "ChangeNum")
    found = Noted(FOUND)
    keeping = If(Compare(Count(found), "=", number), line.scope.remembered.add(found))
    return Search(keeping, wanted, number, also=("sideboard",), reveal=True, shuffle="never")


@effect("Learn")
def _learn(line: Line) -> Effect:
    """CR 701.48a."""
    discarded = Pick(YOUR_HAND, up_to=True, purpose="discard")
    lesson = _fetch(OutsideTheGame(), IsSubtype("Lesson"), True)
    choice = If(Exists(PICKED), in_sequence(Discard(PICKED), Draw()), lesson)
    return Perform("learn", Naming(discarded, PICKED.name, choice), replaceable=True)

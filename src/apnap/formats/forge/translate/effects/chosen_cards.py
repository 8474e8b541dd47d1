"""Forge's `ChooseCard`."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.choosing import Choose
from apnap.engine.mechanics.drawing import FOUND, Reveal, Search
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, Has, Not
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.rare.pregame import OutsideTheGame
from apnap.engine.mechanics.rare.reckoning import Reckoned
from apnap.engine.mechanics.rare.seats import Neighbor, StartingWithYou
from apnap.engine.mechanics.rare.secrets import PickedSecretly
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, OneOfEach
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Every, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import CanBeSacrificed
from apnap.engine.state.abilities import is_one
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, ZERO, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, any_of, in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    EACH,
    SEVERAL_PLAYERS,
    cards_in,
    limits_on_group,
    may_pick_fewer,
    recording,
    starting_with,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import PARTY

_SO_FAR = Noted("chosen so far")


@effect("ChooseCard")
def _choose_card(line: Line) -> Effect:
    if line.has("ChooseEach", "WithTotalPower") or line.flag("EachBasicType"):
        return _choose_group(line)
    if line.has("QuasiLibrarySearch"):
        return _search(line)
    if not line.has("Choices", "DefinedCards", "ChoiceZone"):
        if not line.targets_objects or "ChosenCard" in str(line.unit.face.svars):
            line.refuse("Choices", "nothing")
        return NOTHING  # the line only has a target for the next ones
    line.flag("NoReveal")  # hidden cards are shown only if it says so
    zones = line.zones("ChoiceZone")
    is_public = not {"hand", "library", "sideboard"} & set(zones)
    reveals = line.choice("Reveal", ("True", "False")) == "True" and not is_public
    choosing = recording(
        line, _choosing(line, zones, reveals), "RememberChosen", imprint="ImprintChosen"
    )
    memory = line.scope.remembered
    forgetting = NOTHING
    if line.flag("ForgetChosen"):
        forgetting = memory.clear(Those(memory.read(), Among(CHOSEN_CARD)))
    return in_sequence(choosing, Reveal(CHOSEN_CARD) if reveals else NOTHING, forgetting)


def _pool(line: Line, zones: tuple[str, ...], text: str) -> Selector:
    among: Selector = Every(zones=zones)
    if zones == ("sideboard",):
        among = OutsideTheGame()
    elif zones == ("hand", "library") and "TopLibrary" in text:
        among = together(cards_in(("hand",), YOU), TopOfLibrary())
    elif "sideboard" in zones or (
        "library" in zones
        and not (line.has("AtRandom") or re.search("Is(Remembered|Imprinted)", text))
    ):
        line.refuse("ChoiceZone")
    if line.has("DefinedCards"):
        among = AsTheyAre(line.scope.objects(line.need("DefinedCards")))
    if line.peek("ControlledByPlayer") not in (None, "Chooser"):
        among = Those(among, ControlledBy(line.scope.players(line.need("ControlledByPlayer"))))
    return among


def _choosing(line: Line, zones: tuple[str, ...], reveals: bool) -> Effect:
    text = line.take("Choices") or "Card"
    among, wanted = _pool(line, zones, text), all_of(line.scope.filter(text), limits_on_group(line))
    if is_overruled(line, "sacrifices one of (them|those)"):
        wanted = _able_to_be_sacrificed(line, among, wanted)
    if line.flag("EachDifferentPower"):
        line.put("DifferentPower", "True")
        return Choose(AsManyAsFit(among, all_of(wanted, limits_on_group(line))), CHOSEN_CARD.name)
    their_own = line.choice("ControlledByPlayer", ("Chooser",)) is not None or line.flag(
        "TargetControls"
    )
    is_for_each = not their_own and line.peek("Defined") in SEVERAL_PLAYERS
    chooser = starting_with(line, line.players("Chooser" if line.has("Chooser") else "Defined"))
    count, at_random = line.amount("Amount"), line.flag("AtRandom")
    up_to = may_pick_fewer(line, count) and not at_random
    if line.has("MinAmount"):
        up_to = line.choice("MinAmount", ("0", "1") if is_one(count) else ("0",)) == "0"
    if "sideboard" in zones or zones == ("hand", "library"):
        up_to = says(line, "may (choose|reveal)")
    up_to = any([line.flag("Optional"), line.flag("ChoiceOptional"), up_to])
    if says(line, "secretly choose a card in your graveyard and conjure"):
        line.flag("Secretly")  # nothing shows it but the duplicate, which is hidden
    if zones == ("hand",) and says(line, r"choose a card in your hand\. [^.]*guesses"):
        line.flag("Guess")  # it stays hidden, as any card in a hand does
        up_to = False
    pick = Pick(among, wanted, count, up_to, chooser, their_own, at_random, reveals)
    if not is_for_each:
        return Choose(pick, CHOSEN_CARD.name)
    if zones == ("battlefield",) and is_one(count) and not up_to and line.flag("Secretly"):
        own = ControlledBy(Noted("chooser"))
        sides = (own, Not(own)) if line.flag("ControlAndNot") else (ANYTHING,)
        picks = PickedSecretly(tuple(all_of(wanted, side) for side in sides), chooser)
        return Choose(picks, CHOSEN_CARD.name)
    return _one_by_one(ForEach(chooser, EACH.name, Note(replace(pick, chooser=EACH), _SO_FAR.name)))


def _able_to_be_sacrificed(line: Line, among: Selector, wanted: Filter) -> Filter:
    """CR 608.2d. If none can be, one is still chosen where that says which is "the other"."""
    able = all_of(wanted, CanBeSacrificed())
    if not says(line, "the other"):
        return able
    is_none_able = Has(Reckoned(Count(Those(among, able))), "=", ZERO)
    return any_of(able, all_of(wanted, is_none_able))


def _one_by_one(noting: Effect) -> Effect:
    """Picks are noted as they are made, so that a later one can be the same or a twin of it."""
    return in_sequence(noting, Choose(_SO_FAR, CHOSEN_CARD.name), Forget(_SO_FAR.name))


def _choose_group(line: Line) -> Effect:
    """Each of some players chooses permanents: one of each kind, or up to a total power."""
    players, wanted = line.players(), line.filter("Choices")
    line.flag("Reveal")  # they are public
    if line.has("WithTotalPower"):
        wanted = all_of(wanted, IS_CREATURE, limits_on_group(line))
        pick = Pick(Every(), wanted, ANY_NUMBER, True, players, True)
        return recording(line, Choose(pick, CHOSEN_CARD.name), "RememberChosen")
    if line.peek("ChooseEach") == "Party":
        line.take("ChooseEach")
        party = all_of(wanted, OneOfEach(PARTY))
        pick = Pick(Every(), party, Number(len(PARTY)), True, players, True)
        return Choose(pick, CHOSEN_CARD.name)
    kinds = line.need("ChooseEach").split(" & ") if line.has("ChooseEach") else BASIC_LAND_TYPES
    among = Every(
        zones=("graveyard",) if line.choice("ChoiceZone", ("Graveyard",)) else ("battlefield",)
    )
    holder = line.take("ControlledByPlayer")
    if holder == "Left":
        players = StartingWithYou(players)
        wanted = all_of(wanted, ControlledBy(Neighbor(of=EACH)))
    elif holder is not None:
        holders = EACH if holder == "Chooser" else line.scope.players(holder)
        wanted = all_of(wanted, ControlledBy(holders))
    line.choice("Amount", ("1",))
    up_to = line.choice("MinAmount", ("0",)) is not None or may_pick_fewer(line, ONE)
    picks = [
        Note(Pick(among, all_of(wanted, line.scope.filter(kind)), ONE, up_to, EACH), _SO_FAR.name)
        for kind in kinds
    ]
    choosing = _one_by_one(ForEach(players, EACH.name, in_sequence(*picks)))
    return recording(line, choosing, "RememberChosen")


def _search(line: Line) -> Effect:
    """One of several searches, whose cards are moved together later."""
    line.expect(ChoiceZone="Library", ImprintChosen="True")
    owner, wanted = line.scope.players(line.need("QuasiLibrarySearch")), line.filter("Choices")
    if says(line, "for a creature card"):
        wanted = all_of(IS_CREATURE, wanted)
    noting = line.scope.imprinted.add(Noted(FOUND))
    return Search(
        noting, wanted, library_of=owner, optional=says(line, "may search"), shuffle="never"
    )

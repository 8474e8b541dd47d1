"""Forge's `ChangeZone` and `ChangeZoneAll`."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.drawing import FOUND, LookAt, Reveal, Search, Shuffle
from apnap.engine.mechanics.establishing import IT, Establish, WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, InZone
from apnap.engine.mechanics.flow import ForEach, If, May, Repeat
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.loops import OnlyIf
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, KindsFilled, OneOfEach
from apnap.engine.mechanics.rare.trigger_rules import WasIn
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    FromEvent,
    Noted,
    OwnerOf,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import PLAINLY, Move
from apnap.engine.state.abilities import FOREVER, Mode, Triggered
from apnap.engine.state.context import PICKED_SO_FAR
from apnap.engine.state.statics import Continuous
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.words import ANYTHING, ONE, Change, Effect, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.delaying import bound_for_exile
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    ANY_NUMBER,
    EACH,
    blocking,
    cards_in,
    is_one,
    is_optional,
    may_pick_fewer,
    optional,
    read_arrival,
    recording,
    wanted_together,
    with_chooser,
    with_end_of_turn,
)
from apnap.formats.forge.translate.effects.lasting import end_linked_effect
from apnap.formats.forge.translate.exiled_cards import become_foretold
from apnap.formats.forge.translate.expressions import comparison, find_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.simultaneous import may_be_several
from apnap.formats.forge.translate.valid import alternatives

_FOUND = Noted(FOUND)
_HIDDEN = {"library", "hand", "sideboard", "any"}
_FOR_EACH_HOLDER = "each (opponent|player|graveyard)"
_ALREADY_SEEN = re.compile(r"IsRemembered|IsImprinted|(?<!With )ChosenCard")


def destination(line: Line, key: str, default: str | None = None) -> str:
    zones = ("Hand", "Battlefield", "Exile", "Library", "Graveyard")
    if line.peek(key) == "Command" and says(line, "commander.*to the command zone"):
        return line.need(key).lower()
    return (line.choice(key, zones) or default or line.need(key)).lower()


def at_position(line: Line, move: Move, key: str, default: str = "0") -> Move:
    """Forge counts a library's cards from 0 at the top, and calls the bottom -1."""
    text = line.take(key) or default
    if move.to != "library" and text not in ("0", "-1"):  # those two are Forge's defaults
        line.refuse(key, "outside a library")
    if move.to != "library" and not re.fullmatch(r"-?\d+", text):
        line.refuse(key, "outside a library")
    if move.to != "library" or text == "0":
        return move
    if text.startswith("-") and text != "-1":
        line.refuse(key, text)
    return (
        replace(move, bottom=True) if text == "-1" else replace(move, depth=line.scope.amount(text))
    )


def new_controller(line: Line) -> Selector | None:
    text = line.take("GainControl")
    if text == "True" and says(line, "owner's control") and not says(line, "your control"):
        return None
    is_itself = (line.peek("Defined") or "").startswith("TriggeredNewCard")
    if text is None and is_itself:
        is_yours = changing.is_overruled(line, "battlefield under your control", "owner's control")
        return YOU if is_yours else None
    return None if text is None else YOU if text == "True" else line.scope.players(text)


def _read_move(line: Line, origins: tuple[str, ...]) -> Move:
    """The move, with a stand-in for what is moved."""
    move = Move(
        SOURCE,
        destination(line, "Destination"),
        origins,
        new_controller(line),
        read_arrival(line, "Tapped", "Attacking"),
        order="random" if line.flag("RandomOrder") else "chosen",
        face_down=line.flag("ExileFaceDown"),
    )
    move = as_it_arrives(line, move)
    if move.to == "library" and move.order == "chosen":
        line.flag("Reorder")  # the order is always chosen (CR 401.4)
    return at_position(line, move, "LibraryPosition")


def as_it_arrives(line: Line, move: Move) -> Move:
    if not line.has("StaticEffect"):
        return move
    return replace(move, arrival=replace(move.arrival, changes=_what_it_is(line)))


def _what_it_is(line: Line) -> tuple[Change, ...]:
    """CR 611.2e."""
    with line.unit.svar(line.need("StaticEffect")) as text:
        # Only a creature can get a creature type in any case (CR 205.3d).
        retyped = re.search(r"Affected\$ Creature.IsRemembered \| AddType\$ (\w+)$", text)
        is_for_all = retyped is not None and retyped[1] in CREATURE_TYPES
        if not (is_for_all or re.search(r"Affected\$ Card.IsRemembered( |$)", text)):
            line.refuse("StaticEffect", "on other objects")
        scope = Scope(line.unit)
        scope.remembered = Memory(IT, on_source=False)
        statics = abilities_of(scope, "S", text.replace("AddAbilities$", "AddAbility$"))
    changes: list[Change] = []
    for static in statics:
        if not isinstance(static, Continuous) or static.condition is not None:
            line.refuse("StaticEffect", "that is not locked in")
        changes += static.changes
    return tuple(changes)


def _origins(line: Line) -> tuple[str, ...]:
    origins = line.zones("Origin", "All")
    if "sideboard" in origins and line.peek("ChangeType") != "Card.IsRemembered":
        line.refuse("Origin", "Sideboard")
    return origins


def _finished(line: Line, effect: Effect, move: Move) -> Effect:
    if line.has("AttachAfter"):
        hosts = Every(line.filter("AttachAfter"))
        effect = Afterwards(effect, AFFECTED.name, Attach(hosts, AFFECTED))
    effect = blocking(line, effect, "Blocking")
    if line.flag("Foretold"):
        effect = Afterwards(
            effect, AFFECTED.name, become_foretold(AFFECTED, line.flag("ForetoldCost"))
        )
    if line.has("RememberChanged") and line.peek("RememberChanged") != "True":
        wanted = Those(AFFECTED, line.filter("RememberChanged"))
        effect = Afterwards(effect, AFFECTED.name, line.scope.remembered.add(wanted))
    effect = _imprinting_anew(line, effect)
    if line.flag("ForgetChanged"):
        memory = line.scope.remembered
        moved = Those(memory.read(), Among(AFFECTED))
        effect = Afterwards(effect, AFFECTED.name, memory.clear(moved))
    if move.to == "battlefield" and line.choice("LeaveBattlefield", ("Exile",)):
        effect = Afterwards(effect, AFFECTED.name, bound_for_exile(AsTheyAre(AFFECTED)))
    effect = recording(line, with_end_of_turn(line, effect), "RememberChanged", "RememberLKI")
    if line.choice("Duration", ("UntilHostLeavesPlay",)) is None:
        return effect
    others = [zone for zone in move.origins if zone != "battlefield"]
    if move.to != "exile" or others not in ([], ["hand"], ["graveyard"]):
        line.refuse("Duration", "from several zones")
    # CR 610.3: the return uses no stack, and nothing is exiled if the source has already left.
    back: Effect = Move(AFFECTED, (others or move.origins)[0], ("exile",))
    permanents = Noted("permanents")
    if len(move.origins) > 1:
        back = in_sequence(Move(permanents, "battlefield", ("exile",)), back)
    if line.has("ReturnAbility"):
        back = in_sequence(back, _on_returning(line))
    leaving = Triggered(Moves(Among(SOURCE), ("battlefield",)), immediate=True, effect=back)
    waiting: Effect = Establish(leaving, FOREVER, ONE)
    if len(move.origins) > 1:
        waiting = Naming(Those(AFFECTED, WasIn(("battlefield",))), permanents.name, waiting)
    exiling = Afterwards(effect, AFFECTED.name, waiting)
    return If(Exists(Those(SOURCE, InZone(("battlefield",)))), exiling)


def _imprinting_anew(line: Line, effect: Effect) -> Effect:
    memory = line.scope.imprinted
    if not line.flag("Unimprint"):
        return effect
    if not line.flag("ImprintLast"):
        return in_sequence(effect, memory.clear())
    line.expect(Imprint="True")
    card = Those(AsTheyAre(AFFECTED), IS_CREATURE if says(line, "last creature card") else ANYTHING)
    return Afterwards(
        effect, AFFECTED.name, If(Exists(card), in_sequence(memory.clear(), memory.add(card)))
    )


def _on_returning(line: Line) -> Effect:
    """A delayed trigger for each of the cards that comes back under your control (CR 603.7)."""
    line.expect(ReturnValid="Card.IsTriggerRemembered+YouCtrl")
    scope = line.scope.nested()
    scope.objects_named["TriggeredCard"] = Noted(IT)
    yours = Those(AsTheyAre(AFFECTED), all_of(InZone(("battlefield",)), ControlledBy(YOU)))
    return ForEach(
        yours, EACH.name, WhenYouDo(chain_named(scope, line.need("ReturnAbility")), about=EACH)
    )


@effect.shape("ChangeZone")
def _changed_on_a_condition(line: Line) -> Effect | None:
    if not line.has("StaticEffectCheckSVar"):
        return None
    relation, amount = comparison(line.scope, line.need("StaticEffectSVarCompare"))
    holds = Compare(line.amount("StaticEffectCheckSVar"), relation, amount)
    move = _change_zone(line)
    if not isinstance(move, Move):
        line.refuse("StaticEffectCheckSVar")
    return If(holds, move, replace(move, arrival=replace(move.arrival, changes=())))


@effect("ChangeZone")
def _change_zone(line: Line) -> Effect:
    if (line.peek("Defined"), line.peek("Origin")) == ("Imprinted", "Command"):
        return end_linked_effect(line)
    if line.peek("Destination") == "Exile" and line.flag("FaceDown"):
        line.put("ExileFaceDown", "True")
    move = _read_move(line, _origins(line))
    is_picked = line.flag("Hidden") or bool(_HIDDEN.intersection(move.origins))
    is_picked = is_picked or line.has("ChangeType")
    is_named = line.has("Defined") or line.targets_objects
    if line.has("ChooseFromDefined") or (is_picked and not is_named and _names_a_kind(line, move)):
        return _picked(line, move)
    return _named(line, move)


def _names_a_kind(line: Line, move: Move) -> bool:
    return move.origins != ("any",) or line.has("ChangeType")


def _named(line: Line, move: Move) -> Effect:
    what = line.objects()
    if line.has("ThisDefinedAndTgts"):
        what = together(line.scope.objects(line.need("ThisDefinedAndTgts")), what)
    is_found = move.origins == ("library",) and line.flag("NoLooking")  # by an earlier search
    if isinstance(what, (Targeted, FromEvent)) or what is SOURCE or is_found:
        line.choice("ChangeNum", ("1",))  # which only repeats what the line has said
    decider: Selector = YOU
    if (
        line.has("Optional")
        and line.has("Chooser")
        and line.peek("Chooser") == line.peek("DefinedPlayer")
    ):
        line.take("Chooser")
        decider = line.scope.players(line.need("DefinedPlayer"))
    elif (
        move.controller
        and line.has("DefinedPlayer")
        and not line.has("Shuffle")
        and repr(line.fork().players("DefinedPlayer")) == repr(move.controller)
    ):
        line.take("DefinedPlayer")  # who puts it there, and so controls it (CR 110.2a)
    if move.to == "library" and line.choice("Chooser", ("You",)):
        move = replace(move, arranger=YOU)
    line.flag("Mandatory")
    shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    is_searched = line.flag("Searched")
    if not shuffles:
        line.choice("DefinedPlayer", ("You",))  # only a shuffle needs a player
        is_searched = not line.flag("NoShuffle") and is_found and _is_shuffle_put_off(line)
    move = replace(move, what=what, order="random" if shuffles else move.order)
    moving = _finished(line, _or_elsewhere(line, move), move)
    if line.flag("Reveal"):
        moving = in_sequence(Reveal(what), moving)
    if is_searched:  # even if nothing was found
        moving = in_sequence(moving, Shuffle())
    elif shuffles:  # CR 701.24c: even if the card is no longer there
        owners: Selector = OwnerOf(what)
        if isinstance(what, Targeted) and says(line, "into your library"):
            owners = OwnerOf(together(YOU, what))
        elif isinstance(what, Targeted) and says(line, "target player shuffles"):
            owners = find_players(line.scope, "Targeted") or owners
        elif isinstance(what, Every) and says(line, "each player [^.]*shuffles"):
            owners = EACH_PLAYER
        players = line.players("DefinedPlayer") if line.has("DefinedPlayer") else owners
        moving = Naming(players, "owners", in_sequence(moving, Shuffle(Noted("owners"))))
    is_offered = shuffles and line.flag("ShuffleNonMandatory")
    return May(moving, decider) if is_optional(line) or is_offered else moving


def _is_shuffle_put_off(line: Line) -> bool:
    """Whether the search leaves its shuffle to the last of the steps that move its cards."""
    return "Shuffle$ False" in str(line.unit.face.lines)


def _or_elsewhere(line: Line, move: Move) -> Effect:
    if not line.has("DestinationAlternative"):
        return move
    if line.peek("DestinationAlternative") == "Library":
        return _top_or_bottom(line, move)
    if line.has("LibraryPositionAlternative") or move.to == "library":
        line.refuse("DestinationAlternative")
    other = replace(move, to=destination(line, "DestinationAlternative"))
    if move.to != "battlefield":
        move = replace(move, arrival=PLAINLY)
    options = tuple(Mode(each, text=f"The {each.to}") for each in (move, other))
    choosing = ChooseOption(options, line.scope.players(line.take("AlternativeDecider") or "You"))
    if not line.has("DestAltSVar"):
        return choosing
    text = line.need("DestAltSVar")
    name = text.removeprefix("MANDATORY ")
    relation, amount = comparison(line.scope, line.take("DestAltSVarCompare") or "GE1")
    holds = Compare(line.scope.amount(name), relation, amount)
    return If(holds, other if name != text else choosing, move)


def _top_or_bottom(line: Line, move: Move) -> Effect:
    line.choice("DestinationAlternative", ("Library",))
    if move.to != "library" or move.bottom or line.take("LibraryPositionAlternative") != "-1":
        line.refuse("DestinationAlternative")
    options = (Mode(move, text="From the top"), Mode(replace(move, bottom=True), text="The bottom"))
    return ChooseOption(options, line.scope.players(line.take("AlternativeDecider") or "You"))


def _picked(line: Line, move: Move) -> Effect:
    """Cards that a player picks as the effect resolves: `holders` have them in their zones."""
    has_holders = line.has("DefinedPlayer") or line.targets_players
    chooser = line.take("Chooser")
    holder = line.take("DefinedPlayer")
    if holder is None and line.targets_players:
        holders, chooser = line.players("DefinedPlayer"), chooser or "You"
    else:
        holders = line.scope.players(holder or "You")
    if chooser == (holder or ("Targeted" if line.targets_players else "You")):
        chooser = None

    def picking(picker: Selector | None) -> Effect:
        is_at_hand = line.has("NoLooking", "ChooseFromDefined", "AtRandom")
        is_at_hand = is_at_hand or (move.origins == ("library",) and _is_seen(line))
        if "library" in move.origins and not is_at_hand:
            return _search(line, move, holders, picker)
        return _pick(line, move, holders, picker, has_holders)

    return picking(None) if chooser is None else with_chooser(line, chooser, picking)


def _is_seen(line: Line) -> bool:
    return _ALREADY_SEEN.search(line.peek("ChangeType") or "") is not None


def _shuffles_library(line: Line) -> bool:
    is_unshuffled = line.choice("Shuffle", ("True", "False")) == "False"
    return not (line.flag("NoShuffle") or is_unshuffled)


def _search(line: Line, move: Move, holders: Selector, picker: Selector | None) -> Effect:
    must_search = tuple(zone for zone in move.origins if zone != "library")
    is_seen = _is_seen(line)
    also = line.zones("OriginAlternative") if line.has("OriginAlternative") else ()
    wanted, count = wanted_together(line, "ChangeType", "ChangeNum")
    if is_seen or (must_search and also):
        line.refuse("Origin", "a library that is not simply searched")
    is_hidden = move.to in _HIDDEN or move.face_down
    reveals = line.flag("Reveal") or (wanted is not ANYTHING and is_hidden)
    is_set_aside = move.to == "library" and line.has("RememberChanged")
    is_unshown = reveals and (line.has("NoReveal") or not says(line, "reveal"))
    if is_unshown and not is_set_aside:
        line.refuse("ChangeType", "a kind of card that stays hidden")
    line.flag("NoReveal")
    up_to = not line.flag("Mandatory") and not is_one(count) and says(line, "up to|any number")
    asks = _is_search_optional(line)
    if also and not says(line, "and/or|library or|or library"):
        also, must_search = (), also

    shuffle = (
        "never" if not _shuffles_library(line) else "before" if move.to == "library" else "after"
    )
    then = _or_elsewhere(line, replace(move, what=_FOUND, origins=("any",), arranger=picker))
    if is_set_aside and (shuffle == "never" or is_unshown):
        then = LookAt(_FOUND, picker or holders)  # set aside for the instructions that follow
        if must_search:
            then = in_sequence(then, Move(_FOUND, "library", must_search, order="random"))
        if line.flag("Exactly"):
            then = If(Compare(Count(_FOUND), "=", count), then)
    library_of = None if picker is None else holders
    search = Search(
        then,
        wanted,
        count,
        up_to,
        picker or holders,
        library_of,
        also or must_search,
        asks,
        reveals and not is_unshown,
        shuffle,
        bool(must_search),
        is_unshown and says(line, "may cast"),
    )
    if not asks and not also and line.flag("RememberSearched"):
        return in_sequence(_finished(line, search, move), line.scope.remembered.add(search.player))
    if line.flag("RememberSearched"):
        searchers = Noted("searchers")
        searching = _finished(line, replace(search, searchers_as=searchers.name), move)
        return in_sequence(searching, line.scope.remembered.add(searchers), Forget(searchers.name))
    if isinstance(count, Count) and says(line, "for each opponent who searches"):
        once = replace(search, count=ONE, shuffle="never")
        return in_sequence(Repeat(count, _finished(line, once, move)), Shuffle())
    return _finished(line, search, move)


def _is_search_optional(line: Line) -> bool:
    """`ShuffleNonMandatory` marks "may search", which a trigger may already have asked about."""
    is_flagged, is_marked = is_optional(line), line.flag("ShuffleNonMandatory")
    if is_flagged or not says(line, "may search"):
        return is_flagged and says(line, r"\bmay\b")
    is_asked = any("OptionalDecider$" in text for key, text in line.unit.face.lines if key == "T")
    return not is_asked and (is_marked or not says(line, r"(?<!may )(?<!you )\bsearch\b"))


def _from_each(holders: Selector, pick: Pick, move: Move) -> Effect:
    """One player picks in the zone of each of several, and then all the cards move at once."""
    holder, picked = Noted("holder"), Noted("picked from each")
    picking = Note(replace(pick, among=cards_in(move.origins, holder)), picked.name)
    return in_sequence(
        Forget(picked.name), ForEach(holders, holder.name, picking), replace(move, what=picked)
    )


def _pick(
    line: Line, move: Move, holders: Selector, picker: Selector | None, has_holders: bool
) -> Effect:
    is_hidden = bool(_HIDDEN.intersection(move.origins))
    from_library = "library" in move.origins
    among: Selector = Every(zones=move.origins)
    is_per_player = is_hidden or has_holders
    if line.has("ChooseFromDefined"):
        among = AsTheyAre(line.scope.objects(line.need("ChooseFromDefined")))
        among, is_per_player, from_library = Those(among, InZone(move.origins)), False, False
    elif from_library and not (_is_seen(line) or line.has("AtRandom")):
        line.refuse("NoLooking")
    is_found = from_library and not line.has("NoLooking", "AtRandom")
    line.flag("NoLooking")
    wanted, count = wanted_together(line, "ChangeType", "ChangeNum")
    count = ANY_NUMBER if line.flag("AnyNumber") else count
    at_random = line.flag("AtRandom")
    up_to = may_pick_fewer(line, count) and not at_random
    up_to = up_to and not (is_found and not says(line, "may put"))
    if line.peek("Optional") == "Targeted":
        line.put("Optional", "True")
    asks = is_optional(line) or line.flag("ChoiceOptional")
    if move.face_down and move.origins == ("hand",) and picker is None:
        line.flag("WithMayLook")  # they have seen it
    if isinstance(wanted, OneOfEach) and says(line, "and/or"):
        up_to, asks = True, False
    if PICKED_SO_FAR in repr(wanted) or isinstance(wanted, OneOfEach):
        if isinstance(wanted, OneOfEach) and asks and not is_per_player and not says(line, "up to"):
            taking = _finished(line, replace(move, what=AsManyAsFit(among, wanted)), move)
            return May(OnlyIf(Compare(KindsFilled(among, wanted.kinds), ">=", count), taking))
        if not up_to:
            line.refuse("ChangeType", "a group that must be complete")
    if asks and is_one(count) and not at_random:
        up_to, asks = True, False
    is_secret = move.to in _HIDDEN or move.face_down
    reveals = line.flag("Reveal") or (is_hidden and is_secret and wanted is not ANYTHING)
    reveals = reveals and not line.flag("NoReveal") and says(line, "reveal")
    if from_library:
        shuffles = _shuffles_library(line) and (not at_random or says(line, "shuffle"))
        if shuffles and move.to == "library":
            kept = Noted("picked")
            back = in_sequence(Shuffle(holders), LookAt(kept), replace(move, what=kept))
            line.flag("NoReveal")
            return Naming(
                Pick(among, wanted, count, False, holders, True, openly=False), kept.name, back
            )
    else:
        shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    move = replace(move, order="random" if shuffles else move.order)

    openly = not is_hidden or (wanted is not ANYTHING and not is_secret) or reveals
    if is_hidden and picker is None and may_be_several(holders) and not says(line, "starting with"):
        openly = False  # CR 101.4a: the cards stay face down until everyone has chosen
    pick = Pick(among, wanted, count, up_to, picker or holders, False, at_random, openly)
    moving: Effect
    if is_per_player and picker is None:
        pick = replace(pick, their_own=True)
    elif is_per_player and may_be_several(holders) and says(line, _FOR_EACH_HOLDER):
        if is_hidden or reveals or line.has("DestinationAlternative"):
            line.refuse("Chooser", "for each player")
        moving = _finished(line, _from_each(holders, pick, move), move)
        if shuffles:
            moving = in_sequence(moving, Shuffle(holders))
        return May(moving) if asks else moving
    elif is_per_player:
        pick = replace(pick, among=cards_in(move.origins, holders))
    moving = replace(move, what=pick)
    if line.has("WithTotalCardTypes"):  # too few amount to declining
        group = Noted("picked")
        is_enough = Compare(Variety("card_types", group), ">=", line.amount("WithTotalCardTypes"))
        moving = Naming(pick, group.name, If(is_enough, replace(move, what=group)))
    if at_random and from_library and says(line, r"^seek\b"):
        seeking = Perform("seek", replace(move, what=pick, to="hand"))
        moving = Afterwards(
            seeking, "sought", replace(move, what=Noted("sought"), origins=("hand",))
        )
    if (
        isinstance(among, Those)
        and move.origins == ("library",)
        and says(line, "search the other pile")
    ):
        moving = in_sequence(LookAt(among), moving)
    if line.has("DestinationAlternative") and not reveals:
        either = _or_elsewhere(line, replace(move, what=Noted("picked")))
        moving = Naming(pick, "picked", either)
    if reveals:
        picked = Noted("picked")
        shown = _finished(line, replace(move, what=picked), move)
        moving = Naming(pick, picked.name, in_sequence(Reveal(picked), shown))
    else:
        moving = _finished(line, moving, move)
    if picker is not None and "hand" in move.origins and not at_random:
        hand = cards_in(("hand",), holders)
        is_revealed = says(line, r"reveals? (their|your|his or her) hand")
        if not line.flag("AlreadyRevealed"):
            moving = in_sequence(Reveal(hand) if is_revealed else LookAt(hand, picker), moving)
    if shuffles:
        moving = in_sequence(moving, Shuffle(holders))
    if asks and (picker or holders) is not YOU:
        line.refuse("Optional", "for another player")
    return May(moving) if asks else moving


@effect("ChangeZoneAll")
def _change_zone_all(line: Line) -> Effect:
    move = _read_move(line, _origins(line))
    text = line.take("ChangeType") or "Card"
    wanted = line.scope.filter(text)
    holders = None
    if not line.flag("UseAllOriginZones") and (line.has("Defined") or line.targets_players):
        line.choice("DefinedPlayer", (line.peek("Defined") or "",))
        holders = line.players()
        wanted = all_of(wanted, ControlledBy(holders))
    elif line.has("DefinedPlayer"):
        holders = line.players("DefinedPlayer")
        wanted = all_of(wanted, ControlledBy(holders))
    line.choice("Reveal", ("False",))
    shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    if shuffles and "library" not in (move.to, *move.origins):
        line.refuse("Shuffle", "where no library is involved")
    is_whole_zone = re.fullmatch(r"Card(\.\w+(Own|Ctrl))?", text)
    if "library" in move.origins and not (is_whole_zone or _ALREADY_SEEN.search(text)):
        if says(line, "search"):
            line.refuse("Origin", "a search for all such cards")
    move = replace(
        move, what=Every(wanted, move.origins), order="random" if shuffles else move.order
    )
    moving = _finished(line, move, move)
    if shuffles:
        players = holders or _shufflers(line, text)
        if players is None:
            moving = Afterwards(moving, AFFECTED.name, Shuffle(OwnerOf(AFFECTED)))
        else:
            moving = in_sequence(moving, Shuffle(players))
    return optional(line, moving)


def _shufflers(line: Line, text: str) -> Selector | None:
    """Who shuffles even if nothing of theirs was moved (CR 701.24d)."""
    if all({"YouOwn", "YouCtrl"} & set(properties) for _, properties in alternatives(text)):
        return YOU
    if owner := re.fullmatch(r"\w+\.(Remembered|Targeted)Player(Own|Ctrl)", text):
        return line.scope.players(owner[1])
    if text == "Card" or says(line, "each player shuffles"):
        return EACH_PLAYER
    is_yours = says(line, "your library") and not says(line, "(their|'s|s') librar")
    return YOU if is_yours else None

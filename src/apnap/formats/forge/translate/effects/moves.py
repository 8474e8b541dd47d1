"""What every change of zones has: where the cards go, how they arrive, and what follows."""

import re
from dataclasses import replace

from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.establishing import IT, Establish, WhenYouDo
from apnap.engine.mechanics.filters import Among, ControlledBy, InZone, WasIn
from apnap.engine.mechanics.flow import ForEach, If
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.attempts import Attempt
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Every, Noted, Pick, Those
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.zone_changes import PLAINLY, Move
from apnap.engine.state.abilities import FOREVER, Mode, Triggered
from apnap.engine.state.statics import Continuous
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.words import ONE, Change, Effect, Selector
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import bound_for_exile
from apnap.formats.forge.translate.effects.arrivals import (
    blocking,
    read_arrival,
    with_results_disposed_of,
)
from apnap.formats.forge.translate.effects.common import AFFECTED, EACH, recording
from apnap.formats.forge.translate.exiled_cards import become_foretold
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.stock import NOTED_IT

HIDDEN = {"library", "hand", "sideboard", "any"}
ALREADY_SEEN = re.compile(r"IsRemembered|IsImprinted|(?<!With )ChosenCard")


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
        is_yours = is_overruled(line, "battlefield under your control", "owner's control")
        return YOU if is_yours else None
    return None if text is None else YOU if text == "True" else line.scope.players(text)


def read_move(line: Line, origins: tuple[str, ...]) -> Move:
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


def read_origins(line: Line) -> tuple[str, ...]:
    origins = line.zones("Origin", "All")
    if "sideboard" in origins and line.peek("ChangeType") != "Card.IsRemembered":
        line.refuse("Origin", "Sideboard")
    return origins


def finished(line: Line, effect: Effect, move: Move) -> Effect:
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
    if isinstance(effect, Move) and _is_paid_by_trying(line, effect):
        tried = Noted("tried")
        effect = Attempt(effect.what, tried.name, replace(effect, what=tried))
    effect = recording(
        line, with_results_disposed_of(line, effect), "RememberChanged", "RememberLKI"
    )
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


def _is_paid_by_trying(line: Line, move: Move) -> bool:
    """Whether it is remembered only for "if you do", which holds wherever it went (CR 118.12)."""
    is_divertible = move.to == "graveyard" or (move.to, move.origins) == ("hand", ("battlefield",))
    is_noted = line.has("RememberChanged", "Imprint")
    if not (is_divertible and is_noted and isinstance(move.what, (Pick, Noted))):
        return False
    memory = "Imprinted" if line.has("Imprint") else "Remembered"
    mere_tests = rf"Clear{memory}|ConditionDefined\$ {memory} \| ConditionPresent\$ Card(?= |$)"
    if any(memory in re.sub(mere_tests, "", text) for text in line.unit.face.svars.values()):
        return False
    return is_overruled(line, r"(put|return) [^.]*\. If you do")


def _imprinting_anew(line: Line, effect: Effect) -> Effect:
    return in_sequence(effect, line.scope.imprinted.clear()) if line.flag("Unimprint") else effect


def _on_returning(line: Line) -> Effect:
    """A delayed trigger for each of the cards that comes back under your control (CR 603.7)."""
    line.expect(ReturnValid="Card.IsTriggerRemembered+YouCtrl")
    scope = line.scope.nested()
    scope.objects_named["TriggeredCard"] = NOTED_IT
    yours = Those(AsTheyAre(AFFECTED), all_of(InZone(("battlefield",)), ControlledBy(YOU)))
    return ForEach(
        yours, EACH.name, WhenYouDo(chain_named(scope, line.need("ReturnAbility")), about=EACH)
    )


def or_elsewhere(line: Line, move: Move) -> Effect:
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

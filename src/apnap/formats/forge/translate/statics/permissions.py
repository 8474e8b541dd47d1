"""The parts of Forge's `Continuous` that let cards be played or seen, or add to spells."""

import re

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.faces import Shows
from apnap.engine.mechanics.filters import Among, InZone, Not
from apnap.engine.mechanics.granting import SpellsHave
from apnap.engine.mechanics.rare.linking import Earmark
from apnap.engine.mechanics.rare.stack_effects import ExileAfterward
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import ACTIVE_PLAYER, YOU, Noted
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import NO_COST, Ability, CastOption, Cost, Keyword
from apnap.engine.state.kit import Kit
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.words import ANYTHING, NOTHING, ZERO, Effect, Filter
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import PERMITTED, play_filter
from apnap.formats.forge.translate.printed import is_overruled
from apnap.formats.forge.translate.registry import Missing, static
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.stock import IS_NONLAND

_PLAYERS: dict[str, Filter] = {
    "You": Among(YOU),
    "True": Among(YOU),
    "Player": ANYTHING,
    "ActivePlayer": Among(ACTIVE_PLAYER),
    "Player.Active": Among(ACTIVE_PLAYER),
    "CardOwner": ANYTHING,
}
_WAYS = {f"Spell.{way}": way.lower() for way in ("Warp", "Sneak", "Blitz", "Bestow", "Mutate")}
# An effect's increase to the cost of what its own permission lets be cast.
SURCHARGE = re.compile(
    r"Mode\$ RaiseCost \| ValidCard\$ Card\.IsRemembered\+CastSa Spell\.MayPlaySource"
    r" \| AffectedZone\$ Exile \| Type\$ Spell \| Amount\$ (\d)( \| Description\$[^|]*)?"
)


def permissions(line: Line, valid: str, cards: Filter) -> list[Ability]:
    zones = tuple(zone for zone in line.zones("AffectedZone") if zone != "stack")
    is_in_reach = "library" not in zones or all("TopLibrary" in each for each in valid.split(","))
    if not zones or "battlefield" in zones:
        line.refuse("AffectedZone", "of cards that are on the battlefield")
    there = cards if zones == ("any",) else all_of(InZone(zones), cards)
    if valid == "Card.Self" and "exile" in zones and "hand" not in zones:
        there = all_of(there, Not(Shows("face_down")))  # it would have no abilities (CR 406.3a)
    abilities: list[Ability] = []
    if line.has("MayLookAt"):
        viewers = line.choice("MayLookAt", ("You", "True", "Player")) or "You"
        if not is_in_reach or zones == ("any",):
            line.refuse("MayLookAt", "cards within a library")
        abilities.append(Rule("may_look_at", there, _PLAYERS[viewers]))
    if line.has("MayPlay"):
        permission = _permission(line, valid, there, zones)
        if not permission.cost_only and (not is_in_reach or {"hand", "any"} & set(zones)):
            line.refuse("MayPlay", "from a hidden zone")
        abilities.append(permission)
    return abilities


def _permission(line: Line, valid: str, cards: Filter, zones: tuple[str, ...]) -> MayPlay:
    line.choice("MayPlay", ("True", "You"))
    who = line.choice("MayPlayPlayer", _PLAYERS) or "You"
    is_free, way = line.flag("MayPlayWithoutManaCost"), None
    if line.has("MayPlayAltManaCost"):
        way = CastOption(
            "alternative cost", costs.cost(line.scope, line.need("MayPlayAltManaCost"))
        )
    cost_only = line.flag("MayPlayDontGrantZonePermissions") or zones == ("hand",)
    if cost_only and not is_free and way is None:
        line.refuse("MayPlay", "that changes how cards in a hand are paid for")
    if is_overruled(line, r"\bmay cast\b", r"\bplay\b"):  # CR 305.9
        cards = all_of(cards, IS_NONLAND)
    kind = line.choice("ValidSA", ("Spell", *_WAYS))
    is_any_type, is_any_color = line.flag("MayPlayIgnoreType"), line.flag("MayPlayIgnoreColor")
    if is_any_type and is_overruled(line, "mana of any color", "any type"):
        is_any_type, is_any_color = False, True  # colourless is a type and no colour (CR 106.1b)
    return MayPlay(
        cards if kind is None else all_of(cards, IS_NONLAND),
        _PLAYERS[who],
        is_free,
        way,
        _WAYS.get(kind or "", ""),
        cost_only,
        _extra_cost(line),
        line.flag("MayPlayWithFlash"),
        "any_type" if is_any_type else "any_color" if is_any_color else "",
        _as_announced(line, valid, is_free or way is not None),
        int(line.choice("MayPlayLimit", ("1", "2", "3")) or 0),
        _as_it_is_played(line),
        owner_only=who == "CardOwner",
    )


def _extra_cost(line: Line) -> Cost | None:
    if line.has("RaiseCost"):
        return costs.cost(line.scope, line.need("RaiseCost"))
    for text in line.unit.face.svars.values():
        if match := SURCHARGE.fullmatch(text):
            return Cost(f"{{{match[1]}}}")
    return None


def _as_announced(line: Line, valid: str, is_x_zero: bool) -> Filter:
    if line.has("ValidAfterStack"):
        return play_filter(line.scope, line.need("ValidAfterStack"))
    if "cmc" not in valid or is_x_zero:
        return ANYTHING
    bound = re.fullmatch(r"[^,]*\b(cmcL[ET]\w+)[^,]*", valid)
    if bound is None:
        line.refuse("Affected", "a mana value that X could change")
    return line.scope.filter(f"Card.{bound[1]}")


def _as_it_is_played(line: Line) -> Effect | None:
    effect = NOTHING
    if "MayPlaySource" in line.unit.script:
        effect = Earmark(Noted(PLAYED), PERMITTED)
    if line.choice("ReplaceGraveyard", ("Exile",)):
        effect = in_sequence(effect, ExileAfterward(Noted(PLAYED)))
    return None if effect is NOTHING else effect


def for_spells(spells: Filter, gain: Gain) -> list[Ability]:
    """Keywords that spells have: a way to cast is lent to the card, and the rest to the spell."""
    abilities: list[Ability] = []
    for keyword in gain.abilities:
        kit = Kit((keyword,))
        if not isinstance(keyword, Keyword) or kit.activated or kit.continuous:
            raise Missing("ability that a spell is granted")
        for way in kit.cast_options:
            if way.zones != ("hand",):
                raise Missing("way to cast from elsewhere that a spell is granted")
            abilities.append(MayPlay(spells, ANYTHING, way=way, cost_only=True))
        if not kit.cast_options:
            abilities.append(SpellsHave(spells, (keyword,)))
    return abilities


@static.shape("Continuous")
def _looking_under(line: Line) -> list[Ability] | None:
    """Looking at face-down permanents (CR 708.5)."""
    if line.peek("AffectedZone") not in ("Battlefield", "Library,Battlefield"):
        return None
    if line.peek("MayLookAt") != "You" or line.has("MayPlay"):
        return None
    line.take("MayLookAt")
    there = all_of(InZone(line.zones("AffectedZone")), line.filter("Affected"))
    return placed(line, [Rule("may_look_at", there, Among(YOU))])


@static.shape("Continuous")
def _free_at_any_time(line: Line) -> list[Ability] | None:
    """Forge has a card define its own permission to be cast for nothing, as though with flash."""
    flags = ("MayPlayWithoutManaCost", "MayPlayWithFlash", "MayPlayDontGrantZonePermissions")
    if not all(map(line.has, ("CharacteristicDefining", "MayPlay", *flags))):
        return None
    for key in ("CharacteristicDefining", "MayPlay", *flags):
        line.flag(key)
    third = Compare(line.amount("CheckThirdSVar"), ">", ZERO)
    return placed(line, [CastOption("free", NO_COST, as_instant=True, condition=third)], "Hand")

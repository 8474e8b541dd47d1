"""Shapes of Forge's `Continuous` that allow a player something, and change no object."""

from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import IS_PLAYER, Among, InZone, Not
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import YOU, Noted
from apnap.engine.state.abilities import FOREVER, NO_COST, Ability, Activated, CastOption, Triggered
from apnap.engine.state.words import ONE, ZERO
from apnap.formats.forge.translate import changing, costs
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.common import keywords_of_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed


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


@static.shape("Continuous")
def _ignored_for_a_price(line: Line) -> list[Ability] | None:
    """Paying to ignore an effect until end of turn is a special action (CR 116.2d)."""
    if not line.has("IgnoreEffectCost") or line.peek("Affected") != "Player":
        return None
    line.take("Affected")
    cost, paid = costs.cost(line.scope, line.need("IgnoreEffectCost")), Noted("ignoring it", True)
    others = all_of(IS_PLAYER, Not(Among(paid)))
    simple, rules = keywords_of_players(line, changing.listed(line, "AddKeyword"), others)
    if simple:
        line.refuse("IgnoreEffectCost")
    ending = Triggered(StepBegins(("cleanup",)), immediate=True, effect=Forget(paid.name, True))
    ignoring = in_sequence(Note(YOU, paid.name, True), Establish(ending, FOREVER, ONE))
    action = Activated(cost, activators=others, special=True, effect=ignoring)
    return placed(line, [*rules, action])

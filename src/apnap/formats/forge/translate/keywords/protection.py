"""Keywords that keep spells, abilities and damage off a permanent or a player."""

import re

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_rules import LifeForMana
from apnap.engine.mechanics.filters import Among, ControlledBy, InZone, IsColor
from apnap.engine.mechanics.flow import If, MayPay
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Protection, Shorthand, Ward
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Prevent
from apnap.engine.mechanics.selectors import OPPONENTS, AsTheyAre, ControllerOf, Every, FromEvent
from apnap.engine.mechanics.stack_effects import Counter
from apnap.engine.state.abilities import Ability, Cost, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import NOTHING, Amount, Effect, Filter, Number
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.keywords.parts import SHOWN_FIELD, Meaning, numbered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY, play_filter
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope

_SEARCH_BANS = {
    "CantSearchLibrary": "cant_search",
    "Spells and abilities you control can't cause you to search your library.": (
        "cant_cause_own_search"
    ),
}
_THREAT = FromEvent("other")

keyword.constants(
    {
        **{f"Protection from {color}": [Protection(IsColor((color,)))] for color in COLOR_NAMES},
        "Protection from everything": [Protection()],
        "Protection from each color": [Protection(IsColor(COLOR_NAMES))],
    }
)


def quality(scope: Scope, text: str) -> Filter:
    """A `Valid` expression that may be a bare property, such as `Black`."""
    is_bare = text.lower() in COLOR_NAMES or text in (
        "MultiColor",
        "MonoColor",
        "Historic",
        "Outlaw",
    )
    if text == "CardColors":
        return Shares("color")
    if text in ("Activated", "Triggered"):
        return play_filter(scope, text)
    if text in ("Player.Opponent", "Opponent"):  # CR 702.16k
        return ControlledBy(OPPONENTS)
    if text == "Player.PlayerUID_ChosenPlayerUID":
        return ControlledBy(scope.players("ChosenPlayer"))
    if "Player" in text or "Emblem" in text.split(",")[0]:
        raise Missing("protection from a player")
    if is_bare or text == "ChosenName":
        return scope.filter("Card.NamedCard" if text == "ChosenName" else f"Card.{text}")
    parts = [part for part in text.split(",") if not part.startswith("Emblem")]
    return any_of(*[_sources(scope, part) for part in parts])


def _sources(scope: Scope, text: str) -> Filter:
    if not text.startswith("Spell"):
        return scope.filter(text)
    is_spell = any_of(InZone(("stack",)), IS_SPELL_PLAY)  # or about to be one
    return all_of(is_spell, scope.filter(text.replace("Spell", "Card", 1)))


def keywords_of_players(
    line: Line, texts: list[str], players: Filter
) -> tuple[tuple[str, ...], list[Ability]]:
    """The simple keywords among some that players have, and the rules that the rest come to."""
    rules: list[Ability] = []
    simple = tuple(text.lower() for text in texts if text in ("Hexproof", "Shroud"))
    for text in texts:
        if text == "Protection from everything":
            rules.append(Rule("protection", players))
        elif match := re.fullmatch(rf"(Protection|Hexproof):([^:]+){SHOWN_FIELD}", text):
            rule = "protection" if match[1] == "Protection" else "hexproof_from"
            rules.append(Rule(rule, players, quality(line.scope, match[2])))
        elif match := re.fullmatch(r"PayLifeInsteadOf:([WUBRG])", text):
            rules.append(LifeForMana(match[1], players))
        elif text in _SEARCH_BANS:
            rules.append(Rule(_SEARCH_BANS[text], players))
        elif text == "LimitSearchLibrary":
            rules.append(Rule("search_depth", players, amount=Number(4)))
        elif text.lower() not in simple:
            raise Missing("keyword of a player")
    return simple, rules


@keyword(rf"Protection:([^:]+){SHOWN_FIELD}")
def _protection(scope: Scope, valid: str) -> Meaning:
    return [Protection(quality(scope, valid))]


@keyword(rf"Hexproof:([^:]+){SHOWN_FIELD}")
def _hexproof_from(scope: Scope, valid: str) -> Meaning:
    return [Shorthand("hexproof from", (Rule("hexproof_from", ITSELF, quality(scope, valid)),))]


@keyword(r"Ward:([^:]+)")
def _ward(scope: Scope, cost: str) -> Meaning | None:
    scope.has_x = False
    if any(
        scope.unit.face.svars[name] != "Count$CardPower" for name in scope.unit.svars_behind(cost)
    ):
        return None  # it would be worked out from the payer's side
    return [Ward(costs.fixed_cost(scope, cost))]


@keyword(r"Protection from colorsYouCtrl")
def _protection_from_your_colors(scope: Scope) -> Meaning | None:
    is_own = "Affected$ Card.Self | AddKeyword$ Protection from" in str(scope.unit.face.lines)
    return [Protection(Shares("color", Every(YOURS)))] if is_own else None


@keyword(r"Protection from cardColors")
def _protection_from_its_colors(scope: Scope) -> Meaning:
    return [Protection(Shares("color"))]


@numbered("Absorb")
def _absorb(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.64a."""
    return [Replacement(DamageEvent(to=ITSELF), Prevent(amount))]


@keyword(r"Ward:([^:]+):([^:]+)")
def _ward_either_way(scope: Scope, first: str, second: str) -> Meaning:
    """CR 702.21."""
    scope.has_x = False
    toll: Effect = Counter(_THREAT)
    for text in (second, first):
        toll = MayPay(costs.fixed_cost(scope, text), ControllerOf(_THREAT), NOTHING, toll)
    return _ward_by(toll)


def _ward_by(toll: Effect) -> Meaning:
    targeted = On(("target",), ITSELF, player=Among(OPPONENTS))
    ward = Triggered(targeted, effect=If(Exists(AsTheyAre(_THREAT)), toll), text="Ward")
    return [Shorthand("ward", (ward,))]


@keyword(r"Ward:([A-Z])")
def _ward_for_a_number(scope: Scope, name: str) -> Meaning | None:
    """CR 702.21b. The number is worked out for the permanent's controller, not for the payer."""
    if not scope.is_granted or not scope.unit.face.svars.get(name, "").startswith("Count$You"):
        return None
    payer, times = ControllerOf(_THREAT), scope.amount(name)
    return _ward_by(MayPay(Cost("{1}"), payer, NOTHING, Counter(_THREAT), times))

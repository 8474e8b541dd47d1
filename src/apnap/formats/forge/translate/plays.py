"""Forge's `ValidSA` expressions, such as `Activated.Equip+YouCtrl`, as filters of plays."""

import re

from apnap.engine.mechanics.filters import IS_PLAYER, Among, Has, InZone, Not
from apnap.engine.mechanics.measures import TimesPaid
from apnap.engine.mechanics.plays import AimedAt, AnnouncedX, IsPlay, NumberOfTargets
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.mana_spent import ManaFrom
from apnap.engine.mechanics.rare.occasions import IsResolving
from apnap.engine.mechanics.rare.play_facts import HasTapCost, IsModal, NotedInPlay
from apnap.engine.mechanics.rare.trigger_rules import IsAbilityOf
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU
from apnap.engine.mechanics.variety import ManaSpent
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Filter, Number
from apnap.formats.forge.translate.compose import all_of, any_of, negated
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import alternatives

PERMITTED = "permitted"  # what marks a spell that was cast by a permission of its source's
IS_SPELL_PLAY = IsPlay(("spell",))

_KINDS = {
    "Spell": ("spell",),
    "Activated": ("activated", "mana"),
    "Triggered": ("triggered",),
    "Ability": ("activated", "mana", "triggered"),
    "SpellAbility": ("spell", "activated", "mana", "triggered"),
    "Static": ("special",),
}
_PLAYERS = {"YouCtrl": Among(YOU), "OppCtrl": Among(OPPONENTS), "YouDontCtrl": Not(Among(YOU))}
ABILITY_NAMES = {
    **{
        name: name.lower()
        for name in (
            "Equip",
            "Exhaust",
            "Boast",
            "Cycling",
            "Crew",
            "Ninjutsu",
            "Unearth",
            "Loyalty",
            "Outlast",
        )
    },
    "PowerUp": "power-up",
    "ClassLevelUp": "class level",
    "Embalm": "embalm",
    "Eternalize": "eternalize",
    "Plotting": "plot",
    "Foretelling": "foretell",
    "Unlock": "unlock",
    "isTurnFaceUp": "turn face up",
}
_WAYS_UP = {"MorphUp": ("morph", "megamorph"), "ManifestUp": ("manifest",)}
_WAYS = (
    "Flashback Dash Blitz Bestow Bargain Buyback Teamwork Warp Mayhem Sneak Harmonize Evoke Emerge"
    " Spectacle Surge Madness Escape Freerunning Prowl Awaken Overload Impending Miracle Disturb"
)
_PAID = {
    "Kicked": "kicker",
    "Jumpstart": "jump-start",
    **{way: way.lower() for way in _WAYS.split()},
}
_MEASURES = {"ManaSpent ": ManaSpent(), "numTargets ": NumberOfTargets(True), "XCost": AnnouncedX()}


def play_filter(scope: Scope, text: str) -> Filter:
    """It is put to an item on the stack, or to the source of a proposed spell or ability."""
    return any_of(*[_alternative(scope, base, rest) for base, rest in alternatives(text)])


def _alternative(scope: Scope, base: str, properties: list[str]) -> Filter:
    kinds = _KINDS.get(base, ("spell",))
    of_source = [] if base in _KINDS else [scope.filter(base)]
    of_play: list[Filter] = []
    name, player = "", ANYTHING
    for text in properties:
        if text in ("ManaAbility", "!ManaAbility"):
            kinds = tuple(kind for kind in kinds if (kind == "mana") == (text == "ManaAbility"))
        elif text in ABILITY_NAMES and not name:
            name = ABILITY_NAMES[text]
        elif text in _WAYS_UP and not name:
            name = "turn face up"
            of_play.append(any_of(*[Has(NotedInPlay(way), ">", ZERO) for way in _WAYS_UP[text]]))
        elif text in _PLAYERS:
            player = all_of(player, _PLAYERS[text])
        elif found := _of_the_play(scope, text.removeprefix("!")):
            of_play.append(negated(found) if text.startswith("!") else found)
        else:
            of_source.append(scope.filter(f"Card.{text}"))
    if not kinds or (kinds == ("special",) and not name):
        raise Missing(f"kind of ability {base}")
    return all_of(IsPlay(kinds, name, all_of(*of_source), player), *of_play)


def of_the_spell(scope: Scope, text: str) -> Filter:
    """The properties in `Spell.A+B`, of a spell or of the permanent that it became."""
    filters = []
    for each in text.split("+"):
        found = _of_the_play(scope, each.removeprefix("!"))
        if found is None:
            raise Missing(f"property of a spell {each.partition(' ')[0]}")
        filters.append(negated(found) if each.startswith("!") else found)
    return all_of(*filters)


def aimed_at(scope: Scope, valid: str) -> Filter:
    """A "creature" or "permanent" that is targeted is one on the battlefield (CR 109.2)."""
    wanted = scope.entity_filter(valid)
    if valid.startswith(("Creature", "Permanent")) and "Zone" not in valid:
        wanted = all_of(wanted, InZone(("battlefield", "players")))
    return AimedAt(wanted)


def _of_the_play(scope: Scope, text: str) -> Filter | None:
    if text == "isCastFaceDown":
        return scope.filter("Card.faceDown")
    if text in _PAID:
        return Has(TimesPaid(_PAID[text]), ">", ZERO)
    if match := re.fullmatch(rf"({'|'.join(_MEASURES)}){RELATION}(\w+)", text):
        return Has(_MEASURES[match[1]], RELATIONS[match[2]], scope.amount(match[3]))
    if match := re.fullmatch(r"ManaFrom(.+?)(?:_([1-9]))?", text):
        return Has(ManaFrom(scope.filter(match[1])), ">", Number(int(match[2] or 1) - 1))
    if match := re.fullmatch(r"IsTargeting (?:Valid (.+)|(You|Self))", text):
        if match[1]:
            return aimed_at(scope, match[1].replace("~", "+"))
        return AimedAt(Among(YOU if match[2] == "You" else SOURCE))
    return {
        "singleTarget": Has(NumberOfTargets(), "=", ONE),
        "Modal": IsModal(),
        "otherAbility": Not(IsResolving()),
        "hasTapCost": HasTapCost(),
        "Backup": IsAbilityOf("backup"),
        "IsTargeting Player": AimedAt(IS_PLAYER),
        "MayPlaySource": IsEarmarked(PERMITTED, by_source=True),
    }.get(text)

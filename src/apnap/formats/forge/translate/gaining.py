"""Keywords that an effect grants in a form that depends on its source, or on other objects."""

import re

from apnap.engine.mechanics.filters import Among, ControlledBy, IsColor
from apnap.engine.mechanics.plays import NotedInCasting
from apnap.engine.mechanics.rare.gaining import GainLandwalk, GainProtection, GainShared
from apnap.engine.mechanics.relations import AttachedTo, HasChosen
from apnap.engine.mechanics.selectors import HOST, OPPONENTS, SOURCE, YOU, Every
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import Change, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says

_SHARED = (*KEYWORD_NAMES, "protection", "landwalk")
_OF_A_PLAYER = r"Protection:Player\.(OpponentOf )?PlayerUID_ChosenPlayerUID:[\w ]+"
_YOURS = "ControlledBy Player.PlayerUID_HostCardControllerUID"


def variable_gains(line: Line, keywords: list[str]) -> list[Change]:
    """Takes out of `keywords` those that `gains` could not give as they stand."""
    if line.has("SharedKeywordsZone"):
        return [_shared(line, keywords)]
    changes = {text: change for text in keywords if (change := _variable(line, text))}
    keywords[:] = [text for text in keywords if text not in changes]
    return list(changes.values())


def _shared(line: Line, keywords: list[str]) -> Change:
    """The text says which keywords are shared: scripts copy their list from another card."""
    names = tuple(name.lower() for name in keywords if says(line, name))
    zones = line.zones("SharedKeywordsZone")
    if not {name.lower() for name in keywords} <= set(_SHARED) or len(names) < len(keywords) - 1:
        line.refuse("SharedKeywordsZone", "of a keyword with a parameter")
    keywords.clear()
    valid = line.need("SharedRestrictions")
    if valid == "Card.TriggeredCard":
        return GainShared(names, line.scope.objects("TriggeredCard"))
    if valid == "Creature.delved":  # it is enough that they were exiled
        return GainShared(names, NotedInCasting("paid delve"), creature_cards=True)
    if len(zones) > 1:
        line.refuse("SharedKeywordsZone", "several")
    return GainShared(names, Every(line.scope.filter(valid), zones))


def protected_from_players(line: Line, text: str) -> Selector | None:
    match = re.fullmatch(_OF_A_PLAYER, text)
    if match is None or not line.has("DefinedKW"):
        return None
    if match[1]:
        line.choice("DefinedKW", ("You",))
        return OPPONENTS
    return line.players("DefinedKW")


def _variable(line: Line, text: str) -> Change | None:
    if players := protected_from_players(line, text):
        return GainProtection(players=players)
    if text == "Protection from NotCommanderColorID":
        return GainProtection(outside_identity=True)
    parts = text.split(":") + [""] * 3
    kind, valid, shown = parts[0], parts[1], parts[2:]
    if "ChosenType" in valid and kind in ("Landwalk", "Protection") and not shown[1]:
        line.choice("DefinedKW", ("ChosenType",))
        wanted = line.scope.filter(re.sub(r"^ChosenType\.?", "Card.ChosenType+", valid).rstrip("+"))
        return GainLandwalk(wanted) if kind == "Landwalk" else GainProtection(wanted)
    spared = _spared(line, shown[1]) if kind == "Protection" and shown[1] else None
    if spared is None:
        return None
    if valid == "Card.ColorsYouCtrl":
        return GainProtection(colors_of=Every(ControlledBy(YOU)), spared=spared)
    colors = {"Card.nonColorless": IsColor(COLOR_NAMES), "Card.ChosenColor": HasChosen("color")}
    return GainProtection(colors.get(valid) or line.scope.filter(valid), spared=spared)


def _spared(line: Line, text: str) -> Filter | None:
    """What "this effect doesn't remove" (CR 702.16n, 702.16p)."""
    if text == "Card.CardUID_HostCardUID":
        return Among(SOURCE)
    kinds = [each.replace(_YOURS, "YouCtrl") for each in text.split(",")]
    if not all(re.fullmatch(r"(Aura|Equipment)(\.YouCtrl)?", each) for each in kinds):
        return None
    return all_of(any_of(*map(line.scope.filter, kinds)), AttachedTo(Among(HOST)))

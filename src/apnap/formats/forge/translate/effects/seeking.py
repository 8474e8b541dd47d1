"""Seeking and heisting, which only cards for Magic's digital clients do."""

import re

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import Enact
from apnap.engine.mechanics.filters import Among, InZone, OwnedBy
from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.card_order import LookInPassing
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Every, Noted, Pick, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Duration
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.words import NOTHING, Effect, Number, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import for_each_player
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect, trigger
from apnap.formats.forge.translate.stock import IS_NONLAND, NOTED_IT
from apnap.formats.forge.translate.triggering import Watch

_SOUGHT = "sought"


def _check_against_text(line: Line) -> None:
    script = line.unit.script
    for quality in ("nonLand", "Creature"):
        is_sought = re.search(rf"\$ Seek\b[^']*{quality}", script)
        if says(line, rf"seeks? \w+ {quality} card") and not is_sought:
            raise Missing(f'script that leaves out "{quality.lower()}"')


@effect("Seek")
def _seek(line: Line) -> Effect:
    """Matching cards go from the library to the hand at random, with no search and no shuffle."""
    _check_against_text(line)
    kinds = line.need("Types").split(",") if line.has("Types") else [line.take("Type") or "Card"]
    wanted, number = [line.scope.filter(kind) for kind in kinds], line.amount("Num")
    top = line.choice("DefinedCards", ("Top_10_OfLibrary",))
    memories = [
        memory
        for key, memory in (
            ("RememberFound", line.scope.remembered),
            ("ImprintFound", line.scope.imprinted),
        )
        if line.flag(key)
    ]

    def seeking(who: Selector) -> Effect:
        pool = TopOfLibrary(who, Number(10)) if top else Every(OwnedBy(who), ("library",))
        moving = in_sequence(
            *[Move(Pick(pool, each, number, at_random=True), "hand") for each in wanted]
        )
        noting = [memory.add(Noted(_SOUGHT)) for memory in memories]
        return Afterwards(moving, _SOUGHT, in_sequence(*noting, Perform("seek", NOTHING, who)))

    return for_each_player(line, line.players(), seeking)


@effect("Heist")
def _heist(line: Line) -> Effect:
    """You exile one of three random nonland cards of a library, and may cast it with any mana."""
    library = Every(OwnedBy(line.players()), ("library",))
    three = Pick(library, IS_NONLAND, Number(3), at_random=True)
    seen, loot = Noted("seen"), NOTED_IT
    casting = MayPlay(
        all_of(InZone(("exile",)), Among(loot), IS_NONLAND),
        Among(YOU),
        mana_as="any_type",
    )
    taking = Move(Pick(seen, openly=False, purpose="exile"), "exile", face_down=True)
    keeping = Enact((casting,), Duration(as_long_as=Exists(AsTheyAre(loot))), Noted("loot"))
    once = Naming(three, seen.name, LookInPassing(seen, Afterwards(taking, "loot", keeping)))
    return Repeat(line.amount("Num"), once) if line.has("Num") else once


@trigger("SeekAll")
def _seeks(line: Line) -> Watch:
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="seek"))

"""Continuous effects: what they change, and for how long."""

import re
from collections.abc import Iterator

from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.formats.forge.translate.mending import (
    DISAGREES,
    ENDING_STEP,
    amend,
    each_place,
    mends,
    respell,
    without,
)

_ONLY_A_CREATURE = (r"Animate .*\| Types\$ Legendary,Creature\S*", r"\g<0> | RemoveCardTypes$ True")

amend(
    "remains tapped and that creature's power remains",
    (r"LeavesPlay,LoseControl,", "LeavesPlay,"),
)
respell(
    "filter YourBasic",
    "for each basic land type among lands you control",
    (
        r"^(S:.*Landwalk:)YourBasic(.*)$",
        r"\n".join(rf"\g<1>{name} | IsPresent$ Land.{name}+YouCtrl\2" for name in BASIC_LAND_TYPES),
    ),
)
respell(
    "keyword CARDNAME count as .*", "count it as a card named", ("AddHiddenKeyword", "AddKeyword")
)
respell(
    r"count Count\$ActivatedThisGame",
    "doesn't untap during its controller's next two untap steps",
    (
        r"ReplacementEffects\$ RUntap.*",
        "SkipsUntapSteps$ 2 | RememberObjects$ Targeted",
    ),
    (r"^SVar:(RUntap|ExileEff|Exile):.*\n", ""),
)
respell(
    "lasting continuous effect that is not locked in",
    "for as long as they're the monarch",
    (
        r"DB\$ Effect \| ImprintCards\$ Targeted( \| ValidTgts\$ [^|]+)\|.*",
        (
            r"DB$ GainControl\1| LoseControl$ StaticCommandCheck"
            r" | StaticCommandCheckSVar$ X | "
            r"StaticCommandSVarCompare$ EQ0"
        ),
    ),
    (r"^SVar:(GainControl|ExileMe|ExileEffect):.*\n", ""),
    ("PlayerCountRememberedPlayer", "PlayerCountDefinedTriggeredPlayer"),
)
amend(
    "5/5 white soldier creature that's still a planeswalker",
    (r"Types\$ Creature,Soldier(?!.*Colors)", r"\g<0> | Colors$ White | OverwriteColors$ True"),
)
respell(
    r"parameter CantBlockBy\.ValidAttackerRelative",
    "the enchanted creature's toughness",
    ("ValidAttackerRelative", "ValidAttacker"),
    (r"Count\$CardToughness", "Enchanted$CardToughness"),
)
respell(
    r"parameter Tap\.AlwaysRemember",
    "they don't untap",
    (r"(RememberTapped|AlwaysRemember)\$ True", "RememberTapped$ True | AlwaysRemember$ True"),
)
amend(
    "becomes untapped or leaves the battlefield, that permanent phases in",
    without("ForgetOnPhasedIn"),
    (
        r"Defined\$ Remembered \| PhaseInOrOut\$ True",
        (
            r"\g<0> | SubAbility$ End"
            r"\nSVar:End:DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile"
        ),
    ),
)
respell("property ThisTurnCast", "protection from spells and", (r"Spell\.ThisTurnCast", "Spell"))
amend("one target attacking creature gets +x/+x until end of turn,", without(r"KW\$ Trample"))
respell(
    "keyword This card doesn't untap.*",
    "it doesn't untap during its controller's untap step",
    (
        r"^S:Mode\$ Continuous \| Affected\$ (\S+) \| AddHiddenKeyword\$ This card[^|]*\|",
        r"R:Event$ Untap | ValidCard$ \1 | ValidStepTurnToController$ You | Layer$ CantHappen |",
    ),
)

# New card types replace the old, unless the card says that they are kept (CR 205.1a-b).
amend(
    "become a legendary equipment artifact",
    (
        r"Types\$ Legendary,Artifact\S*",
        r"\g<0> | RemoveCardTypes$ True | RemoveArtifactTypes$ True",
    ),
)
amend("legendary horror creature named", _ONLY_A_CREATURE)
amend("it becomes a legendary creature named", _ONLY_A_CREATURE)

# It is still a creature, and no new creature type replaces its own (CR 205.1a).
amend(
    "it becomes a legendary creature named",
    (r"(Types\$ Legendary,Creature .*) \| RemoveCreatureTypes\$ True", r"\1"),
)

# The subtypes of a card type that it keeps stay (CR 205.1a).
amend("except it's a 1/1 enchantment creature", without("RemoveSubTypes"))

# A trigger that is granted, and also put on the effect, where it watches nothing.
respell(
    "effect that refers to the card that stands for it",
    'gains "whenever',
    (r"(DB\$ Effect .*) \| Triggers\$ (\w+)(?=.*\n(?:.*\n)*.*DB\$ Animate .*Triggers\$ \2)", r"\1"),
)

# CR 610.4: "until" needs no effect to bring it back.
respell(
    r"parameter Phases\.WontPhaseInNormal",
    r"phases? (them )?out until [^.]* leaves the battlefield",
    (r"WontPhaseInNormal\$ True \| ConditionPresent\$ Card\.Self", "Duration$ UntilHostLeavesPlay"),
    (
        (
            r" \| SubAbility\$ \w+(.*)\nSVar:\w+:DB\$ Effect.*ForgetOnPhasedIn\$ True(.*)\n"
            r"SVar:.*IsImprinted.*\nSVar:\w+:DB\$ Phases \| Defined\$ \w+( \| Tapped\$ True)?.*"
        ),
        r"\1\2\3",
    ),
    (ENDING_STEP, ""),
)


@mends(DISAGREES + "([a-z ]+)")
def _extra_keyword(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """Here the script is followed, since `Oracle:` lines often lose their line of keywords."""
    if piece[1] in KEYWORD_NAMES:
        yield from each_place(script, r"^Oracle:", rf"Oracle:{piece[1].capitalize()}\\n")

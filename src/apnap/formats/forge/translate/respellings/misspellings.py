"""Words and marks that a script misspells."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import each_place, mends, respell

respell(r"parameter \w+\.Types=unknown type", "berserker", ("Beserker", "Berserker"))
respell(r"parameter \w+\.SubABility", "", ("SubABility", "SubAbility"))
respell(r"parameter Clone\.AiChoiceLogic", "", ("AiChoiceLogic", "AILogic"))
respell(r"parameter Pump\.ValidTarget", "target opponent", (r"(Pump \| Valid)Target", r"\1Tgts"))
respell(r"parameter Pump\.(Triggered\w+)", "", (r"\| (Triggered\w+) \|", r"| Defined$ \1 |"))
respell(
    r"parameter Continuous\.This creature gets.*",
    "",
    (r"\| (This creature gets)", r"| Description$ \1"),
)
respell("filter Player, Planeswalker", "player or planeswalker", (r"(ValidTgts\$ Player,) ", r"\1"))
respell(
    r"filter Creature NumAtt.*", "target creature gets", (r"(Tgts\$ Creature) (?=NumAtt)", r"\1 | ")
)
respell("filter Nautilid", "nautilids", (r"Nautilid\.[\w+]+,", ""))  # no such type (CR 205.3m)
respell("property EnchantedPlayerCtr", "enchanted player controls", (r"PlayerCtr\b", "PlayerCtrl"))
respell("property Other", "another target", (r"\.Other\.", ".Other+"))
respell("property Chosen", "choose a creature card", (r"Card\.Chosen$", "Card.ChosenCard"))
respell("property inRealZone", "exile that card", ("inRealZone ", "inRealZone"))
respell(
    "property ControlledBy",
    "that player is the monarch",
    (r"By EnchantedController\.", "By Player."),
)
respell("player filter controlsArtifact", "each player who", (",controls", ",Player.controls"))
respell(
    "filter Affinity", "affinity for affinity", (r"^(K:\w+):Affinity\b", r"\1:Card.withAffinity")
)
respell(
    "filter ChosenType", "landwalk of the chosen type", ("Landwalk:Chosen", "Landwalk:Land.Chosen")
)
respell(
    r"parameter RaiseCost\.Affected",
    "this spell costs",
    (r"(RaiseCost \|) Affected\$", r"\1 ValidCard$"),
)
respell(
    r"parameter DamageAll\.ConditionCompare",
    "if you do",
    ("ConditionCompare", "ConditionSVarCompare"),
)
respell(
    r"parameter Destroy\.ConditionPresentCompare",
    "two target",
    ("ConditionPresentCompare", "ConditionCompare"),
)
respell(
    r"parameter CastWithFlash\.ValidSA",
    r"cast \w+ spells as though",
    (r"ValidCard\$ Card \| ValidSA\$ Spell\.(\w+)", r"ValidCard$ \1 | ValidSA$ Spell"),
)
respell(
    r"parameter etbCounter\..* — .*",
    "",
    (r"^(K:etbCounter:\w+:\w+):(?=[^:]* — )", r"\1:no Condition:"),
)
respell(r"parameter CanAttackDefender\.ValidCards", "", (r"(Defender \| ValidCard)s", r"\1"))
respell(r"parameter \w+\.TriggerZone", "", (r"TriggerZone\$", "TriggerZones$"))
respell(r"parameter ChangesZone\.ValidCards", "", (r"(Mode\$ ChangesZone \| ValidCard)s", r"\1"))
respell(r"parameter PeekAndReveal\.PeekNum", "reveals their library", (r"PeekNum\$", "PeekAmount$"))
respell("keyword Battle", "battle cry", ("Battle Cry", "Battle cry"))


@mends("property counters")
def _counters_without_a_number(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"\bcounters_GE_", "counters_GE1_")

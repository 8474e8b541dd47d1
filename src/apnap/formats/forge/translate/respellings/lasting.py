"""Slips and devices in the scripts of continuous and lasting effects."""

from apnap.formats.forge.translate.respelling import respell, without

# Misspellings.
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

# Parameters that Forge does not read where they stand.
respell(r"parameter Pump\.Choices", "choose target", (r"(Pump .*) \| Choices\$ Player", r"\1"))
respell(
    r"parameter Pump\.CounterNum", "until end of turn", (r"(\$ Pump .*) \| CounterNum\$ 1", r"\1")
)
respell(
    r"parameter Continuous\.Duration",
    "for as long as",
    (r"(Mode\$ Continuous .*) \| Duration\$ Permanent", r"\1"),
)
respell(r"parameter Continuous\.ActivationZone", "from your graveyard", without("ActivationZone"))
respell(r"parameter ImmediateTrigger\.PresentZone", "when you do, if", without("PresentZone"))
respell(r"line Text", r"\{t\}: add \{[wubrg]\}\.", (r"^Text:\{T\}: Add \{[WUBRG]\}\.\r?\n", ""))

# An option that does nothing.
respell(
    r"parameter Effect\.StaticAbilities",
    "votes for",
    (r"DB\$ Effect( \| SpellDescription.*)?$", r"DB$ Pump\1"),
)

# A trigger that is granted, and also put on the effect, where it watches nothing.
respell(
    "effect that refers to the card that stands for it",
    'gains "whenever',
    (r"(DB\$ Effect .*) \| Triggers\$ (\w+)(?=.*\n(?:.*\n)*.*DB\$ Animate .*Triggers\$ \2)", r"\1"),
)

# A granted trigger that ends the effect that grants it, which ends anyway.
respell(
    "granted ability that names the card that grants it",
    "for as long as that creature has",
    (r" \| SubAbility\$ (\w+)(?=(?:.*\n)+SVar:\1:DB\$ ChangeZone .*Defined\$ OriginalHost)", ""),
    (r"^SVar:\w+:DB\$ ChangeZone .*Defined\$ OriginalHost\r?\n", ""),
)

"""Scripts that reach other objects or players than their card does."""

from apnap.formats.forge.translate.respelling import amend

amend(
    "enters, each opponent loses 1 life and you gain 1 life. scry",
    (r"ValidTgts\$ Opponent", "Defined$ Opponent"),
)
amend(
    "enters, put a +1/+1 counter on target creature.\\n{4}{w}",
    (r"ValidTgts\$ Creature\.YouCtrl", "ValidTgts$ Creature"),
)
amend(
    "if a red instant or sorcery spell you control",
    (r"Instant\.YouCtrl,Sorcery\.YouCtrl", "Instant.Red+YouCtrl,Sorcery.Red+YouCtrl"),
)
amend(
    "whenever you sacrifice another permanent",
    (r"Sacrificed \| ValidCard\$ Permanent(?= \|)", r"\g<0>.Other"),
)
amend(
    "up to one other target enchantment or creature",
    (r"ValidTgts\$ Enchantment,Creature", "ValidTgts$ Enchantment.Other,Creature.Other"),
)
amend(
    "any target other than that permanent",
    (r"Planeswalker\.!TriggeredTarget(?= \|)", r"\g<0>,Battle.!TriggeredTarget"),
)
amend(
    "that creature deals damage equal to its power to",
    (r"DB\$ DealDamage \| Defined\$ Self(?!.*DamageSource)", r"\g<0> | DamageSource$ Targeted"),
)

"""Mana whose type a script notes as a cost is paid."""

from apnap.formats.forge.translate.mending import respell

respell(
    r"parameter PutCounter\.RememberCostMana",
    "note the type of mana spent to pay this activation cost",
    (r"RememberCostMana\$ True(.*)$", r"SubAbility$ Noting\1\nSVar:Noting:DB$ NoteManaSpent"),
    ("Special LastNotedType", "Special OneOfLastNotedType"),
)
respell(
    r"parameter PutCounter\.RememberCostMana",
    "note the type and amount of mana spent to pay this activation cost",
    (
        r" \| RememberCostMana\$ True(.*)SubAbility\$ (\w+)(.*)$",
        r"\1SubAbility$ Noting\3\nSVar:Noting:DB$ NoteManaSpent | SubAbility$ \2",
    ),
    (r"RememberChanged\$ True", r"\g<0> | Imprint$ True"),
    (
        r"RememberObjects\$ Remembered(.*)$",
        (
            r"RememberObjects$ Imprinted | SubAbility$ End\1"
            r"\nSVar:End:DB$ Cleanup | "
            r"ClearImprinted$ "
            r"True"
        ),
    ),
    (r"RestrictValid\$ Spell\.IsRemembered", "RestrictValid$ Spell.LastRemembered"),
    (r"^(T:Mode\$ ChangesZone .*Static\$ True.*|SVar:(ForgetCard|DBCleanup):.*)\n", ""),
)

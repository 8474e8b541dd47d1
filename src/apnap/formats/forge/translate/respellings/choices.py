"""What a player may decline, what they must choose, and who chooses."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import (
    DISAGREES,
    adding,
    amend,
    each_place,
    mends,
    respell,
    supply,
    with_step,
    without,
    without_variables,
)

amend(
    ": choose an instant or sorcery card in your hand. it perpetually",
    (r"AB\$ ChooseCard(?!.*Mandatory)", r"\g<0> | Mandatory$ True"),
)
respell(
    r"count Count\$Random",
    "a number from . to . chosen at random",
    (r"(Random\$ True(?s:.*))Count\$Random\.\d\.\d", r"\1Count$ChosenNumber"),
)
respell(
    r"count Count\$Random",
    "a number (chosen randomly )?from 0 to 2",
    (
        r"^(SVar:\w+:DB|A:AB)\$ (DealDamage|Pump)((?: \| Cost\$ [^|]+?)?)( \| Num\w+\$ \+?X.*)$",
        (
            r"\1$ ChooseNumber\3 | Min$ 0 | Max$ 2 | Random$ True | SubAbility$ UseIt"
            r"\nSVar:UseIt:DB$ "
            r"\2\4"
        ),
    ),
    (r"Count\$Random\.0\.2", "Count$ChosenNumber"),
)
amend(
    "attach any number of",
    (r"(DB\$ Attach \| .*)Object\$ Valid (.*) \| Optional\$ True", r"\1AnyNumberOf$ \2"),
)
amend(
    "you may choose a creature card from among them. until",
    (r"DB\$ Clone(?!.*Optional)", r"\g<0> | ChoiceOptional$ True"),
)
amend("base power to 1 plus", (r"AB\$ Animate(?=.*You may)", r"\g<0> | Optional$ True"))
amend("copy the exiled card. you may cast", (r"DB\$ Play(?!.*Optional)", r"\g<0> | Optional$ True"))
amend(
    "power 4 or greater, you may return up to one target",
    (r"DB\$ ChangeZone(?!.*Optional)", r"\g<0> | Optional$ True"),
)
amend(
    "you may copy the spell countered this way",
    (r"CopySpellAbility(?!.*Optional)", r"\g<0> | Optional$ True"),
)
amend("return any number of aura cards from your graveyard", without(r"Optional\$ True"))
amend(
    "whenever a creature dies, you may roll a six-sided die",
    (r"^T:(?!.*OptionalDecider).*Execute\$ \w+", r"\g<0> | OptionalDecider$ You"),
)
amend("if the two spells have the same mana value", without("RevealOptional"))
supply("up to", "", adding("RemoveCounter", "UpTo$ True"))
supply("may", r"you may put [^.]* from among them", adding("Dig", "Optional$ True"))
supply(
    "may",
    r"^you may put target [^.]*\. if you do",
    (r"RememberTargets\$ True", "Optional$ True | RememberChanged$ True"),
)
supply(
    "or a planeswalker",
    "",
    (r"^(SVar:\w+:DB\$ ChooseCard \| Choices\$ Planeswalker.*? \|)", r"\1 MinAmount$ 0 |"),
)
supply(
    "or a planeswalker",
    "choose an opponent at random",
    (
        r"(DB\$ DealDamage) \| Defined\$ ChosenPlayer",
        r"\1 | PlayerChoices$ Player.Chosen | CardChoices$ Planeswalker.ChosenCtrl",
    ),
)
respell(
    r"parameter Untap\.Defined=\w+",
    "that player untaps an? ",
    ("UntapUpTo", "UntapExactly"),
)
amend(
    "you may reveal a legendary creature card from among them",
    (r"(DigNum\$ X \| ChangeNum\$ 1) \| ChangeValid", r"\1 | Optional$ True | ChangeValid"),
)
amend(
    "target player returns a",
    (
        r"(DB\$ ChangeZone \| ValidTgts\$ Player .*TargetUnique\$ True) \| Hidden",
        r"\1 | Chooser$ Targeted | Hidden",
    ),
)
amend(
    "reveal their hand. if you do, choose a nonland card from it and exile",
    (r"(Chooser\$ You \| Imprint\$ True)", r"\1 | Mandatory$ True"),
)
amend(
    "they choose another player",
    (r"(Defined\$ TriggeredCardOwner \| Choices\$ Player\.)Other", r"\1!TriggeredCardOwner"),
)
respell(
    r"parameter Counter\.Optional",
    "when you cycle .* you may counter",
    without(r"Optional\$ True"),
    (r"^T:Mode\$ Cycled", r"\g<0> | OptionalDecider$ You"),
)
respell(
    r"parameter DealDamage\.Optional",
    r"you may have \w+ deal \d+ damage to you\. when you do",
    without("Optional", "RememberDamaged", "ConditionDefined", "ConditionPresent"),
    (r"^T:Mode\$ \w+", r"\g<0> | OptionalDecider$ You"),
)
respell(
    r"parameter LookAt\.Defined=Remembered",
    "you may look at each face-down creature that's attacking or blocking",
    with_step(
        "DBRepeatLook",
        "LookAt | Defined$ Valid Creature.faceDown+attacking,Creature.faceDown+blocking",
    ),
    without_variables("DBCleanLoop", "DBChoose", "DBLook", "DBCleanup"),
)

# What cannot be sacrificed cannot be chosen for it (CR 608.2d).
_ABLE = r"\g<0>+CanBeSacrificed"
amend("permanent of the first type", (r"Choices\$ \w+\.RememberedPlayerCtrl", _ABLE))
amend("sacrifice a land of an opponent's choice", (r"Choices\$ Land\.YouCtrl", _ABLE))
amend("sacrifice", (r"Choices\$ Creature\.greatestPowerControlledByRemembered", _ABLE))
amend("sacrifices a creature or planeswalker with", (r"RememberedPlayerCtrl\+cmcEQX", _ABLE))

# An option that does nothing.
respell(
    r"parameter Effect\.StaticAbilities",
    "votes for",
    (r"DB\$ Effect( \| SpellDescription.*)?$", r"DB$ Pump\1"),
)

# The "may" is decided as the ability resolves (CR 603.5).
for _phrase in (
    "you may destroy up to three target",
    "you may tap up to two target",
    "you may search your library for an artifact card and reveal it",
):
    amend(_phrase, (r"^T:(?!.*OptionalDecider).*Execute\$ \w+", r"\g<0> | OptionalDecider$ You"))

# The script leaves out a "you may".
for _phrase, _step in (
    ("you may gain control of target artifact defending player controls", "TrigGainControl"),
    ("you may return target instant or sorcery card with a cycling ability", "TrigChangeZone"),
    ("you may turn a face-down creature you control face up", "TrigState"),
):
    amend(_phrase, (rf"^(?!.*Optional)T:.*Execute\$ {_step}\b", r"\g<0> | OptionalDecider$ You"))

# Choices that cannot be declined.
amend("you choose a card from it with mana value 3", (r"MinAmount\$ 0", "Mandatory$ True"))
amend(
    "then return a creature or vehicle card from your graveyard",
    (r"Hidden\$ True \| Optional\$ True", "Hidden$ True | Mandatory$ True"),
)

# The "may" is not about the whole ability.
for _phrase in (
    "if you attacked this turn, exile the top two cards of your library. choose one",
    "equipped creature is activated, if it isn't a mana ability, copy",
    "you may cast a creature spell from that player's graveyard this turn",
):
    amend(_phrase, without("OptionalDecider"))

# CR 608.2d: one ability, with a choice as it resolves, which the script has as two.
respell(
    DISAGREES + "a choice on resolution",
    r"counter or a \S+ counter on",
    (
        r"^(A:AB\$ PutCounter.*CounterType\$ \w+)(.*)\nA:AB\$ PutCounter.*CounterType\$ (\w+).*$",
        r"\1,\3\2",
    ),
)
respell(
    DISAGREES + "a choice on resolution",
    "or remove one from it",
    (r"^A:AB\$ PutCounter(.*)\nA:AB\$ RemoveCounter.*$", r"A:AB$ AddOrRemoveCounter\1"),
)

# Whichever kind is chosen, the guess comes to naming the card's own kind.
respell(
    r"parameter ChooseType\.ValidTypes=for another to guess",
    "choose land or nonland. an opponent guesses .* reveal that card",
    (
        r"SubAbility\$ DBChoosePlayer$",
        (
            r"SubAbility$ Kind"
            r"\nSVar:Kind:DB$ GenericChoice | Choices$ Land,Nonland | SubAbility$ DBChoosePlayer"
            r"\nSVar:Land:DB$ Pump | SpellDescription$ Land"
            r"\nSVar:Nonland:DB$ Pump | SpellDescription$ Nonland"
        ),
    ),
    (r"SubAbility\$ DBChoose$", "SubAbility$ DBChooseBis"),
    (r"SubAbility\$ DBBranch$", "SubAbility$ DBChoose"),
    with_step("DBChoose", "PeekAndReveal | NoPeek$ True | SubAbility$ DBBranch"),
)


@mends(DISAGREES + "any amount")
def _amount_already_chosen(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"UnlessCost\$ (?=PayEnergy<[A-Z]>)", r"\g<0>Mandatory ")

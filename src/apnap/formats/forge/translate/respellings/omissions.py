"""Scripts that leave out a phrase of their text, which one more parameter supplies."""

from __future__ import annotations

import re

from apnap.formats.forge.translate.respelling import respell, without


def _leaves_out(what: str, phrase: str, *edits: tuple[str, str]) -> None:
    respell(re.escape(f'script that leaves out "{what}"'), phrase, *edits)


def _with(effects: str, parameters: str) -> tuple[str, str]:
    return rf"(?:AB|SP|DB)\$ (?:{effects})(?= \||$)", rf"\g<0> | {parameters}"


_DISAGREES = "script that disagrees with its text: "
_STEP_FIRST = r"^SVar:(\w+):(DB\$ {})"

_leaves_out("a tapped token", "", _with("Token", "TokenTapped$ True"))
_leaves_out("can't be regenerated", "", _with("Destroy|DestroyAll", "NoRegen$ True"))
_leaves_out("up to", "", _with("RemoveCounter", "UpTo$ True"))
_leaves_out("tapped", "", _with("Dig", "Tapped$ True"))
_leaves_out("on the bottom", "", _with("DigUntil", "RevealedLibraryPosition$ -1"))
_leaves_out("reveal", "reveal (the top|a number of)", _with("Dig", "Reveal$ True"))
_leaves_out("may", r"you may put [^.]* from among them", _with("Dig", "Optional$ True"))
_leaves_out("may", "from your hand onto the battlefield", _with("ChangeZone", "Optional$ True"))
_leaves_out(
    "may",
    r"^you may put target [^.]*\. if you do",
    (r"RememberTargets\$ True", "Optional$ True | RememberChanged$ True"),
)
_leaves_out(
    "under your control",
    "",
    (r"Origin\$ Exile \| Destination\$ Battlefield", r"\g<0> | GainControl$ True"),
)
_leaves_out(
    "face down",
    "from your hand face down",
    (r"Origin\$ Hand \| Destination\$ Exile", r"\g<0> | ExileFaceDown$ True"),
)
_leaves_out(
    "face down",
    "look at target opponent's hand and exile those cards face down",
    (
        (
            r"^A:AB\$ ChangeZoneAll(.*) \| ChangeType\$ Card \|"
            r"(.*Destination\$ Exile.*SubAbility\$ \w+)"
        ),
        (
            r"SVar:Hide:DB$ ChangeZoneAll | Defined$ Targeted | ExileFaceDown$ True"
            r" | ChangeType$ Card |\2"
            r"\nA:AB$ RevealHand\1 | Look$ True | SubAbility$ Hide"
        ),
    ),
)
_leaves_out("{T}", "", (r"Cost\$ ((?:[\dWUBRG]+ )*)(?=Sac<1/(?:CARD|NICK)NAME)", r"Cost$ \1T "))
_leaves_out("you control", "", (r"(PutCounterAll \| ValidCards\$ Creature\.)", r"\1YouCtrl+"))
_leaves_out(
    "permanent card",
    "",
    (r"(ChangeType|ValidTgts)\$ (?=[A-Z]\w+ \|)", r"\g<0>Permanent."),
)
_leaves_out(
    "permanent card",
    "",
    (r"(ChangeType|ValidTgts)\$ ([A-Z]\w+)\.(?=\w+ \|)", r"\1$ Permanent.\2+"),
)
_leaves_out("nonland", "seeks? a nonland card", (r"(\$ Seek.*Type\$ Card\.)", r"\1nonLand+"))
_leaves_out("creature", "seek a creature card", (r"(\$ Seek.*Type\$) Card\.", r"\1 Creature."))
_leaves_out(
    "each opponent",
    "",
    (r"(ChangeZoneAll.*ChangeType\$ Card\.)(?=!IsRemembered)", r"\1OppOwn+"),
)
_leaves_out("deals damage", "", (r"DB\$ LoseLife(.*)LifeAmount", r"DB$ DealDamage\1NumDmg"))
_leaves_out(
    "you gain life",
    r"add [{}\w]+\. you gain 2 life",
    (r"^(A:AB\$ Mana)(.*)$", r"\1 | SubAbility$ Life\2\nSVar:Life:DB$ GainLife | LifeAmount$ 2"),
)
_leaves_out(
    "reveal",
    r"reveal [^:]* from your hand: ",
    (r"Cost\$ (\w+)(?=.*ActivationZone\$ Hand)", r"Cost$ \1 Reveal<1/CARDNAME>"),
)
_leaves_out(
    "reveal",
    "you may reveal your hand and put",
    (
        _STEP_FIRST.format("ChangeZoneAll"),
        r"SVar:\1:DB$ RevealHand | SubAbility$ Next\nSVar:Next:\2",
    ),
)
_leaves_out(
    "reveal",
    "then that player reveals their hand",
    (
        _STEP_FIRST.format(r"ChangeZoneAll \| Defined\$ (\w+).*Graveyard,Hand"),
        r"SVar:\1:DB$ RevealHand | Defined$ \3 | SubAbility$ Next\nSVar:Next:\2",
    ),
)
_leaves_out(
    "or a planeswalker",
    "",
    (r"^(SVar:\w+:DB\$ ChooseCard \| Choices\$ Planeswalker.*? \|)", r"\1 MinAmount$ 0 |"),
)
_leaves_out(
    "or a planeswalker",
    "choose an opponent at random",
    (
        r"(DB\$ DealDamage) \| Defined\$ ChosenPlayer",
        r"\1 | PlayerChoices$ Player.Chosen | CardChoices$ Planeswalker.ChosenCtrl",
    ),
)

respell(
    _DISAGREES + "only as a sorcery",
    "",
    (r"(?<=:)AB\$ \w+(?= \|.*Sac<1/CARDNAME)", r"\g<0> | SorcerySpeed$ True"),
)
respell(
    _DISAGREES + "all damage",
    "prevent all damage that would be dealt to other",
    without("IsCombat"),
)
respell(
    _DISAGREES + "all damage",
    "prevent all damage that would be dealt to it this turn",
    (r"IsCombat\$ True \| ValidSource\$", "ValidTarget$"),
)
# CR 608.2d: one ability, with a choice as it resolves, which the script has as two.
respell(
    _DISAGREES + "a choice on resolution",
    r"counter or a \S+ counter on",
    (
        r"^(A:AB\$ PutCounter.*CounterType\$ \w+)(.*)\nA:AB\$ PutCounter.*CounterType\$ (\w+).*$",
        r"\1,\3\2",
    ),
)
respell(
    _DISAGREES + "a choice on resolution",
    "or remove one from it",
    (r"^A:AB\$ PutCounter(.*)\nA:AB\$ RemoveCounter.*$", r"A:AB$ AddOrRemoveCounter\1"),
)

# Steps that are written out, and that nothing leads to.
respell(
    "unused SVar ExileEffect",
    "the next time",
    (r"^SVar:(\w+):DB\$ Dig(?= \|)", r"\g<0> | SubAbility$ ExileEffect"),
)
respell(
    r"unused SVar \w+",
    r"target player's graveyard\. that player loses",
    (
        r"(ValidTgts\$ Player)(?=.*\nSVar:(\w+):DB\$ LoseLife \| Defined\$ Targeted)",
        r"\1 | SubAbility$ \2",
    ),
)
respell(
    "unused SVar RevealCard",
    "you may reveal this card from your opening hand",
    (r"(MayEffectFromOpeningHand):\w+", r"\1:RevealCard"),
)
respell("unused SVar TrigSurveil", ": surveil", (r"^SVar:TrigSurveil:DB\$ Surveil.*$", ""))
respell("unused SVar TrigSac", "unless you remove", (r"^SVar:TrigSac:DB\$ Sacrifice.*$", ""))
respell(r"undefined SVar DBAttach", "^(?!.*attach)", without(r"SubAbility\$ DBAttach"))
respell("undefined SVar X", r"\[-x\]: ", (r"^Oracle:", "SVar:X:Count$xPaid\nOracle:"))


respell(
    r"unused SVar \w+Desc",
    "",
    (r"^SVar:\w+Desc:Mode\$ Continuous \| Affected\$ [^|]*\| Description.*$", ""),
)
respell(r"undefined SVar DBCleanup", "", (r"^DBCleanup:", r"SVar:\g<0>"))
respell(r"undefined SVar DBEffect", "", (r"(DB\$ Cleanup.*) \| SubAbility\$ DBEffect", r"\1"))
respell(
    "undefined SVar X",
    "to the battlefield. you gain life equal to its toughness",
    (r"^Oracle:", "SVar:X:Remembered$CardToughness\nOracle:"),
)


respell(
    r"undefined SVar \d-X",
    "you lose 1 life for each card put into your hand this way",
    (r"ForgetChanged\$ True", r"\g<0> | Imprint$ True"),
    (r"^SVar:X:.*\nSVar:(\w+):\d-X$", r"SVar:\1:Imprinted$Amount"),
)

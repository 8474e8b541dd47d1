"""The sentences that Forge writes out where a keyword would stand, most of them about combat."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.filters import Has, IsColor
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import POWER
from apnap.engine.mechanics.patterns import DamageEvent
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Prevent
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, ONE, Amount, Condition, Filter, Number
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope

_TWO = Number(2)
_STRONGER = Has(POWER, ">", Measured(POWER, SOURCE))
_BLACK_OR_GREEN = IsColor(("black", "green"))

# Each stands for rules, with their second party and their number.
_RULES: dict[str, list[tuple[str, Filter, Amount]]] = {
    "CARDNAME can't attack.": [("cant_attack", ANYTHING, ONE)],
    "CARDNAME can't block.": [("cant_block", ANYTHING, ONE)],
    "CARDNAME can't attack or block.": [
        ("cant_attack", ANYTHING, ONE),
        ("cant_block", ANYTHING, ONE),
    ],
    "CARDNAME can't attack alone.": [("attacks_only_with", ANYTHING, ONE)],
    "CARDNAME can't block alone.": [("blocks_only_with", ANYTHING, ONE)],
    "CARDNAME can't attack or block alone.": [
        ("attacks_only_with", ANYTHING, ONE),
        ("blocks_only_with", ANYTHING, ONE),
    ],
    "CARDNAME can block creatures with shadow as though they didn't have shadow.": [
        ("ignores_shadow", ANYTHING, ONE)
    ],
    "Lethal damage dealt to CARDNAME is determined by its power rather than its toughness.": [
        ("lethal_by_power", ANYTHING, ONE)
    ],
    "Damage that would be dealt to CARDNAME can't be redirected.": [
        ("cant_redirect_damage", ANYTHING, ONE)
    ],
    "CARDNAME can only attack alone.": [("attacks_only_alone", ANYTHING, ONE)],
    "CARDNAME must be blocked if able.": [("must_be_blocked", ANYTHING, ONE)],
    "CARDNAME must be blocked by two or more creatures if able.": [
        ("must_be_blocked", ANYTHING, _TWO)
    ],
    "CARDNAME can't attack unless a black or green creature also attacks.": [
        ("attacks_only_with", _BLACK_OR_GREEN, ONE)
    ],
}
PREVENTION = r"Prevent all (combat )?damage that would be dealt (to|by|to and dealt by) CARDNAME\."
for _verb in ("attack", "block"):
    _unless, _rule = f"CARDNAME can't {_verb} unless", f"{_verb}s_only_with"
    _RULES[f"{_unless} at least two other creatures {_verb}."] = [(_rule, ANYTHING, _TWO)]
    _RULES[f"{_unless} a creature with greater power also {_verb}s."] = [(_rule, _STRONGER, ONE)]
_LURE = "All creatures able to block CARDNAME do so."


def sentence_rules(sentence: str, subject: Filter, holds: Condition | None = None) -> list[Ability]:
    """What a sentence says of `subject`, or nothing if it is none of these."""
    if match := re.fullmatch(PREVENTION, sentence):
        shields = prevention_of(subject, match[1] is not None, match[2])
        return [replace(each, condition=holds) for each in shields]
    if sentence == _LURE:
        return [Rule("must_block_each", ANYTHING, subject, condition=holds)]
    return [
        Rule(rule, subject, other, amount, condition=holds)
        for rule, other, amount in _RULES.get(sentence, [])
        if other is not _STRONGER or subject is ITSELF
    ]


keyword.constants(
    {
        "You may choose not to untap CARDNAME during your untap step.": [
            Rule("may_stay_tapped", ITSELF)
        ]
    }
)


@keyword(r"((?:CARDNAME|All creatures|Lethal damage|Damage that) .*\.)")
def _sentence(scope: Scope, sentence: str) -> list[Ability] | None:
    return sentence_rules(sentence, ITSELF) or None


@keyword(r"MustBeBlockedBy (\S+)")
def _must_be_blocked_by(scope: Scope, valid: str) -> list[Ability]:
    return [Rule("must_be_blocked", ITSELF, scope.filter(valid))]


@keyword(r"MustBeBlockedByAll:([^:]+):.*")
def _lures(scope: Scope, valid: str) -> list[Ability]:
    return [Rule("must_block_each", scope.filter(valid), ITSELF)]


def prevention_of(subject: Filter, is_combat: bool, way: str) -> list[Ability]:
    events = []
    if way.startswith("to"):
        events.append(DamageEvent(to=subject, combat=is_combat))
    if way.endswith("by"):
        events.append(DamageEvent(subject, combat=is_combat))
    return [Replacement(event, Prevent(), text="Prevention") for event in events]


@keyword(PREVENTION)
def _prevents_damage(scope: Scope, combat: str | None, way: str) -> Meaning | None:
    return prevention_of(ITSELF, combat is not None, way)

"""What an ability is made of, as one number for each of a fixed list of meanings.

The list belongs to the observation's version. A word that joins the vocabulary later counts under
`other_effect` or its like, and moves no column.
"""

import functools
from collections import Counter

from apnap.engine.state import words as kinds
from apnap.engine.state.abilities import Ability, Keyword
from apnap.engine.state.card import Card, words_in
from apnap.engine.state.words import Number, Word
from apnap.formats.card_json.vocabulary import values_in

LARGEST = 127  # that a column holds

# How many words of some sorts there are. `Move.to=hand` is a `Move` with that in its field `to`.
COUNTED = {
    # Kinds of ability.
    "spell": "Spell",
    "activated": "Activated",
    "triggered": "Triggered",
    "mana_ability": "ManaAbility",
    "continuous": "Continuous",
    "replacement": "Replacement",
    "modes": "Mode",
    "other_way_to_cast": "CastOption Morph",
    "extra_cost": "ExtraCost",
    "changes_costs": "CostChange",
    "lets_play": "MayPlay CastNow",
    "enchant": "Enchant",
    "equip": "Equip",
    "crew": "Crew",
    "cycling": "Cycling",
    "ward": "Ward",
    "protection": "Protection",
    "prowess": "Prowess",
    "saga": "Saga",
    "works_from_graveyard": "Activated.zones=graveyard CastOption.zones=graveyard",
    "stops_attacks": "Rule.rule=cant_attack Rule.rule=doesnt_untap",
    "stops_blocks": "Rule.rule=cant_block",
    "changes_rules": "Rule",
    # What it waits for.
    "on_enter": "Moves.destinations=battlefield",
    "on_leave": "Moves.origins=battlefield",
    "on_attack": "On.events=attack",
    "on_block": "On.events=block",
    "on_cast": "On.events=cast",
    "on_draw": "On.events=draw",
    "on_damage": "DamageEvent",
    "on_step": "StepBegins",
    # Costs.
    "pays_sacrifice": "PayWith.action=sacrifice",
    "pays_discard": "PayWith.action=discard PayWith.action=cycle",
    "pays_objects": "PayWith PayWithPower",
    "pays_life": "PayLife",
    "pays_counters": "PayCounters",
    "pays_by_adding_counters": "PayByAddingCounters",
    # What it is about.
    "targets": "Target",
    "targets_player": "Target.zones=players",
    "targets_spell": "Target.zones=stack",
    "about_itself": "Source",
    "about_all": "Every",
    "about_you": "You",
    "about_opponents": "Opponents DefendingPlayer",
    "about_each_player": "EachPlayer",
    "about_host": "HostOf",
    "about_creatures": "IsType.types=creature",
    "about_lands": "IsType.types=land",
    "about_artifacts": "IsType.types=artifact",
    "about_enchantments": "IsType.types=enchantment",
    "about_planeswalkers": "IsType.types=planeswalker",
    "about_instants_or_sorceries": "IsType.types=instant IsType.types=sorcery",
    "about_subtype": "IsSubtype",
    "about_color": "IsColor",
    "about_combatants": "HasStatus.statuses=attacking HasStatus.statuses=blocking",
    "about_graveyard": "Every.zones=graveyard Target.zones=graveyard",
    "about_hand": "Every.zones=hand",
    "about_library": "TopOfLibrary RevealedUntil",
    "negation": "Not",
    "optional": "May MayPay",
    "conditional": "If Compare Exists",
    "variable": "X Count Measured EventAmount",
    "until_end_of_turn": "Duration.until=end_of_turn",
    # What it does.
    "deals_damage": "DealDamage DealDividedDamage",
    "fights": "Fight",
    "destroys": "Destroy",
    "sacrifices": "Sacrifice",
    "counters_spell": "Counter",
    "to_hand": "Move.to=hand",
    "to_battlefield": "Move.to=battlefield",
    "to_graveyard": "Move.to=graveyard",
    "to_exile": "Move.to=exile",
    "to_library": "Move.to=library",
    "draws": "Draw",
    "discards": "Discard",
    "mills": "Mill",
    "searches": "Search",
    "scries": "Scry Surveil",
    "looks": "LookAt Reveal",
    "gains_life": "GainLife",
    "loses_life": "LoseLife",
    "taps": "Tap SkipNextUntap",
    "untaps": "Untap",
    "attaches": "Attach",
    "adds_mana": "AddMana",
    "creates_tokens": "CreateTokens CreateCopies",
    "copies": "CopySpell CreateCopies CopyOf EnterAsCopy",
    "puts_counters": "PutCounters EnterWithCounters DistributeCounters",
    "plus_one_counters": "PutCounters.kind=+1/+1 EnterWithCounters.kind=+1/+1",
    "minus_one_counters": "PutCounters.kind=-1/-1 EnterWithCounters.kind=-1/-1",
    "enters_tapped": "EnterTapped",
    "prevents": "Prevent Regenerate",
    "transforms": "Transform",
    "extra_turn_or_combat": "TakeExtraTurns AddCombatPhase",
    "ends_game": "WinGame LoseGame",
    "lasting": "Establish Enact",
    "boosts": "Boost",
    "sets_size": "SetSize",
    "takes_control": "SetController ExchangeControl",
    "changes_types": "ChangeTypes",
    "removes_abilities": "Lose",
    "grants": "Gain",
    "grants_evasion": "Gain.keywords=flying Gain.keywords=menace Gain.keywords=trample",
    "grants_haste": "Gain.keywords=haste",
    "grants_safety": "Gain.keywords=hexproof Gain.keywords=shroud Gain.keywords=indestructible",
}
# The sum of the fixed numbers in some fields.
SUMMED = {
    "damage_dealt": "DealDamage.amount Target.divide",
    "cards_drawn": "Draw.count",
    "cards_milled": "Mill.count",
    "life_gained": "GainLife.amount",
    "life_lost": "LoseLife.amount PayLife.amount",
    "power_boost": "Boost.power",
    "toughness_boost": "Boost.toughness",
    "counters_put": "PutCounters.count EnterWithCounters.count PayByAddingCounters.count",
    "counters_paid": "PayCounters.count",
    "tokens_created": "CreateTokens.count",
    "token_power": "Card.power",
    "token_toughness": "Card.toughness",
}
# How many words of a kind have no meaning above.
_OTHERS: dict[str, type[Word]] = {
    "other_keyword": Keyword,
    "other_ability": Ability,
    "other_effect": kinds.Effect,
    "other_change": kinds.Change,
    "other_trigger": kinds.Pattern,
    "other_cost": kinds.CostPart,
}
# These only hold other words together.
_GLUE = {"Sequence", "Nothing", "Apply", "Note", "Noting", "Naming", "Forget"}
# A field of each of these is left out: counting it would change what this version's columns hold.
_UNCOUNTED = {"Attach": "chooser", "Establish": "player", "HeedsLandwalk": "land", "Tap": "by"}

MEANINGS = (*COUNTED, *SUMMED, *_OTHERS)


def meanings_of(root: Word) -> bytes:
    """A signed byte for each of MEANINGS."""
    totals: Counter[str] = Counter()
    for word in _words_of(root):
        sort = type(word).__name__
        found = set(_meanings_by_sign().get(sort, ()))
        for name, value in values_in(word):
            if isinstance(value, str):
                found.update(_meanings_by_sign().get(f"{sort}.{name}={value}", ()))
            elif isinstance(value, (int, Number)):
                for meaning in _meanings_by_sign().get(f"{sort}.{name}", ()):
                    totals[meaning] += value if isinstance(value, int) else value.number
        if not found and sort not in _GLUE:
            found.update([name for name, kind in _OTHERS.items() if isinstance(word, kind)][:1])
        totals.update(found)
    return bytes(max(-LARGEST, min(totals[name], LARGEST)) & 0xFF for name in MEANINGS)


def _words_of(root: Word) -> list[Word]:
    """A token counts with its size, and without its own abilities."""
    found = [root]
    for word in found:
        if not isinstance(word, Card):
            inner = words_in(word)
            skipped = getattr(word, _UNCOUNTED.get(type(word).__name__, ""), None)
            if isinstance(skipped, Word):
                inner.remove(skipped)
            found += inner
    return found


@functools.cache
def _meanings_by_sign() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning, signs in (COUNTED | SUMMED).items():
        for sign in signs.split():
            meanings.setdefault(sign, []).append(meaning)
    return meanings

"""The columns of an observation. Any change to them, or to what they hold, is a new version.

Names that the engine also has are spelled out again, so that its growth moves nothing here.
"""

from typing import Final

from apnap.learn.meanings import MEANINGS

OBSERVATION_VERSION: Final = 1


def _names(text: str, prefix: str = "") -> tuple[str, ...]:
    return tuple([prefix + name for name in text.split()])


# In the order of the engine's bits and codes.
STEPS: Final = _names(
    "untap upkeep draw main1 begin_combat declare_attackers declare_blockers first_strike_damage "
    "combat_damage end_combat main2 end cleanup opening",
    "step_",
)
ZONES: Final = _names("library hand battlefield graveyard exile command sideboard stack")
TYPES: Final = _names(
    "basic legendary snow world kindred enchantment artifact land creature planeswalker battle "
    "instant sorcery"
)
COLORS: Final = _names("white blue black red green")
KEYWORDS: Final = _names(
    "flying reach first_strike double_strike deathtouch lifelink trample vigilance haste defender "
    "menace flash hexproof shroud indestructible fear intimidate shadow horsemanship skulk infect "
    "wither changeling split_second"
)
ACTIONS: Final = _names("pass play cast activate activate_mana turn_over")
_MANA: Final = "w u b r g c"

CHOICE_KINDS: Final = _names(
    "priority attack block target mulligan play_or_draw mode x may pay extra_cost which_cost "
    "assign_damage divide trigger_order replacement discard sacrifice search bottom graveyard "
    "order exile return tap untap reveal cast choose add_mana pay_with keep_legend attach copy "
    "name type color command_zone other"
)
COST: Final = (*_names("mana_value cost_generic"), *_names(_MANA + " flexible x tap", "cost_"))

GAME: Final = (
    *_names("turn your_turn commander day night stack_size over"),
    *_names("your_choice for_another option_count page objects_omitted"),
    *STEPS,
    *["choice_" + kind for kind in CHOICE_KINDS],
)
PLAYERS: Final = (
    *_names("life poison energy other_counters has_lost active started mulligans"),
    *ZONES[:-1],
    *_names(_MANA + " restricted", "pool_"),
    *_names("lands_played cards_drawn spells_cast life_gained life_lost attackers_declared"),
    *_names("lands untapped_lands creatures untapped_creatures power toughness attacking_power"),
    *_names("monarch initiative speed times_tempted commander_damage"),
)
# What an object's characteristics settle.
TRAITS: Final = (
    *_names("power toughness printed_loyalty has_other_face"),
    *TYPES,
    *COLORS,
    *KEYWORDS,
    *_names(_MANA, "makes_"),
    *COST,
    *MEANINGS,
)
OBJECTS: Final = (
    *_names("present player ability effect underneath yours owned controller"),
    *["in_" + zone for zone in ZONES],
    *_names("phased_out position tapped summoning_sick token copy attacking blocking blocked"),
    *_names("attacked_this_turn skips_untap entered_this_turn commander face_down designated"),
    *_names("damage blockers plus_counters minus_counters loyalty other_counters"),
    *_names("x target_count targeted"),
    *TRAITS,
)
OBJECT_LINKS: Final = _names("attached_to fighting source target_1 target_2 target_3")
OPTIONS: Final = (
    *_names("present next_page position first"),
    *ACTIONS,
    *_names("object player yours unseen yes no decline item number other_way other_face"),
    *_names("matches_yours matches_others"),
    *_names(_MANA, "mana_"),
    *COST,
    *MEANINGS,
)
OPTION_LINKS: Final = _names("object subject source")

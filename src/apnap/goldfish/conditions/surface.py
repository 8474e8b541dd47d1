"""All that a condition may ask of the state and of a card.

It is written out, so that nothing added to those classes comes within reach by accident.
"""

from inspect import Parameter, Signature


def _takes(required: str = "", optional: str = "") -> Signature:
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter(name, kind) for name in required.split()]
    return Signature(
        parameters + [Parameter(name, kind, default=None) for name in optional.split()]
    )


_NO_ARGUMENTS = """
    commander_in_play lands_in_play creatures_in_play permanents_in_play cards_in_hand
    cards_in_graveyard total_power total_toughness max_power max_toughness hand_names
    battlefield_names graveyard_names commander_name turns_played
"""
STATE_METHODS = dict.fromkeys(_NO_ARGUMENTS.split(), _takes()) | {
    "has_permanent_named": _takes("name"),
    "count_on_battlefield": _takes("pred"),
    "creatures_with_power_at_least": _takes("n"),
    "played_on": _takes("", "name turn min_turn max_turn"),
    "cast_on": _takes("", "name turn min_turn max_turn"),
    "entered_battlefield": _takes("", "name turn min_turn max_turn token via_kind"),
    "spell_resolved": _takes("", "name turn"),
    "permanents_put_by": _takes("", "source via_kind land creature token turn"),
    "cards_put_by": _takes("", "source via_kind turn"),
    "cards_drawn_by": _takes("", "source turn"),
    "ability_activated": _takes("", "source turn"),
    "ability_succeeded": _takes("", "source turn"),
    "trigger_resolved": _takes("", "source turn"),
    "count_events": _takes("", "kind name via via_kind turn pred"),
    "events_matching": _takes("", "kind name via via_kind turn pred"),
    "graveyard_added_on": _takes("turn"),
    "permanents_entered_on": _takes("turn"),
    "creatures_entered_on": _takes("turn"),
    "lands_entered_on": _takes("turn"),
    "each_turn": _takes("pred"),
    "some_turn": _takes("pred"),
}
STATE_ATTRIBUTES = frozenset(
    (
        *("spells_cast_this_turn", "creature_spells_cast_this_turn", "lands_played_this_turn"),
        *("noncreature_spells_cast_this_turn", "cards_drawn_this_turn", "cards_drawn"),
        *("storm_count", "life", "turn", "opponent_life", "available_mana"),
    )
)
STATE_NAMES = STATE_ATTRIBUTES | set(STATE_METHODS)
CARD_ATTRIBUTES = frozenset(
    (
        *("name", "cmc", "type_line", "is_land", "is_creature", "colors"),
        *("power", "toughness", "is_token"),
    )
)
# The values that an argument of this name can have.
CHOICES = {
    "kind": (
        *("cast", "play_land", "enter_battlefield", "leave_battlefield", "draw", "activated"),
        *("trigger_resolved", "spell_resolved"),
    ),
    "via_kind": ("spell", "land_drop", "triggered", "activated"),
}

"""How the commonest words are put in English, by their names in card JSON.

`{field}` is that field in English. `[...]` is left out while its fields have their defaults, and
`[...|other]` then gives `other`. `{field:}` says nothing, and only marks the field as told.
"""

PHRASES = {
    # Amounts and measures
    "x": "X",
    "arithmetic": "({left} {operator} {right})",
    "count": "the number of {of}",
    "depending": "{otherwise} ({then} if {condition})",
    "event_amount": "that many",
    "measured": "the [{take} ]{measure} of {of}",
    "counters": "[{kind} ]counters",
    "cards_in": "{zone} size",
    "noted_number": "the {name}{on_source:}",
    # Conditions
    "compare": "{left} {relation} {right}",
    "exists": "there is {of}",
    "during": "it is the {steps} step",
    "untrue": "it is not so that {condition}",
    "your_turn": "it is your turn",
    # Selectors
    "source": "this",
    "opponents": "each opponent",
    "active_player": "the active player",
    "defending_player": "the defending player[ of {of}]",
    "controller_of": "the controller of {of}",
    "owner_of": "the owner of {of}",
    "host_of": "[the host of {of}|its host]",
    "as_they_are": "{of}",
    "every": "each [{filter}|object][ in {zones}]",
    "from_event": "that {role}",
    "noted": "it{name:}{on_source:}",
    "those": "{of} ({filter})",
    "top_of_library": "the top {count} card(s) of [the library of {of}|your library]",
    "pick": "[{up_to} ]{count} [{filter} ]out of {among}[ {at_random}][, chosen by {chooser}]"
    "{their_own:}{openly:}{purpose:}",
    # Filters
    "among": "{of}",
    "has": "with {measure} {relation} {amount}",
    "has_keyword": "with {keyword}",
    "has_status": "{statuses}",
    "in_zone": "in {zones}",
    "is_color": "{colors}",
    "is_player": "player",
    "is_subtype": "{subtype}",
    "is_type": "{types}",
    "named": "named {name}",
    "owned_by": "owned by {players}",
    "provided": "if {condition}",
    # Effects
    "add_mana": "add {mana}[ for {player}]",
    "apply": "{to} {changes} {duration}{zones:}",
    "attach": "attach {what} to {to}",
    "counter": "counter {what}[, into {to}]",
    "create_tokens": "create {count} {tokens}[ for {player}][ {arrival}]",
    "damage_at_once": "{effect}",
    "deal_damage": "[{source} deals|deal] {amount} damage to {to}",
    "destroy": "destroy {what}[ ({can_regenerate})]",
    "discard": "discard {what}",
    "draw": "[{player} draws|draw] {count} card(s)",
    "establish": "{duration}: {ability}",
    "fight": "{first} fights {second}",
    "for_each": "for {of}: {effect}{name:}",
    "gain_life": "[{player} gains|gain] {amount} life",
    "if": "if {condition}, {then}[; otherwise {otherwise}]",
    "lose_life": "[{player} loses|lose] {amount} life{total_as:}",
    "may": "{player} may {effect}[; otherwise {otherwise}]",
    "may_pay": "{player} may pay {cost}[; if paid, {then}][; if not paid, {otherwise}]",
    "mill": "[{player} mills|mill] {count} card(s)",
    "move": "move {what} to {to}[ ({bottom})][ {arrival}][ for {controller}]{origins:}",
    "naming": "take {what}; {effect}{name:}",
    "afterwards": "{effect}; {then}{name:}",
    "shuffle": "[{player} shuffles|shuffle]",
    "take_extra_turns": "[{player} takes|take] {count} extra turn(s)",
    "noting": "{effect}{name:}{on_source:}",
    "nothing": "",
    "forget": "{name:}{on_source:}{what:}",
    "note": "{what:}{name:}{on_source:}",
    "put_counters": "put {count} {kind} counter(s) on {on}",
    "reveal": "reveal {what}",
    "sacrifice": "sacrifice {what}{by:}",
    "scry": "[{player}: ]scry {count}",
    "search": "[{player}: ]search the library for [{up_to} ]{count} [{filter} ]card(s); {then}"
    "{reveal:}{shuffle:}",
    "surveil": "[{player}: ]surveil {count}",
    "tap": "tap {what}",
    "untap": "untap {what}",
    # Changes
    "set_size": "is {power}/{toughness}{defining:}",
    "change_types": "becomes[ {subtypes}][ {types}][, not {loses}]{loses_subtypes_of:}",
    "set_controller": "is controlled by {player}",
    "lose": "loses {keywords}",
    # Costs and mana
    "pay_life": "pay {amount} life",
    "pay_by_adding_counters": "add {count} {kind} counter(s)",
    "pay_counters": "remove {count} {kind} counter(s)",
    "pay_by_doing": "{effect}",
    "pay_with": "{action} [{count} {filter}|this][ in {zone}]",
    # Events
    "damage_event": "[{source}|a source] deals [{combat} ][{noncombat} ]damage[ to {to}]",
    "either": "{first}, or {second}",
    "on": "{events}[ {label}][ of {card}][ with {other}][ by {player}]",
    "step_begins": "the {steps} step[ of {player}] begins",
    "while": "{event} while {condition}",
    # Abilities and their parts
    "activated": "{cost}: {effect}{modal}[ ({sorcery_speed})]{loyalty:}{name:}",
    "mana_ability": "{cost}: add {adds}[; {effect}]",
    "triggered": "when {when}[, if {condition}]: {effect}{modal}{immediate:}",
    "spell": "{effect}{modal}",
    "continuous": "{affected} {changes}[ while {condition}]{defining:}{zones:}",
    "replacement": "[as{own:}|if] {when}: {instead}{zones:}",
    "rule": "{subject}: {rule}[ {other}][ {amount}][ while {condition}]",
    "cast_option": "{name}[ {cost}]{zones:}{exile_after:}",
    "extra_cost": "[{name}|additional cost]: {cost}{zones:}",
    "shorthand": "{name}{means:}",
    "get_emblem": "[{player} gets|get] {emblem}",
    "flashback": "flashback {cost}",
    "protection": "protection from {against}",
    "landwalk": "{land}walk",
    "modify": "{effect}{any_order:}",
    "enter_with_counters": "enter with {count} {kind} counter(s)",
    "enchant": "enchant {target}",
    "mode": "{effect}",
    "target": "[{filter}|object]{zones:}",
}

# What an event does to its card.
HAPPENINGS = {
    "attack": "attacks",
    "block": "blocks",
    "cast": "is cast",
    "discard": "is discarded",
    "sacrifice": "is sacrificed",
    "tap": "becomes tapped",
    "untap": "becomes untapped",
}

EVERY_PERMANENT_TYPE = "enchantment or artifact or land or creature or planeswalker or battle"

# Shorter ways to put what the phrases add up to, applied in turn.
IDIOMS = (
    (EVERY_PERMANENT_TYPE, "permanent"),
    ("target creature or planeswalker or battle or player", "any target"),
    (r"^add (\w+) loyalty counters?:", r"+\1:"),
    (r"^remove (\w+) loyalty counters?:", r"-\1:"),
    (r"(each )?(creature )?its host", "its host"),
    (r"creature this\b", "this"),
    (r"(the number of|there is) each", r"\1"),
    (r"\b(target \w+) \(player\)", r"\1"),
    (r"each (it|you) (controls?)", r"each card \1 \2"),
    (r"\bthe (\w+) step of you\b", r"your \1 step"),
    (r"\bthe life of you\b", "your life"),
    (r"(becomes [\w' ,-]*?artifact) or creature", r"\1 creature"),
    ("not you control", "you don't control"),
    ("not can regenerate", "no regeneration"),
    (r"\bcant\b", "can't"),
    (r"\bthat other\b", "that one"),
    (r"\b(\d+) anything\b", r"\1 cards"),
)

# Words that only list others, with what goes between them.
JOINED = {
    "sequence": "; ",
    "together": " and ",
    "all_true": " and ",
    "any_true": " or ",
    "any_of": " or ",
}

# The same for the items of a list, by its field. Others get commas.
SEPARATORS = {
    "types": " or ",
    "colors": " or ",
    "statuses": " or ",
    "zones": " or ",
    "events": " or ",
    "steps": " or ",
    "changes": " and ",
    "tokens": " and ",
}

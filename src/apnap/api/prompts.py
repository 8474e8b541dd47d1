"""The words for each kind of choice. A kind that is not listed is put in general terms."""

from typing import NamedTuple


class Wording(NamedTuple):
    """`option` is the label of an option that takes something, and `decline` of one that does not.

    A prompt may name the `{source}` that asks and the `{subject}` that it asks about. Where it does
    not, they are added to it.
    """

    prompt: str
    option: str = "{}"
    decline: str = "Choose none"


_WORDINGS = {
    "play_or_draw": Wording("Choose who takes the first turn"),
    "mulligan": Wording("Keep this hand?"),
    "priority": Wording("You have priority"),
    "attack": Wording("Attack with {subject}?", "Attack {}", "Do not attack"),
    "block": Wording("Block with {subject}?", "Block {}", "Do not block"),
    "assign_damage": Wording("Assign the combat damage of {source} to {subject}", "{} damage"),
    "assign_to": Wording("Choose a creature to take the combat damage of {source}", decline="None"),
    "untap": Wording("Untap {subject}?"),
    "target": Wording("Choose a target for {source}", decline="No more targets"),
    "new_target": Wording("Choose a new target for {source}", decline="Keep the target"),
    "divide": Wording("Choose the share of {subject}"),
    "mode": Wording("Choose a mode for {source}", decline="No more modes"),
    "x": Wording("Choose X for {source}", "X = {}"),
    "at_least": Wording("Narrow down the number", "From {}"),
    "extra_cost": Wording("Pay the additional cost of {source}?"),
    "which_cost": Wording("Choose the additional cost of {source}", "Pay: {}"),
    "permission": Wording("Choose the permission to use"),
    "way_to_cast": Wording("Choose how to cast it"),
    "splice": Wording("Choose a card to splice onto {source}", "Splice {}", "Splice no more"),
    "convoke": Wording("Choose a creature to convoke {source}", "Tap {}", "Pay the rest in mana"),
    "improvise": Wording("Choose an artifact to pay {1}", "Tap {}", "Pay the rest in mana"),
    "waterbend": Wording("Choose a permanent to pay {1}", "Tap {}", "Pay the rest in mana"),
    "delve": Wording("Choose a card to pay {1}", "Exile {}", "Pay the rest in mana"),
    "harmonize": Wording("Choose a creature to reduce the cost by its power", "Tap {}", "Tap none"),
    "emerge": Wording("Choose a permanent to reduce the cost by its mana value", "Sacrifice {}"),
    "offering": Wording("Choose a permanent to reduce the cost by its mana cost", "Sacrifice {}"),
    "discount": Wording("Choose what to give up to reduce the cost", decline="No more"),
    "behold": Wording("Choose what to behold", "Behold {}"),
    "blight": Wording("Choose a creature to blight", "Blight {}"),
    "remove_counter": Wording("Choose what to remove a counter from"),
    "counter_kind": Wording("Choose a kind of counter"),
    "free": Wording("Pay {0} in place of the cost of {source}?"),
    "assist": Wording("Choose a player to assist with {source}", decline="Pay alone"),
    "assist_mana": Wording("Choose how much of the cost of {source} to pay", "{} mana"),
    "special_mana": Wording("Choose how much of the mana from {subject} to spend"),
    "pay": Wording("Pay?"),
    "way_to_pay": Wording("Choose how to pay", "Pay {}"),
    "pay_with": Wording("Choose a source of mana"),
    "spend_mana": Wording("Choose the mana to spend", "Spend {}"),
    "add_mana": Wording("Choose the mana to add", "Add {}"),
    "may": Wording("Use the optional effect of {source}?"),
    "trigger_order": Wording(
        "Choose the next trigger to put on the stack; the last resolves first"
    ),
    "replacement": Wording("Choose the replacement effect to apply first"),
    "keep_legend": Wording("Choose the legendary permanent to keep", "Keep {}"),
    "attach": Wording("Choose what to attach {source} to"),
    "player": Wording("Choose a player"),
    "choose": Wording("Make a choice"),
    "discard": Wording("Choose a card to discard", "Discard {}", "Discard no more"),
    "sacrifice": Wording("Choose a permanent to sacrifice", "Sacrifice {}", "Sacrifice no more"),
    "search": Wording("Search the library", "Find {}", "Find no more"),
    "search_library": Wording("Search the library too?"),
    "bottom": Wording(
        "Choose a card for the bottom of the library", "Put {} on the bottom", "Done"
    ),
    "graveyard": Wording("Choose a card for the graveyard", "Put {} into the graveyard", "Done"),
    "order": Wording("Put the cards in order, from the top down", "{} next"),
    "exile": Wording("Choose what to exile", "Exile {}", "Exile no more"),
    "return": Wording("Choose what to return", "Return {}", "Return no more"),
    "tap": Wording("Choose a permanent to tap", "Tap {}", "Tap no more"),
    "reveal": Wording("Choose a card to reveal", "Reveal {}", "Reveal no more"),
    "cast": Wording("Choose a card to play", "Play {}", "Play no more"),
    "attacked": Wording("Choose what it attacks", "Attack {}"),
    "proliferate": Wording("Choose what gets more counters", decline="Done"),
    "counter": Wording("Choose a kind of counter"),
    "add_or_remove": Wording("Choose how the counters on {subject} change"),
    "friend": Wording("Choose your friends: the rest are foes", decline="Done"),
    "counters": Wording("Choose the number of counters"),
    "number": Wording("Choose a number"),
    "conjure": Wording("Choose a card to conjure"),
    "band": Wording("Choose a creature to attack in a band with {source}", decline="No more"),
    "mutate": Wording("Choose where {source} goes"),
    "word": Wording("Choose one"),
    "endure": Wording("Put the counters on {subject}, rather than create a Spirit?"),
    "next": Wording("Choose which comes next"),
    "pile": Wording("Choose a pile"),
    "separate": Wording("Choose the cards of the first pile", decline="Done"),
    "prevent_this": Wording("Prevent the damage from {subject}, and no other?"),
    "prevent": Wording("Choose how much of the damage from {subject} to prevent"),
    "protector": Wording("Choose who protects the battle"),
    "manifest": Wording("Choose a card to manifest"),
    "granter": Wording("Choose the permanent that grants the ability"),
    "companion": Wording("Reveal a companion?", "Reveal {}", "No companion"),
    "opening_hand": Wording("Use a card in your opening hand?", "Use {}", "Begin the game"),
    "command_zone": Wording("Put {subject} into the command zone?"),
    "wish": Wording("Choose a card from outside the game", "Take {}", "Take none"),
    "name": Wording("Name a card, or choose how its name goes on"),
    "untap_limited": Wording("Not all can untap: choose one that does", "Untap {}"),
    "ignore_blockers": Wording("Have {subject} assign its damage as though it were not blocked?"),
    "enlist": Wording("Choose a creature to enlist", "Enlist {}", "Enlist none"),
    "myriad": Wording("Choose an opponent for a copy to attack", decline="No more"),
    "pair": Wording("Choose a creature to pair {source} with", decline="Do not pair"),
    "phase_out": Wording("Choose a permanent to phase out", decline="Done"),
    "ring_bearer": Wording("Choose your Ring-bearer"),
    "dungeon": Wording("Choose a dungeon to enter"),
    "room": Wording("Choose the next room"),
    "vote": Wording("Vote"),
    "bid": Wording("Choose your bid"),
    "top_bid": Wording("Top the high bid?"),
    "pay_for": Wording("Choose what to pay for", "Pay for {}", "Pay for no more"),
    "give_up": Wording("Choose what to discard or sacrifice", "Give up {}", "Give up nothing"),
    "adjust_roll": Wording("Keep the result, or pay to change it"),
    "life_total": Wording("Choose the life total of {subject}"),
    "keep_flip": Wording("Choose the flip that counts"),
    "keep_roll": Wording("Choose one of the results"),
    "color": Wording("Choose a colour"),
    "type": Wording("Choose a type"),
}


def wording_of(kind: str) -> Wording:
    return _WORDINGS.get(kind) or Wording(f"Choose: {kind.replace('_', ' ')}")

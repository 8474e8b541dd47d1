"""An event as a sentence. Passes are never told: who was asked would show who could have acted."""

from apnap.api.sight import Sight, listed, player_name
from apnap.engine.rules.merging import COMPONENT_MOVE
from apnap.engine.state import event as kinds
from apnap.engine.state.event import Event
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    GRAVEYARD,
    NOBODY,
    PAST,
    STACK,
    UNTAP,
    ZONE_NAMES,
)

_SENTENCES = {
    kinds.DRAW_CARD: "{player} draws {card}",
    kinds.DISCARD: "{player} discards {card}",
    kinds.MILL: "{player} mills {card}",
    kinds.SACRIFICE: "{player} sacrifices {card}",
    kinds.DESTROY: "{card} is destroyed",
    kinds.DAMAGE: "{card} deals {amount} damage to {other}",
    kinds.GAIN_LIFE: "{player} gains {amount} life ({life})",
    kinds.LOSE_LIFE: "{player} loses {amount} life ({life})",
    kinds.TAP: "{card} becomes tapped",
    kinds.UNTAP_PERMANENT: "{card} becomes untapped",
    kinds.ADD_COUNTERS: "{card} gets {amount} {label} counter{s}",
    kinds.REMOVE_COUNTERS: "{card} loses {amount} {label} counter{s}",
    kinds.CAST: "{player} casts {card}",
    kinds.ACTIVATE: "{player} activates {card}",
    kinds.TRIGGER: "{card} triggers",
    kinds.RESOLVE: "{other} resolves",
    kinds.COUNTER: "{card} is countered",
    kinds.PLAY_LAND: "{player} plays {card}",
    kinds.ATTACK: "{card} attacks {other}",
    kinds.BLOCK: "{card} blocks {other}",
    kinds.ATTACH: "{card} is attached to {other}",
    kinds.CHANGE_CONTROL: "{player} gains control of {card}",
    kinds.SHUFFLE: "{player}'s library is shuffled",
    kinds.REVEAL: "{player} reveals {card}",
    kinds.LOSE_GAME: "{player} loses the game ({label})",
}
_ACTIONS = {
    "keep": "{player} keeps {amount} card{s}",
    "mulligan": "{player} takes a mulligan",
    "search": "{player} searches {other}'s library",
    "fizzle": "the spell or ability of {card} does not resolve",
    "excess damage": "{card} is dealt {amount} excess damage",
    "excess combat damage": "{card} is dealt {amount} excess damage",
    "copy": "{player} makes a copy, {card}",
    "cycle": "{player} cycles {card}",
    "scry": "{player} scries {amount}",
    "surveil": "{player} surveils {amount}",
    "speed": "{player}'s speed becomes {amount}",
    "monarch": "{player} becomes the monarch",
    "initiative": "{player} takes the initiative",
    "city's blessing": "{player} gets the city's blessing",
    "enduring story": "{player} has an enduring story",
    "tempt": "the Ring tempts {player}",
    "room": "{player} ventures on in {card}",
    "complete": "{player} completes {card}",
    "companion": "{player} reveals {card} as their companion",
    "phase_out": "{card} phases out",
    "phase_in": "{card} phases in",
    "skip_turn": "{player} skips a turn",
    "crew": "{card} crews {other}",
    "saddle": "{card} saddles {other}",
    "enlist": "{card} enlists {other}",
    "exert": "{player} exerts {card}",
    "vote": "{player} votes for option {amount}",
    **dict.fromkeys(("scry_bottom", "finish_voting", "mentor"), ""),
    **dict.fromkeys(("add mana", "activate in graveyard"), ""),
    "restart": "{player} restarts the game",
    "vote_for": "{player} votes for {other}",
    "win_flip": "{player} wins a flip",
    "lose_flip": "{player} loses a flip",
    "roll": "{player} rolls {amount}",
    **dict.fromkeys(("heads", "tails"), "{player}'s coin comes up {label}"),
    **dict.fromkeys(("crewed", "saddled", "solved", "harnessed"), "{card} becomes {label}"),
}


def narrate(sight: Sight, event: Event) -> str:
    """Empty for an event that is not worth a line."""
    state = sight.state
    if event.kind == kinds.MOVE:
        return _move(sight, event)
    if event.kind == kinds.UNTAP_PERMANENT and state.step() == UNTAP:
        return ""
    is_action = event.kind == kinds.ACTION
    sentence = _action(event) if is_action else _SENTENCES.get(event.kind, "")
    return sentence and sentence.format(
        player=player_name(event.player),
        card=sight.name_ref(event.card),
        other=sight.name_ref(event.other),
        amount=event.amount,
        s="" if event.amount == 1 else "s",
        label=event.label.replace("_", " "),
        life="" if event.player == NOBODY else state.life(event.player),
    ) + _announced(sight, event)


def _action(event: Event) -> str:
    if event.label == "search" and event.other == event.player:
        return "{player} searches their library"
    if event.label.startswith("natural "):  # the roll itself follows
        return ""
    if event.label.startswith("names "):
        return "{player} {label}"
    subject = "{player}" if event.card == NOBODY else "{card}"
    return _ACTIONS.get(event.label, subject + ": {label}" + (" {amount}" if event.amount else ""))


def _announced(sight: Sight, event: Event) -> str:
    """The X and the targets of what has just been put on the stack."""
    if event.kind not in (kinds.CAST, kinds.ACTIVATE, kinds.TRIGGER):
        return ""
    item = sight.state.find(event.card if event.kind == kinds.CAST else event.other)
    play = None if item == NOBODY else sight.state.play(item)
    if play is None:
        return ""
    targets = listed([sight.name_ref(ref) for slot in play.targets for ref in slot])
    return (f" with X = {play.x}" if play.x else "") + (f", targeting {targets}" if targets else "")


def _move(sight: Sight, event: Event) -> str:
    card = sight.state.entity_of(event.card)
    name = sight.name(card)
    origin, destination = event.origin, event.destination
    owner = player_name(sight.state.owner(card))
    if destination == STACK:
        return ""
    if event.label == COMPONENT_MOVE:
        return f"{name} goes with it"
    if origin == PAST:
        return f"{player_name(event.player)} creates {name}"
    source = "" if origin in (BATTLEFIELD, STACK) else f" from {owner}'s {ZONE_NAMES[origin]}"
    if destination == BATTLEFIELD:
        return f"{name} enters the battlefield{source}"
    if destination == EXILE:
        return f"{name} is exiled{source}"
    if destination == GRAVEYARD and origin == BATTLEFIELD:
        return f"{name} goes to the graveyard"
    whose = "their" if source else f"{owner}'s"
    return f"{name} goes{source} to {whose} {ZONE_NAMES[destination]}"

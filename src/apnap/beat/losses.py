"""What in a card has no meaning when both players take every turn at once, on a map."""

from collections.abc import Iterator

from apnap.engine.mechanics.conditions import During, Untrue, YourTurn
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.selectors import ActivePlayer
from apnap.engine.mechanics.zone_changes import Arrival
from apnap.engine.state import event as events
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.statics import QUESTION_NAMES, Replacement, RuleChange
from apnap.engine.state.words import NEEDS_CARD_NAMES, NEEDS_SIDEBOARDS, Word
from apnap.formats.card_json.vocabulary import name_of

_TURNS = "extra or skipped turns and steps"
_WHOSE_TURN = "whose turn it is"
_FROM_AFAR = "joining combat from afar"
_DUTIES = "duties to attack or block"
_TIES = "limits and tolls on a whole attack or block"
_NO_TIME = "a choice for which the beat has no time"


def _each(reason: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), reason)


_OF_WORDS = (
    _each(_TURNS, "take_extra_turns skip_turns add_combat_phase add_steps still_to_come end_turn")
    | _each(_WHOSE_TURN, "attacked_last_turn combat_damage_since_last_turn")
    | _each(_TURNS, "add_upkeeps end_combat is_extra_turn restart_game")
    | _each(_WHOSE_TURN, "fought_since_upkeep was_busy_last_turn so_far listed_so_far")
    | _each(_WHOSE_TURN, "hand_as_turn_began untapped_as_turn_began")
    | _each(_FROM_AFAR, "become_attacking become_blocking arrive_attacking")
    | _each(_FROM_AFAR, "block_the_unblocked unblock")
    | _each("bands", "form_band bands_with_other is_banded_with")
    | _each("merging two units", "mutate")
    | _each("day and night", "it_is it_becomes daybound nightbound")
    | _each("battles", "siege")
    | _each("the time before the game", "starting_player companion")
)
_OF_RULES = (
    _each(_DUTIES, "goaded must_join_attack must_send_attacker")
    | _each(_DUTIES, "must_block must_block_each must_be_blocked blocks_chosen_by_you")
    | _each(_TIES, "max_attackers attacks_only_with attacks_only_alone attack_cost")
    | _each(_TIES, "max_blocking blocks_only_with block_cost")
    | _each("other ways to assign combat damage", "assigns_own_way")
    | _each("blocking several attackers", "extra_blocks")
    | _each(_NO_TIME, "may_ignore_blockers may_stay_tapped untap_limit")
    | _each(_WHOSE_TURN, "untaps_in_other_turns")
    | _each("a maximum hand size", "hand_limit hand_limit_change")
    | _each("controlling a player", "controls_player")
    | _each("the time before the game", "before_the_game")
)
_STEPS_WITH_PLAYS = {"main1", "declare_attackers", "declare_blockers"}
_UNHURRIED_EVENTS = ~(1 << events.DAMAGE | 1 << events.DRAW_CARD | 1 << events.UNTAP_PERMANENT)


def reasons_to_lose(ability: Word) -> list[str]:
    """Empty if the ability works here, with all the tokens and abilities that it makes."""
    return list(dict.fromkeys(_reasons(ability, None)))


def _reasons(word: Word, trigger: Triggered | None) -> Iterator[str]:
    trigger = word if isinstance(word, Triggered) else None if isinstance(word, Card) else trigger
    if reason := _OF_WORDS.get(name_of(type(word))) or _reason_of(word, trigger):
        yield reason
    for part in words_in(word):
        yield from _reasons(part, trigger)


def _reason_of(word: Word, trigger: Triggered | None) -> str | None:
    if word.needs() & (NEEDS_CARD_NAMES | NEEDS_SIDEBOARDS):
        return "naming a card" if word.needs() & NEEDS_CARD_NAMES else "cards outside the game"
    if isinstance(word, RuleChange):
        return _OF_RULES.get(QUESTION_NAMES[word.question])
    if isinstance(word, Arrival) and word.attacking:
        return _FROM_AFAR
    if isinstance(word, Replacement):
        return _reason_of_replacement(word)
    if isinstance(word, ActivePlayer) and not (trigger and isinstance(trigger.when, StepBegins)):
        return _WHOSE_TURN
    if isinstance(word, Untrue) and any(isinstance(each, YourTurn) for each in words_within(word)):
        return _WHOSE_TURN
    if isinstance(word, During) and trigger is None and _STEPS_WITH_PLAYS.isdisjoint(word.steps):
        return "a step in which nothing can be played"
    return None


def _reason_of_replacement(replacement: Replacement) -> str | None:
    is_of_turn = getattr(replacement.when, "label", "") == "turn"
    if is_of_turn or replacement.kinds >> events.STEP & 1:
        return _TURNS
    return _NO_TIME if replacement.optional and replacement.kinds & ~_UNHURRIED_EVENTS else None

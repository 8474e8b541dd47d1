"""Playing lands, casting spells and activating abilities, with every choice made beforehand."""

from typing import Final, final

from apnap.beat.world.deeds import Deed, Question, Trial
from apnap.engine.rules.acting import act
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.listing import Lister
from apnap.engine.rules.twins import look_alike
from apnap.engine.state.choice import ENTITIES, Choice, action, card_of, index_in, verb_of
from apnap.engine.state.flags import PAYS_MANUALLY
from apnap.engine.state.key import position_key
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY, NOBODY

PAYMENT_KINDS: Final = frozenset({"pay_with", "add_mana", "spend_mana", "way_to_pay"})
_MOST_WAYS_TRIED: Final = 100


def list_plays(state: State, seat: int) -> list[int]:
    """The engine's actions, but for passing. It offers like cards once: here each has its own."""
    state.set_active_player(seat)
    state.forget_facts()
    lister = Lister(state, seat, has_sorcery_timing(state, seat))
    lister.look_everywhere()
    own = state.cards(seat, HAND) + state.cards(seat, BATTLEFIELD)
    plays = lister.actions[1:]
    for listed in lister.actions[1:]:
        for card in own:
            if state.may_look_alike(card, card_of(listed)):
                twin = action(verb_of(listed), card, index_in(listed))
                if twin not in plays and look_alike(state, card, card_of(listed)):
                    plays.append(twin)
    return plays


@final
class Play(Deed):
    def __init__(self, state: State, seat: int, chosen: int, is_paid_for_them: bool) -> None:
        self.seat = seat
        self.chosen = chosen
        self._is_paid_for_them = is_paid_for_them
        self._secrets = _secrets_of(state)

    def do(self, state: State) -> bool:
        state.set_active_player(self.seat)
        state.set_player_flag(self.seat, PAYS_MANUALLY, not self._is_paid_for_them)
        is_done = act(state, self.seat, self.chosen)
        state.set_player_flag(self.seat, PAYS_MANUALLY, False)
        return is_done

    def may_ask(self, state: State, choice: Choice) -> bool:
        """A play can be tried out and dropped, so its questions must tell of nothing hidden."""
        if choice.player != self.seat or _secrets_of(state) != self._secrets:
            return False
        for value in choice.values if choice.shape == ENTITIES else []:
            if value != NOBODY and state.zone(value) == LIBRARY:
                return False
            if value != NOBODY and state.zone(value) == HAND and state.owner(value) != self.seat:
                return False
        return True


def _secrets_of(state: State) -> list[int]:
    return [state.random_draws(), state.top(0, LIBRARY), state.top(1, LIBRARY)]


def try_play(state: State, play: Play, answers: list[int]) -> Trial:
    """Where every way to pay comes to the same, one is added to `answers` and none is asked for."""
    while True:
        trial = Trial(state, play, answers, False).run()
        question = trial.question
        if question is None or trial.answers_used < len(answers) or not _is_payment(question):
            return trial
        trial.undo()
        if _has_several_ends(state, play, answers):
            return Trial(state, play, answers, False).run()
        answers.append(question.options[0])


def _is_payment(question: Question) -> bool:
    return question.choice.kind in PAYMENT_KINDS


def _has_several_ends(state: State, play: Play, answers: list[int]) -> bool:
    ends: set[int] = set()
    tried: list[list[int]] = []
    waiting = [answers]
    while waiting and len(ends) < 2 and len(tried) < _MOST_WAYS_TRIED:
        given = waiting.pop()
        if sorted(given) in tried:
            continue
        tried.append(sorted(given))
        trial = Trial(state, play, given, False).run()
        question = trial.question
        if question is not None and _is_payment(question):
            waiting += [[*given, option] for option in question.options]
        else:
            ends.add(position_key(state))
        trial.undo()
    return len(ends) > 1 or len(waiting) > 0

"""Carrying out written moves, with no search: each choice is answered as the script says."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from apnap.engine.rules.arranging import place
from apnap.engine.rules.mana_pool import change_pool
from apnap.engine.state import choice as shapes
from apnap.engine.state import terms
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Choice, card_of
from apnap.engine.state.mana_cost import mana_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLORLESS, HAND, NOBODY, STACK
from apnap.proof.driving import combat
from apnap.proof.driving.aiming import Aim
from apnap.proof.driving.log import Log, pending
from apnap.proof.driving.moves import Match, Move, matches
from apnap.proof.driving.replies import meaning_of, steps_towards
from apnap.proof.driving.session import Session
from apnap.proof.driving.thrift import by_thrift, is_payment

MOST_CHOICES = 20_000
DECLARING_STEPS = {"attack": terms.DECLARE_ATTACKERS, "block": terms.DECLARE_BLOCKERS}


class Refused(Exception):
    """The game does not go as the script says. The message is what it does instead."""


class Actor:
    """`replies` wait for the next choices. With `pays`, it settles payments that they do not.

    `later` is the moves for which a payment should spare mana.
    """

    def __init__(self, session: Session, pays: bool, log: Log | None = None) -> None:
        self.session = session
        self.pays = pays
        self.replies: tuple[str, ...] = ()
        self.later: Sequence[Move] = ()
        self.aim: Aim | None = None
        self._log = log
        self._choices = 0
        session.state.observer = log

    @property
    def state(self) -> State:
        return self.session.state

    def clone(self) -> Actor:
        twin = Actor(self.session.clone(), self.pays)
        twin.replies, twin.aim = self.replies, self.aim
        return twin

    def waits_for(self, *kinds: str) -> Choice | None:
        choice = self.state.choice
        return choice if choice is not None and choice.kind in kinds else None

    def answer(self, value: int, meant: int = NOBODY) -> None:
        self._choices += 1
        if self._choices > MOST_CHOICES:
            raise Refused(f"the game goes on for over {MOST_CHOICES:,} choices")
        if meant not in (NOBODY, value):
            self.session.trade(meant, value)
        if self._log is not None and not self.waits_for("priority"):
            self._log.note_answer(self.state, value)
        self.session.answer(value)

    def reply(self, text: str) -> bool:
        """Answer the pending choice. Says whether that was an option."""
        while (choice := self.state.choice) is not None:
            steps = steps_towards(choice, text)
            if not steps:
                meaning = meaning_of(self.state, self.session.labels, choice, text)
                if meaning is not None:
                    self.answer(*meaning)
                return meaning is not None
            self.answer(steps[0])
        return False

    # Priority

    def priority(self) -> Choice:
        choice = self.waits_for("priority")
        if choice is None:
            raise Refused(pending(self.state))
        return choice

    def give_priority(self, player: int) -> Choice:
        """The others pass, unless that would resolve something or end the step."""
        while (choice := self.priority()).player != player:
            if self.state.passes() + 1 >= self.state.players_left():
                raise Refused(f"p{player} has passed, and p{choice.player} has priority")
            self.answer(shapes.PASS)
        return choice

    def supply(self, player: int, card: Card, with_mana: bool) -> None:
        self.session.edit(partial(_supply, player, card, with_mana))

    def begin(self, move: Move, match: Match) -> None:
        session = self.session
        session.trade(match.meant, card_of(match.action))
        self.aim = Aim.of(session.state, session.labels, move, match.action)
        self.answer(match.action)

    def make(self, move: Move) -> None:
        found = matches(self.state, self.session.labels, move, self.priority().values)
        if not found:
            raise Refused(pending(self.state))
        self.begin(move, found[0])
        self.settle()

    def settle(self) -> None:
        """Answer the choices that the move under way, the replies or thrift can answer."""
        while (choice := self.state.choice) is not None and choice.kind != "priority":
            if choice.kind in combat.COMBAT_KINDS or not self._answer_one(choice):
                return
        aim, self.aim = self.aim, None
        if aim is not None and choice is not None:
            if self.state.withdrawn():
                raise Refused("it could not be completed, and was reversed")
            if not aim.is_met(self.state):
                raise Refused(f"its targets are {aim.named(self.state)}")

    def _answer_one(self, choice: Choice) -> bool:
        state, aim = self.state, self.aim
        if aim is not None and (dictated := aim.dictated(state, choice)):
            value, meant = next(iter(dictated.items()))
            self.aim = aim.after(value, meant)
            self.answer(value, meant)
            return True
        if aim is not None and aim.is_lost(state, choice):
            raise Refused(pending(state))
        reply = self.replies[0] if self.replies else None
        is_routine = self.pays and is_payment(choice)
        if reply is not None and not (is_routine and _is_for_later(choice, reply)):
            if self.reply(reply):
                self.replies = self.replies[1:]
                return True
        if is_routine:
            self.answer(by_thrift(state, choice, self.later)[0])
            return True
        is_done_aiming = aim is not None and aim.targets and aim.is_asked_by(state, choice)
        if is_done_aiming and choice.kind == "target" and NOBODY in choice.values:
            self.answer(NOBODY)
            return True
        return False

    def run_until(self, is_there: Callable[[State], bool]) -> None:
        """Pass, and declare nothing, until it holds or there is a choice with no reply."""
        while True:
            self.settle()
            choice = self.waits_for("priority", *combat.COMBAT_KINDS)
            if choice is None or is_there(self.state):
                return
            self.answer(shapes.PASS if choice.kind == "priority" else combat.declining(choice))

    def resolve(self, is_one: bool) -> None:
        state = self.state
        self.priority()
        if not state.count(0, STACK):
            raise Refused("the stack is empty")
        if is_one:
            for _ in range(state.players_left() - state.passes()):
                self.answer(shapes.PASS)
            self.settle()
        else:
            self.run_until(lambda state: not state.count(0, STACK))

    # Combat

    def reach_declaration(self, kind: str, player: int) -> bool:
        """Pass to this turn's next declaration. Says whether there is one, or has just been."""
        step, turn = DECLARING_STEPS[kind], self.state.turn()
        if self.state.step() == step and not self.waits_for(kind):
            self.run_until(lambda state: state.step() != step)
        self.run_until(
            lambda state: (
                state.turn() != turn
                or (state.step() == step and not _is_for_another(state, kind, player))
            )
        )
        if not self.waits_for("priority", kind):
            raise Refused(pending(self.state))
        return self.state.turn() == turn

    def declare(self, kind: str, player: int, pairings: Sequence[combat.Pairing]) -> bool:
        """Answer for the player's creatures. Says whether exactly these pairings came about."""
        left, declared = list(pairings), []
        while (choice := self.waits_for(kind)) is not None and choice.player == player:
            found = combat.fits(self.state, self.session.labels, choice, left)
            if found:
                del left[found[0].place]
                declared.append(choice.subject)
                self.answer(found[0].value, found[0].meant)
            else:
                self.answer(combat.declining(choice))
            if not self.waits_for(kind):
                self.settle()
        state = self.state
        fighters = [
            each for each in combat.fighters(state, kind) if state.controller(each) == player
        ]
        for card in [each for each in fighters if each not in declared]:  # It was not asked.
            made = [each for each in left if combat.is_made(state, self.session.labels, each, card)]
            if not made:
                return False
            left.remove(made[0])
        return not left and set(declared) <= set(fighters)


def _is_for_another(state: State, kind: str, player: int) -> bool:
    return state.choice is not None and state.choice.kind == kind and state.choice.player != player


def _is_for_later(choice: Choice, reply: str) -> bool:
    """A routine payment takes a reply only if it names mana or life, and not any object."""
    return choice.shape == shapes.ACTIONS or ("{" not in reply and "life" not in reply)


def _supply(player: int, card: Card, with_mana: bool, state: State) -> None:
    place(state, card, player, HAND, player)
    if with_mana and card.traits.cost is not None:
        cost = card.traits.cost.mana_cost.plain_ways()[0]
        change_pool(state, player, cost.pips + mana_of(COLORLESS, cost.generic), 1)

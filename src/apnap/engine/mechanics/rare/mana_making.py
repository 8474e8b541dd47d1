"""Mana abilities that do other things first, or that an effect has activated (CR 605)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.activating import activate_mana, can_activate_mana
from apnap.engine.rules.asking import ask, ask_mana, question
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.twins import distinct
from apnap.engine.state.abilities import Mana, ManaOutput
from apnap.engine.state.card import words_within
from apnap.engine.state.choice import ACTIONS, ACTIVATE_MANA, action, card_of, index_in
from apnap.engine.state.context import MANA_FOR, Context
from apnap.engine.state.mana_cost import format_mana, mana_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COLORLESS, MANA_LETTERS, NOBODY
from apnap.engine.state.words import Effect, Selector

_MADE = "mana made"


@dataclass(eq=False)
class ManaByEffect(ManaOutput):
    """Follows an instruction, and adds whatever it says to `produce` (CR 605.1a, 605.3b)."""

    effect: Effect

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        """Only the types count here: it is asked what it could produce (CR 106.7)."""
        found = []
        for word in words_within(self.effect):
            if isinstance(word, Produce):
                mana = word.mana
                any_color = [mana_of(color, 1) for color in range(COLORLESS)]
                found += mana.units if isinstance(mana, Mana) else any_color
        return found

    def is_piecemeal(self) -> bool:
        return True

    def choose(self, state: State, ctx: Context) -> int:
        self.effect.resolve(state, ctx)
        made = ctx.notes.word(_MADE)
        return sum(mana_of(each, made.count(letter)) for each, letter in enumerate(MANA_LETTERS))


@dataclass(eq=False)
class Produce(Effect):
    """Within `mana_by_effect`: the ability makes this mana, for a player who chooses (CR 106.3)."""

    mana: ManaOutput
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            if options := self.mana.alternatives(state, ctx):
                mana = format_mana(ask_mana(state, ctx, player, "add_mana", options))
                ctx.notes = ctx.notes.with_word(_MADE, ctx.notes.word(_MADE) + mana)
                ctx.notes = ctx.notes.with_refs(MANA_FOR, (player,))


@dataclass(eq=False)
class ActivateForMana(Effect):
    """The controller of each of some permanents activates a mana ability of it (CR 605.3a)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        left = [state.ref(card) for card in self.what.present_in(state, ctx, BATTLEFIELD)]
        while options := _mana_actions(state, ctx, left):
            player = state.controller(card_of(options[0]))
            chosen = ask(state, question(ctx, player, "pay_with", ACTIONS, options))
            left.remove(state.ref(card_of(chosen)))
            activate_mana(state, player, card_of(chosen), index_in(chosen))


def _mana_actions(state: State, ctx: Context, refs: list[int]) -> list[int]:
    """The order is a choice only while one ability may pay for another."""
    cards = [state.find(ref) for ref in refs if state.find(ref) != NOBODY]
    has_prices = any(each.cost.mana for card in cards for each in state.kit(card).mana)
    options: list[int] = []
    for card in distinct(state, ctx, cards):
        player = state.controller(card)
        if has_prices or not options:
            options += [
                action(ACTIVATE_MANA, card, index)
                for index in range(len(state.kit(card).mana))
                if can_activate_mana(state, player, card, index, Purse(state, player))
            ]
    return options

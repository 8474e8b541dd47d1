"""Coins, dice and other things left to chance."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask, ask_entity, ask_word, question
from apnap.engine.rules.chance import flip, roll
from apnap.engine.rules.costs import offer_to_pay
from apnap.engine.rules.mana_abilities import can_pay_besides_mana
from apnap.engine.rules.questions import applies, total
from apnap.engine.rules.triggering import announce, emit_all
from apnap.engine.rules.uses import count_use, uses_this_turn
from apnap.engine.state.abilities import Ability, Cost, Keyword
from apnap.engine.state.choice import NUMBERS
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, named_action
from apnap.engine.state.state import State
from apnap.engine.state.statics import EXTRA_COINS, EXTRA_DICE, WINS_FLIPS
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, bounded, index_of
from apnap.engine.state.words import NOTHING, ONE, ZERO, Amount, Effect, Selector

FACES: Final = range(1, 7)
_HITS: Final = 4
_FLIPS: Final = 5
_MOST_TRIES: Final = 1_000


def _flip(state: State, ctx: Context, player: int, is_called: bool, is_rigged: bool) -> bool:
    """Whether it is won, or heads. Of several coins flipped in its place, the player keeps one."""
    coins = 2 ** min(total(state, EXTRA_COINS, player), 10)
    results = {is_rigged or flip(state, player) for _ in range(coins)}
    is_won = True in results
    if len(results) > 1:
        sides = ("Win", "Lose") if is_called else ("Heads", "Tails")
        is_won = ask_word(state, ctx, player, "keep_flip", sides) == sides[0]
    labels = ("lose_flip", "win_flip") if is_called else ("tails", "heads")
    announce(state, ACTION, NOBODY, NOBODY, player, 0, labels[is_won])
    if is_rigged and not is_called:
        announce(state, ACTION, NOBODY, NOBODY, player, 0, "win_flip")
    return is_won


@dataclass(eq=False)
class FlipCoin(Effect):
    """A player flips `count` coins, or `until_lost`, and each makes something happen (CR 705).

    The call changes no odds, so it is not asked for. If it is not `called`, `win` is for heads.
    With a `name`, the number of wins is noted as that, and of losses as `name` and ` lost`, and
    each of the two things happens once, if at all.
    """

    win: Effect = NOTHING
    lose: Effect = NOTHING
    called: bool = True
    count: Amount = ONE
    until_lost: bool = False
    player: Selector = YOU
    name: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            results: list[bool] = []
            is_rigged = applies(state, WINS_FLIPS, player)
            count = _MOST_TRIES if self.until_lost else self.count.value(state, ctx)
            for _ in range(min(count, _MOST_TRIES)):
                results.append(_flip(state, ctx, player, self.called, is_rigged))
                if self.until_lost and not results[-1]:
                    break
                is_rigged = applies(state, WINS_FLIPS, player) if self.until_lost else is_rigged
            if self.name:
                notes = ctx.notes.with_number(self.name, results.count(True))
                ctx.notes = notes.with_number(f"{self.name} lost", results.count(False))
                results = sorted(set(results), reverse=True)
            for is_won in results:
                (self.win if is_won else self.lose).resolve(state, ctx)


_OUTCOMES: Final = ("sum", "highest", "difference", "chosen")


@dataclass(eq=False)
class RollDie(Effect):
    """You roll `count` dice, each changed by the `modifier`, and note a result as `name` (CR 706).

    It is their `sum`, the `highest`, their `difference`, or one that is `chosen`, the rest being
    noted as `name` and ` other`. How many are even and odd is noted as `name` and ` even`, ` odd`,
    and of six-sided dice how many show each number as `name` and ` is 1` and so on. Another
    `player` may be the one to roll.
    """

    sides: Amount
    name: str = "roll"
    modifier: Amount = ZERO
    count: Amount = ONE
    take: str = "sum"
    player: Selector = YOU

    def __post_init__(self) -> None:
        index_of(self.take, _OUTCOMES, "way to read dice")

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            self._note(state, ctx, player, self._roll(state, ctx, player))

    def _note(self, state: State, ctx: Context, player: int, results: list[int]) -> None:
        result = sum(results)
        if results and self.take == "chosen":
            faces = tuple(str(each) for each in sorted(set(results)))
            result = int(ask_word(state, ctx, player, "keep_roll", faces))
        elif results and self.take != "sum":
            result = max(results) - (min(results) if self.take == "difference" else 0)
        ctx.notes = ctx.notes.with_number(self.name, bounded(result))
        odd = sum(each % 2 for each in results)
        more = {"other": sum(results) - result, "odd": odd, "even": len(results) - odd}
        if self.sides.value(state, ctx) == len(FACES):
            more |= {f"is {face}": results.count(face) for face in FACES}
        for suffix, number in more.items():
            ctx.notes = ctx.notes.with_number(f"{self.name} {suffix}", bounded(number))

    def _roll(self, state: State, ctx: Context, player: int) -> list[int]:
        """For each die that is added, the lowest counts for nothing (CR 706.6)."""
        sides = max(self.sides.value(state, ctx), 1)
        count = min(self.count.value(state, ctx), _MOST_TRIES)
        if count <= 0:
            return []
        extra = min(total(state, EXTRA_DICE, player), _MOST_TRIES)
        naturals = sorted(roll(state, player, sides) for _ in range(count + extra))[extra:]
        results = [max(bounded(each + self.modifier.value(state, ctx)), 0) for each in naturals]
        results = [_adjusted(state, player, each) for each in results]
        for natural in naturals:
            announce(state, ACTION, NOBODY, NOBODY, player, natural, f"natural d{sides}")
            if natural == sides:
                announce(state, ACTION, NOBODY, NOBODY, player, natural, "natural highest")
        emit_all(state, [named_action("roll", NOBODY, NOBODY, player, each) for each in results])
        return results


@dataclass(eq=False)
class TouchedByFlip(Selector):
    """What this permanent touches when it is flipped onto the table, by a model of apnap's own.

    You aim at one other nontoken permanent. Four times in five it touches that one alone, and
    otherwise nothing. If this permanent has left the battlefield, there is no flip.
    """

    def refs(self, state: State, ctx: Context) -> list[int]:
        source = state.find(ctx.source)
        if source == NOBODY or state.zone(source) != BATTLEFIELD:
            return []
        others = [
            each for each in state.permanents() if each != source and not state.is_token(each)
        ]
        aim = ask_entity(state, ctx, ctx.controller, "choose", others)
        return (
            [state.ref(aim)]
            if aim != NOBODY and roll(state, ctx.controller, _FLIPS) <= _HITS
            else []
        )


@dataclass(eq=False)
class AdjustsRolls(Keyword):
    """After you roll a die, you may pay a `cost` to change the result by 1 (CR 706.2b).

    With `once`, only once each turn.
    """

    cost: Cost
    once: bool = False

    def keyword(self) -> str:
        return "adjusts rolls"

    def stands_for(self) -> tuple[Ability, ...]:
        return ()


def _adjusted(state: State, player: int, result: int) -> int:
    for card in state.cards(player, BATTLEFIELD):
        for ability in state.kit(card).abilities:
            if not isinstance(ability, AdjustsRolls):
                continue
            ctx = Context(state.ref(card), player, None)
            if (
                ability.once and uses_this_turn(state, card, ability.keyword())
            ) or not can_pay_besides_mana(state, ctx, ability.cost):
                continue
            values = [result, result + 1, result - 1] if result else [result, result + 1]
            changed = ask(state, question(ctx, player, "adjust_roll", NUMBERS, values))
            if changed != result and offer_to_pay(state, ctx, player, ability.cost, 1, False, True):
                count_use(state, card, ability.keyword())
                result = changed
    return result

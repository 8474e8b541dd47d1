"""Choices among several objects that depend on one another: one of each kind, piles and order."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_listed, pick, put_in_order
from apnap.engine.state.context import PICKED_SO_FAR, Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Effect, Filter, Selector


@dataclass(eq=False)
class OneOfEach(Filter):
    """In a choice of several: each of those picked stands for a different one of the `kinds`."""

    kinds: tuple[Filter, ...]

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        picked = [state.entity_of(ref) for ref in ctx.notes.refs_of(PICKED_SO_FAR)]
        return _most_filled(state, ctx, self.kinds, [*picked, entity]) == len(picked) + 1


@dataclass(eq=False)
class KindsFilled(Amount):
    """The most of some `kinds` that objects can stand for, one each, as in a party (CR 700.8b)."""

    of: Selector
    kinds: tuple[Filter, ...]

    def value(self, state: State, ctx: Context) -> int:
        return _most_filled(state, ctx, self.kinds, self.of.present(state, ctx))


def _most_filled(state: State, ctx: Context, kinds: tuple[Filter, ...], objects: list[int]) -> int:
    fits = [
        [at for at, kind in enumerate(kinds) if kind.matches(state, ctx, each)] for each in objects
    ]
    holders: dict[int, int] = {}
    return sum(_assign(fits, holders, index, set()) for index in range(len(fits)))


def _assign(fits: list[list[int]], holders: dict[int, int], index: int, tried: set[int]) -> bool:
    """Find an object a kind, if need be by finding that kind's holder another."""
    for kind in fits[index]:
        if kind not in tried:
            tried.add(kind)
            if kind not in holders or _assign(fits, holders, holders[kind], tried):
                holders[kind] = index
                return True
    return False


@dataclass(eq=False)
class InChosenOrder(Selector):
    """Some objects or players, by controller in turn order, and then as you choose (CR 608.2f)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = {state.recall(ref): ref for ref in self.of.refs(state, ctx)}
        ordered = []
        for player in state.players():
            rows = [row for row in refs if state.controller(row) == player]
            ordered += put_in_order(state, ctx, ctx.controller, "next", rows)
        return [refs[row] for row in ordered]

    def finds_any(self, state: State, ctx: Context) -> bool:
        return self.of.finds_any(state, ctx)


@dataclass(eq=False)
class ChoosePile(Effect):
    """A player chooses a pile, which is noted as `pile`, and the other as `other pile`.

    The piles are `first` and what else there is of `cards`. The chooser is told what they have
    seen of each (CR 700.3).
    """

    cards: Selector
    first: Selector
    then: Effect
    chooser: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        self.choose(state, ctx)
        self.then.resolve(state, ctx)

    def choose(self, state: State, ctx: Context) -> None:
        first = self.first.present(state, ctx)
        piles = [first, [card for card in self.cards.present(state, ctx) if card not in first]]
        for player in self.chooser.players(state, ctx)[:1]:
            labels: list[object] = [_described(state, player, pile) for pile in piles]
            if ask_listed(state, ctx, player, "pile", labels) == 1:
                piles.reverse()
        for name, pile in zip(("pile", "other pile"), piles, strict=True):
            ctx.notes = ctx.notes.with_refs(name, tuple(state.ref(card) for card in pile))


def _described(state: State, player: int, pile: list[int]) -> str:
    names = sorted(state.traits(card).name for card in pile if state.is_seen_by(card, player))
    if len(names) < len(pile):
        names.append(f"{len(pile) - len(names)} face down")
    return ", ".join(name or "a face-down card" for name in names) or "No cards"


@dataclass(eq=False)
class AsManyAsFit(Selector):
    """Each `chooser` picks out of `among` until no more match, given those picked (CR 609.3).

    With `their_own`, each picks among what they control.
    """

    among: Selector
    filter: Filter
    chooser: Selector = YOU
    their_own: bool = False
    purpose: str = "choose"

    def refs(self, state: State, ctx: Context) -> list[int]:
        found: list[int] = []
        for player in self.chooser.players(state, ctx):
            pool = self.among.present(state, ctx)
            pool = [each for each in pool if not self.their_own or state.controller(each) == player]
            view = ctx.copy()
            picked: list[int] = []
            while more := pick(state, view, player, self.purpose, pool, 1, 1, self.filter, True):
                pool.remove(more[0])
                picked.append(state.ref(more[0]))
                view.notes = view.notes.with_refs(PICKED_SO_FAR, tuple(picked))
            found += picked
        return found

    def finds_any(self, state: State, ctx: Context) -> bool:
        return self.among.finds_any(state, ctx)

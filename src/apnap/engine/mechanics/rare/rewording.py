"""Words that are made anew from others, with a choice or some objects written into them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from apnap.engine.mechanics.rare.following import IsObject
from apnap.engine.mechanics.selectors import Every, Noted, Together
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import ZONE_NAMES
from apnap.engine.state.words import Effect, Selector, Word

W = TypeVar("W", bound=Word)


def rewritten(word: W, change: Callable[[Word], Word]) -> W:
    """A word with `change` applied to each of the words in it, the innermost first."""
    whole: Any = word
    changed = {}
    for name in getattr(word, "__dataclass_fields__", ()):
        value = getattr(word, name)
        held = value if isinstance(value, tuple) else (value,)
        new = tuple(rewritten(each, change) if isinstance(each, Word) else each for each in held)
        if any(one is not other for one, other in zip(held, new, strict=True)):
            changed[name] = new if isinstance(value, tuple) else new[0]
    return cast("W", change(replace(whole, **changed) if changed else word))


@dataclass(eq=False)
class Referring(Effect):
    """Follows an instruction that gives out abilities, in which the note `name` is `what`.

    They go on referring to those very objects, wherever they are copied (CR 201.5a, 607.1d).
    """

    what: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present(state, ctx)
        these = Together(
            tuple(
                Every(IsObject(state.ref(card)), (ZONE_NAMES[state.zone(card)],)) for card in cards
            )
        )

        def fixed(word: Word) -> Word:
            return these if isinstance(word, Noted) and word.name == self.name else word

        rewritten(self.effect, fixed).resolve(state, ctx)

"""Tells a position that has more of something than any other in its search had in that turn."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.surveying import means_of
from apnap.engine.state.flags import SPELLS_CAST
from apnap.engine.state.hashing import mix, word_key
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, LAND
from apnap.goldfish.search.chronicle import OPPONENT, PLAYER, latest

_MOST: Final = 30  # of anything that counts, so that no loop is new for ever

_PERMANENTS: Final = 0
_DAMAGE: Final = 1
_PROPERTIES: Final = 2
_MANA_AFTER_SPELLS: Final = 3
_MANA_WITH_CARD: Final = 4


@final
class Novelty:
    def __init__(self) -> None:
        self._records: dict[int, int] = {}
        self._turn: i64 = 0
        self._is_new = False

    def is_new(self, state: State) -> bool:
        self._turn = state.turns_taken(PLAYER)
        self._is_new = False
        mana = means_of(state, PLAYER).capacity
        self._compare(_PERMANENTS, 0, state.count(PLAYER, BATTLEFIELD))
        self._compare(_DAMAGE, 0, -state.life(OPPONENT))
        self._compare(_PROPERTIES, latest(state).met, 0)
        self._compare(_MANA_AFTER_SPELLS, min(state.tally(PLAYER, SPELLS_CAST), _MOST), mana)
        card = state.first(PLAYER, BATTLEFIELD)
        while card:
            if not state.has_type(card, LAND):
                self._compare(_MANA_WITH_CARD, word_key(state.card(card)), mana)
            card = state.after(card)
        return self._is_new

    def _compare(self, measure: i64, subject: i64, value: i64) -> None:
        key = int(mix(mix(measure | self._turn << 8, 0), subject))
        record = self._records.get(key)
        if record is None or record < min(value, _MOST):
            self._records[key] = min(value, _MOST)
            self._is_new = True

"""What a spell or ability is for, read off its words."""

import functools
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.changes import Boost, Gain, SetController
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.damage import DealDamage, DealDividedDamage, Fight
from apnap.engine.mechanics.drawing import Discard, Draw, Mill, Scry, Search, Surveil
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.life_totals import GainLife, LoseLife
from apnap.engine.mechanics.selectors import Every, Source, Targeted
from apnap.engine.mechanics.stack_effects import Counter
from apnap.engine.mechanics.tapping import Attach, Tap, Untap
from apnap.engine.mechanics.tokens import CreateCopies, CreateTokens
from apnap.engine.mechanics.turn_effects import TakeExtraTurns
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.state.abilities import END_OF_TURN, Ability
from apnap.engine.state.card import Card, words_in
from apnap.engine.state.kit import Kit
from apnap.engine.state.statics import Continuous, Replacement, RuleChange
from apnap.engine.state.words import Amount, Change, Effect, Number, Selector, Word

# What is done to something.
UNKNOWN: Final = 0
REMOVES: Final = 1
DAMAGES: Final = 2
HINDERS: Final = 3
TAPS: Final = 4
HELPS: Final = 5
TRICKS: Final = 6  # helps until end of turn
EQUIPS: Final = 7

_CACHED_AURAS: Final = 1 << 14


@final
class Aim:
    def __init__(self, deed: i64, amount: Amount | None = None) -> None:
        self.deed = deed
        self.amount = amount


NO_AIM: Final = Aim(UNKNOWN)


@final
class Purpose:
    """`gain` is the worth of what it does without a target, on the scale of `appraising.worth`."""

    def __init__(self) -> None:
        self.aims: dict[int, Aim] = {}
        self.sweeps: list[tuple[Selector, Aim]] = []
        self.for_itself = NO_AIM
        self.first_aim = NO_AIM
        self.gain: i64 = 0
        self.draws = False
        self.adds_mana = False

    def aim(self, slot: i64) -> Aim:
        return self.aims.get(slot, NO_AIM) if slot else self.first_aim

    def note(self, what: Selector, aim: Aim) -> None:
        if isinstance(what, Every):
            self.sweeps.append((what, aim))
        elif isinstance(what, Source):
            self.for_itself = aim
        else:
            slots = [word.slot for word in _walk(what) if isinstance(word, Targeted)]
            for slot in slots:
                self.aims.setdefault(slot, aim)
            if not slots and aim.deed == DAMAGES:
                self.gain += 1


def purpose_of(effect: Effect) -> Purpose:
    purpose = effect.gloss
    if not isinstance(purpose, Purpose):
        purpose = effect.gloss = _read(effect)
    return purpose


def _read(effect: Effect) -> Purpose:
    purpose = Purpose()
    for word in _walk(effect):
        _read_harm(purpose, word)
        _read_help(purpose, word)
    purpose.first_aim = purpose.aims.get(0, NO_AIM)
    return purpose


def _walk(root: Word) -> list[Word]:
    """The words of an effect in order, without the tokens and abilities that it makes."""
    found = [root]
    for word in words_in(root):
        if not isinstance(word, (Card, Ability)):
            found += _walk(word)
    return found


def _read_harm(purpose: Purpose, word: Word) -> None:
    if isinstance(word, DealDamage):
        purpose.note(word.to, Aim(DAMAGES, word.amount))
    elif isinstance(word, LoseLife):
        purpose.note(word.player, Aim(DAMAGES, word.amount))
    elif isinstance(word, DealDividedDamage):
        purpose.aims.setdefault(word.slot, Aim(DAMAGES, Number(1)))
    elif isinstance(word, (Destroy, Counter, Sacrifice)):
        purpose.note(word.what, Aim(REMOVES))
    elif isinstance(word, Move):
        is_recovery = word.to in ("hand", "battlefield") and "battlefield" not in word.origins
        purpose.note(word.what, Aim(HELPS if is_recovery else REMOVES))
        purpose.gain += 2 if is_recovery else 0
    elif isinstance(word, Fight):
        purpose.note(word.first, Aim(HELPS))
        purpose.note(word.second or word.first, Aim(HINDERS))
    elif isinstance(word, Discard):
        purpose.note(word.what, Aim(HINDERS))
    elif isinstance(word, Mill):
        purpose.note(word.player, Aim(HINDERS))
    elif isinstance(word, Tap):
        purpose.note(word.what, Aim(TAPS))


def _read_help(purpose: Purpose, word: Word) -> None:
    if isinstance(word, Apply):
        purpose.note(word.to, _aim_of_changes(word.changes, word.duration.ending == END_OF_TURN))
    elif isinstance(word, PutCounters):
        purpose.note(word.on, Aim(HINDERS if word.kind.startswith(("-", "stun")) else HELPS))
    elif isinstance(word, Attach):
        purpose.note(word.to, Aim(EQUIPS))
    elif isinstance(word, Untap):
        purpose.note(word.what, Aim(TRICKS))
    elif isinstance(word, Draw):
        purpose.note(word.player, Aim(HELPS))
        purpose.gain += 3
        purpose.draws = True
    elif isinstance(word, GainLife):
        purpose.note(word.player, Aim(HELPS))
        purpose.gain += 1
    elif isinstance(word, (CreateTokens, CreateCopies, TakeExtraTurns)):
        purpose.gain += 5
    elif isinstance(word, (Search, Scry, Surveil)):
        purpose.gain += 2
    elif isinstance(word, AddMana):
        purpose.adds_mana = True


def _aim_of_changes(changes: tuple[Change, ...], is_brief: bool) -> Aim:
    for change in changes:
        if isinstance(change, SetController):
            return Aim(TAPS if is_brief else REMOVES)
        if isinstance(change, Boost):
            toughness = change.toughness
            power = change.power
            if isinstance(toughness, Number) and toughness.number < 0:
                return Aim(DAMAGES, Number(-toughness.number))
            if isinstance(power, Number) and power.number < 0:
                return Aim(TAPS if is_brief else HINDERS)
            return Aim(TRICKS if is_brief else HELPS, power)
    if any(isinstance(change, Gain) for change in changes):
        return Aim(TRICKS if is_brief else HELPS)
    return NO_AIM


@functools.lru_cache(_CACHED_AURAS)
def aim_of_aura(kit: Kit) -> Aim:
    for continuous in kit.continuous:
        aim = _aim_of_changes(continuous.changes, False)
        if aim.deed != UNKNOWN:
            return aim
    restricts = any(
        isinstance(each, (RuleChange, Replacement, Continuous)) for each in kit.abilities
    )
    return Aim(REMOVES if restricts else HELPS)

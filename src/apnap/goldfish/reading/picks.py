"""The ways to pick one of some cards, with those that promise much the same taken as one."""

from collections.abc import Iterable

from apnap.goldfish.reading.sums import either
from apnap.goldfish.search.gains import Gain, Promise, Use


def options_among(promises: Iterable[Promise], wanted: int) -> list[Promise]:
    """The most promising first. A card that is `wanted` stands for itself."""
    options: list[Promise] = []
    lands: dict[tuple[int, int], list[Promise]] = {}
    idle: list[Promise] = []
    for promise in promises:
        uses = promise.in_hand
        if promise.bit & wanted or promise.acts_unplayed:
            options.append(promise)
        elif all(use.gain.is_nothing() and not use.is_land for use in uses):
            idle.append(promise)
        elif len(uses) == 1 and uses[0].is_land and _is_plain(gain := uses[0].gain):
            lands.setdefault((gain.flow, gain.fresh), []).append(promise)
        else:
            options.append(promise)
    options += [_as_one(like, True) for like in lands.values()]
    options += [_as_one(idle, False)] if idle else []
    return sorted(options, key=lambda each: (not each.bit & wanted, -_worth(each)))


def _is_plain(gain: Gain) -> bool:
    is_replay = gain.replays or gain.reuses or gain.recalls or gain.catalysts
    is_replay = is_replay or bool(gain.returns or gain.revivals)
    return not (gain.is_wild or gain.uses or gain.picks or gain.top_picks or is_replay)


def _as_one(promises: list[Promise], is_land: bool) -> Promise:
    uses = [use for promise in promises for use in promise.in_hand]
    one = Promise()
    one.bit = sum(promise.bit for promise in promises)
    use = Use(either(use.gain for use in uses), min((use.price for use in uses), default=0))
    use.cards, use.is_land = one.bit, is_land
    one.in_hand = (use,)
    return one


def _worth(promise: Promise) -> int:
    gain = either(use.gain for use in promise.in_hand)
    price = min((use.price for use in promise.in_hand), default=0)
    return -100 if gain.is_wild else 2 * gain.flow + gain.quick_mana() - price

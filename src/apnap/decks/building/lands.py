"""Choosing the lands of a deck."""

from collections import Counter
from collections.abc import Mapping

from apnap.decks.building.dice import Dice
from apnap.decks.building.pool import Pool
from apnap.decks.building.profile import Profile, scaled
from apnap.decks.building.spells import draw_copies
from apnap.decks.facts import BASIC_LANDS, Facts


def fewest_lands(included: Mapping[Facts, int], colors: str) -> int:
    """Those included, a basic for each colour, and nonbasics never over half."""
    return max(2 * _nonbasics(included), sum(included.values()) + len(colors))


def pick_lands(
    pool: Pool,
    profile: Profile,
    dice: Dice,
    symbols: Mapping[str, int],
    included: Mapping[Facts, int],
    *,
    count: int,
    size: int,
) -> Counter[str]:
    """`count` lands for a deck of `size`, whose spells have `symbols` of each of its colours."""
    colors = "".join(symbols)
    chosen = Counter({facts.name: copies for facts, copies in included.items()})
    least, most = profile.mono_nonbasics if len(colors) == 1 else profile.nonbasics
    nonbasics = min(dice.between(scaled(least, size), scaled(most, size)), count // 2)
    left = min(nonbasics - _nonbasics(included), count - chosen.total() - len(colors))
    for tier in _by_preference(pool.stock(colors).lands, colors):
        drawn: list[str] = []
        while left > 0 and tier:
            facts = dice.take(tier)
            if facts.name not in chosen and pool.is_playable(facts):
                copies = min(left, draw_copies(dice, profile), pool.most_copies[facts.name])
                chosen[facts.name] = copies
                drawn += [facts.name] * (pool.most_copies[facts.name] - copies)
                left -= copies
        while left > 0 and drawn:  # More copies of a dual come before any worse land.
            chosen[dice.take(drawn)] += 1
            left -= 1
    return chosen + _basics(symbols, count - chosen.total())


def _nonbasics(lands: Mapping[Facts, int]) -> int:
    return sum(copies for facts, copies in lands.items() if not facts.is_basic)


def _by_preference(lands: list[Facts], colors: str) -> list[list[Facts]]:
    """Duals, then other lands, then those with an ability that the deck cannot pay for."""
    tiers: list[list[Facts]] = [[], [], []]
    for land in lands:
        is_dual = len(land.makes.removesuffix("C")) > 1
        tiers[2 if land.activation_colors.strip(colors) else 0 if is_dual else 1].append(land)
    return tiers


def _basics(symbols: Mapping[str, int], count: int) -> Counter[str]:
    """One for each colour, and then each to the colour that is furthest below its share."""
    weights = symbols if any(symbols.values()) else dict.fromkeys(symbols, 1)
    total = sum(weights.values())
    basics = dict.fromkeys(weights, 1)
    for _ in range(count - len(basics)):
        basics[max(basics, key=lambda color: weights[color] * count - basics[color] * total)] += 1
    return Counter({BASIC_LANDS[color]: copies for color, copies in basics.items()})

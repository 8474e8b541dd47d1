"""What damage, continuous effects and rule changes do, and for whom."""

import re
from collections.abc import Iterable, Iterator

from apnap.decks.swapping.roles.extents import (
    breadth_of,
    count_of,
    needs_in,
    qualities_in,
    reach_of,
    shares_of,
    size_of,
)
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.moves import removal
from apnap.decks.swapping.roles.parties import narrowed, party_in, party_of
from apnap.decks.swapping.roles.role import CHOSEN, EACH, OPPONENT, YOU, Deed
from apnap.engine.mechanics import changes as c
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.rare.mana_spent import OnlyManaFrom
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.state.abilities import Ability
from apnap.engine.state.card import words_within
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.words import Anything, Change, Selector, Word

_HINDERS = ("cant_", "must_", "doesnt_", "attacks_only", "blocks_only", "assigns_no", "untap_limit")
_DISARMS = ("cant_attack", "doesnt_untap")


def label(word: Word) -> str:
    """`TakeExtraTurns` as `take extra turns`: a deed with no reading of its own goes by that."""
    return re.sub("(?<!^)(?=[A-Z])", " ", type(word).__name__).lower()


def damage(amount: float, to: Selector, frame: Frame, manner: str = "") -> Iterator[Deed]:
    """Each group of those that are hit together may be another party's."""
    if isinstance(to, s.Together):
        for group in to.groups:
            yield from damage(amount, group, frame, manner)
        return
    reach, party = reach_of(to, frame), party_of(to, frame)
    if count_of(to, frame) is None and (objects := tuple(r for r in reach if r[0] != "player")):
        yield frame.harm("sweep", party, manner="damage", size=amount, reach=objects)
        reach = tuple(each for each in reach if each not in objects)
    if reach:
        yield frame.harm("damage", party, manner=manner, size=amount, reach=reach)


def recipient(to: Selector, frame: Frame) -> str:
    to = narrowed(to)
    if isinstance(to.of if isinstance(to, s.Those) else to, s.Source):
        return "itself"
    return "a team" if count_of(to, frame) is None else "a creature"


def changed(to: Selector, changes: Iterable[Change], frame: Frame, lasts: bool) -> Iterator[Deed]:
    party, whose = party_of(to, frame), recipient(to, frame)
    helping, helped = frame.hedged(1, needs=needs_in(to, frame)), party
    needs = qualities_in(to.filter) if isinstance(to, s.Every) else ()
    breadth = (
        max(breadth_of(to.filter), 0.2) if whose == "a team" and isinstance(to, s.Every) else 1
    )
    if party == EACH and (needs not in ((), ("creature",)) or breadth < 0.5):
        # A deck that is built round a colour or a creature type has far more of it than its rivals.
        helping, helped = frame.hedged(0.85, "the opponent's too", needs), YOU
    helping = helping.hedged(breadth, "only some of them" * (breadth < 1))
    for change in changes:
        match change:
            case c.Boost() if size_of(change.toughness) < 0 and size_of(change.power) <= 0:
                yield from damage(-size_of(change.toughness), to, frame, "shrink")
            case c.Boost() if size_of(change.power) < 0:
                yield frame.harm("weaken", party, size=-size_of(change.power))
            case c.Boost():
                size = (2 * size_of(change.power) + size_of(change.toughness)) / 3
                sized = helping.hedged(1, needs=needs_in(change, frame))
                yield sized.boon(f"pump {whose}", helped, size=size, manner="lasting" * lasts)
            case c.SetController() if party_of(change.player, frame) != YOU:
                yield frame.boon(
                    "gain control", party_of(change.player, frame).replace(CHOSEN, OPPONENT)
                )
            case c.SetController():
                yield removal("steal" if lasts else "borrow", to, frame)
            case c.Gain():
                for keyword in change.keywords:
                    yield helping.boon(f"grant to {whose}", helped, manner=keyword)
                if change.abilities:
                    yield helping.boon(f"grant to {whose}", helped, manner="an ability")
            case c.SetSize() if change.defining:
                pass  # It is part of the body.
            case _:
                yield frame.boon(f"{label(change)} of {whose}")


def ruled(ability: Ability, frame: Frame) -> Iterator[Deed]:
    """A static ability that changes the rules."""
    match ability:
        case Rule():
            yield _rule(ability, frame)
        case CostChange() if not ability.own:
            party = party_in(ability.player, frame) or party_in(ability.of, frame) or EACH
            size = size_of(ability.amount)
            reach = tuple((kind, round(n, 2)) for kind, n in shares_of(ability.of).items() if n)
            if ability.more:
                yield frame.harm("tax", party, size=size, reach=reach)
            else:
                frame = frame.hedged(1, needs=qualities_in(ability.of))
                yield frame.boon("discount", party, size=size)
        case CostChange():
            pass  # It is part of the price.
        case OnlyManaFrom():
            yield frame.harm("only some mana pays for it", YOU, manner="itself")
        case MayPlay():
            yield frame.boon("may play", party_in(ability.player, frame) or EACH)
        case _:
            yield frame.boon(label(ability))


def _rule(rule: Rule, frame: Frame) -> Deed:
    name = rule.rule.replace("_", " ").replace("cant", "can't").replace("doesnt", "doesn't")
    party = party_in(rule.subject, frame) or EACH
    named = [word for word in words_within(rule.subject) if isinstance(word, Selector)]
    is_own = party == YOU and any(isinstance(word, s.Source) for word in named)
    if rule.rule == "cant_block" and party_in(rule.other, frame) in (YOU, CHOSEN):
        is_total = isinstance(rule.subject, Anything)
        return frame.hedged(1 if is_total else 0.4).boon("keyword", manner="evasion")
    if not rule.rule.startswith(_HINDERS) or rule.rule.startswith("cant_be_"):
        return frame.boon(name, YOU if party == EACH and rule.rule.startswith("cant") else party)
    if rule.rule in _DISARMS and frame.host and any(isinstance(w, s.HostOf) for w in named):
        return removal("disarm", s.HostOf(), frame.on_terms(repeats=False))
    return frame.harm(name, party, manner="itself" * is_own)

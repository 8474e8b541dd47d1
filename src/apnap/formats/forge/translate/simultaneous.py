"""What a card does at once and its script does in several steps (CR 608.2f)."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, NotedNumber
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.damage import DamageAtOnce, DealDamage
from apnap.engine.mechanics.drawing import Discard, Search
from apnap.engine.mechanics.establishing import Establish, WhenYouDo
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.flow import ForEach, If, May, MayPay, Repeat, Sequence
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.noting import Forget, Note, NoteNumber, Noting
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.counter_moves import CountersAtOnce
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.rare.sorting import ChoosePile, InChosenOrder, OneOfEach
from apnap.engine.mechanics.selectors import (
    YOU,
    ControllerOf,
    EachPlayer,
    Every,
    Noted,
    Opponents,
    OwnerOf,
    Pick,
    Targeted,
    Those,
    Together,
)
from apnap.engine.mechanics.tokens import CreateCopies, CreateTokens
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Destroy, Move, Sacrifice
from apnap.engine.state.card import words_within
from apnap.engine.state.words import (
    NOTHING,
    ONE,
    Condition,
    Effect,
    Number,
    Selector,
    Word,
    words_held,
)
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence, together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing

_SAME_VERB = r"(?:(?!\b(?:then|deals?|destroy|exile|return|creates?)\b)[^.])*"
_ONE_DEALING = rf"\bdeals? {_SAME_VERB} and {_SAME_VERB}(damage|each)\b"
_ONE_MOVING = (
    rf"\b(destroy|exile|return) {_SAME_VERB}\b(target|all) {_SAME_VERB}"
    r"( and|,) (up to \w+ )?(another |other )?(target|all)\b"
)
_ONE_CREATING = rf"\bcreates? {_SAME_VERB}token{_SAME_VERB}( and|,) an? {_SAME_VERB}token"
ONE_PUTTING = rf"\bput \w+ \S+ counters? on {_SAME_VERB}( and|,) \w+ \S+ counters? on"
_IN_TURN = r"starting with|repeat this process|in turn order"

_HOLDERS = (
    *(Sequence, If, May, MayPay, Naming, Noting, Afterwards, Perform),
    *(Repeat, ForEach, ForEachAtOnce, Search, ChoosePile),
)


def at_once(effect: Effect) -> Effect:
    if any(isinstance(word, (Noting, Afterwards)) for word in words_within(effect)):
        raise Missing("result of damage that is yet to be dealt")
    return DamageAtOnce(effect)


def gather_damage(chain: Effect) -> Effect:
    """A chain whose damage is held from its start up to the `DamageResolve` in it."""
    effects = chain.effects if isinstance(chain, Sequence) else (chain,)
    for index, each in enumerate(effects):
        if isinstance(each, DamageAtOnce):
            return in_sequence(
                at_once(in_sequence(*effects[:index], each.effect)), *effects[index + 1 :]
            )
    raise Missing("DamageMap without DamageResolve")


def followed_by(line: Line, effect: Effect, rest: Effect) -> Effect:
    """An effect and the rest of its chain, with the next step joined to it if one verb has both."""
    following, *later = rest.effects if isinstance(rest, Sequence) else (rest,)
    with line.unit.collecting():
        if both := _joined(line, effect, following):
            return in_sequence(both, *later)
    return in_sequence(effect, rest)


def _joined(line: Line, first: Effect, second: Effect) -> Effect | None:
    if isinstance(first, DealDamage) and isinstance(second, (DealDamage, DamageAtOnce)):
        is_gathered = any("DamageResolve" in text for text in line.unit.face.svars.values())
        if not is_gathered and says(line, _ONE_DEALING):
            return DamageAtOnce(in_sequence(first, second))
    elif isinstance(first, Destroy) and isinstance(second, Destroy):
        if first.can_regenerate == second.can_regenerate and _share_verb(line, first, second):
            return replace(first, what=together(first.what, second.what))
    elif isinstance(first, Move) and isinstance(second, Move):
        is_alike = equal(replace(second, what=first.what, origins=first.origins), first)
        if is_alike and _share_verb(line, first, second):
            origins = tuple(dict.fromkeys(first.origins + second.origins))
            return replace(first, what=together(first.what, second.what), origins=origins)
    elif isinstance(first, CreateTokens) and isinstance(second, CreateTokens):
        is_alike = equal(replace(second, tokens=first.tokens), first)
        if is_alike and says(line, _ONE_CREATING):
            return replace(first, tokens=first.tokens + second.tokens)
    elif isinstance(first, PutCounters) and isinstance(second, (PutCounters, CountersAtOnce)):
        puts = (first, *(second.puts if isinstance(second, CountersAtOnce) else (second,)))
        if all(put.by is YOU for put in puts) and says(line, ONE_PUTTING):
            return CountersAtOnce(puts)
    elif isinstance(first, Search) and isinstance(second, Search) and first.every_zone:
        is_alike = equal((first.then, first.also), (second.then, second.also))
        if is_alike and not says(line, r"search.*search"):
            kinds = (
                second.filter.kinds if isinstance(second.filter, OneOfEach) else (second.filter,)
            )
            return replace(
                second, filter=OneOfEach((first.filter, *kinds)), count=Number(1 + len(kinds))
            )
    return None


def _share_verb(line: Line, first: Move | Destroy, second: Move | Destroy) -> bool:
    are_plain = all(isinstance(each.what, (Targeted, Every, Together)) for each in (first, second))
    return are_plain and says(line, _ONE_MOVING)


def _is_only_damage(effect: Effect) -> bool:
    effects = [word for word in words_within(effect) if isinstance(word, Effect)]
    is_dealing = any(isinstance(word, DealDamage) for word in effects)
    return is_dealing and all(
        word is NOTHING or isinstance(word, (DealDamage, DamageAtOnce, Sequence, If))
        for word in effects
    )


def may_be_several(players: Selector) -> bool:
    if isinstance(players, (ControllerOf, OwnerOf, Those)):
        return may_be_several(players.of)
    return isinstance(players, (EachPlayer, Opponents, Every, Together))


def in_step(line: Line, loop: ForEach, body: Effect) -> Effect:
    """A loop whose rounds are one event wherever the difference could show.

    It shows in what abilities see enter or leave the battlefield, in what a player knows of the
    others' discards (CR 101.4), and in lifelink and prevention.
    """
    if says(line, _IN_TURN) and not says(line, "may pay any amount of mana. then each"):
        return loop
    if says(line, "onto the battlefield [^.]*and the rest onto the battlefield"):
        raise Missing("loop over what should happen at once")
    loop, body = rewritten(loop, _as_choice), rewritten(body, _as_choice)
    words = words_within(body)
    is_discarding = any(isinstance(word, Discard) for word in words) and isinstance(body, Sequence)
    is_separating = any(isinstance(word, ChoosePile) for word in words)
    if not (is_discarding or is_separating or any(map(_shows_order, words))):
        return loop
    if any(isinstance(word, InChosenOrder) for word in words):
        return loop
    if not any(map(_joins_rounds, words_within(loop.effect))) and _can_keep_step(body):
        if any(isinstance(word, MayPay) and word.cost.mana for word in words):
            line.unit.limits.append("Each mana payment is made as soon as it is decided on.")
        return ForEachAtOnce(loop.of, loop.name, loop.effect)
    if any(map(_shows_order, words)):
        raise Missing("loop over what should happen at once")
    return loop


def _joins_rounds(word: Word) -> bool:
    """Whether one round of a loop may leave something by it for the next."""
    if isinstance(word, NoteNumber):
        notes = [each.name for each in words_within(word) if isinstance(each, NotedNumber)]
        return word.on_source or word.name in notes
    return isinstance(word, (Note, Noting)) and word.on_source


def _as_choice(word: Word) -> Word:
    """An "unless" that one card pays for, as a pick that all can make before any is paid."""
    if not isinstance(word, MayPay) or word.cost.mana or len(word.cost.parts) != 1:
        return word
    part, picked = word.cost.parts[0], Noted("given up")
    if not isinstance(part, PayWith) or part.action not in ("discard", "sacrifice"):
        return word
    if part.filter is None or part.count is None or part.at_random:
        return word
    is_whose_round = isinstance(word.player, Every) and isinstance(word.player.filter, Among)
    if (may_be_several(word.player) and not is_whose_round) or YOU in words_within(part.filter):
        return word
    is_single = equal(part.count, ONE)
    is_discard = part.action == "discard"
    wanted = part.filter if is_discard else all_of(part.filter, CanBeSacrificed())
    pick = Pick(
        Every(zones=(part.zone,)),
        wanted,
        part.count,
        is_single,
        word.player,
        True,
        openly=False,
        purpose=part.action,
    )
    paying = Discard(picked) if is_discard else Sacrifice(picked, word.player)
    if not is_single:  # all of them or none
        settling = If(Exists(picked), in_sequence(paying, word.then), word.otherwise)
        choosing = May(OnlyIf(_has_enough(pick), Note(pick, picked.name)), word.player)
        return in_sequence(choosing, settling, Forget(picked.name))
    return Naming(
        pick, picked.name, If(Exists(picked), in_sequence(paying, word.then), word.otherwise)
    )


def _has_enough(pick: Pick) -> Condition:
    own = all_of(pick.filter, ControlledBy(pick.chooser))
    return Compare(Count(Those(pick.among, own)), ">=", pick.count)


def _can_keep_step(effect: Effect) -> bool:
    if isinstance(effect, MayPay) and any(map(_shows_order, words_within(effect.cost))):
        return False
    if isinstance(effect, _HOLDERS):
        return all(_can_keep_step(each) for each in words_held(effect) if isinstance(each, Effect))
    if isinstance(effect, (Sacrifice, Destroy, Discard, CreateTokens, CreateCopies, DealDamage)):
        return True
    if isinstance(effect, (DamageAtOnce, Establish, WhenYouDo)) or (
        isinstance(effect, Move) and (effect.to != "library" or effect.is_random)
    ):
        return True
    return not any(map(_shows_order, words_within(effect)))


def _shows_order(word: Word) -> bool:
    if isinstance(word, Move):
        is_leaving = "battlefield" in word.origins
        return is_leaving or word.to == "battlefield"
    if isinstance(word, Discard):
        return isinstance(word.what, Pick) and word.what.their_own and not word.what.at_random
    if isinstance(word, PayWith):
        return word.action in ("sacrifice", "discard")
    return isinstance(word, (Sacrifice, Destroy, CreateTokens, CreateCopies, DealDamage))


def as_one_event(line: Line, loop: ForEach, body: Effect) -> Effect:
    """A loop of Forge's, unless it staggers what the card does at once."""
    is_discarding = any(isinstance(word, Discard) for word in words_within(body))
    if (line.flag("DamageMap") and not is_discarding) or _is_only_damage(body):
        return at_once(loop)
    return in_step(line, loop, body)

"""The most that following an instruction can gain."""

from collections.abc import Callable, Sequence
from typing import Any

from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import AllOf, Among
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.selectors import (
    Noted,
    Together,
    TopOfLibrary,
    You,
)
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state import words as kinds
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    Mana,
    ManaOutput,
    Modal,
    Spell,
    Target,
)
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.hashing import word_key
from apnap.engine.state.mana_cost import PLENTY, total_of, types_in
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import (
    ABILITIES,
    BATTLEFIELD,
    LIBRARY,
    PLAYERS,
    STACK,
    zone_bits,
)
from apnap.engine.state.words import Amount, Number, Selector, Word
from apnap.goldfish.reading.harmless import PLAIN, REPEATING, names
from apnap.goldfish.reading.kits import uses_up
from apnap.goldfish.reading.matching import (
    could_match,
    counters_read,
    is_land,
    is_the_opponents,
    lands_needed,
)
from apnap.goldfish.reading.moves import Moving
from apnap.goldfish.reading.sums import either, gain_of, given, times, total, wild
from apnap.goldfish.search.gains import Gain, source_of

EVERY_TYPE = types_in(PLENTY)
_ACTIVE = (kinds.Effect, kinds.CostPart, kinds.Rewrite, kinds.Change, kinds.Selector)
# They only ever read the game.
_PASSIVE = (kinds.Filter, kinds.Amount, kinds.Condition, kinds.Pattern, Target)
_ONE_AT_A_TIME = names(
    "ChosenMana ManaOfColors ManaJustProduced ManaTheyCouldProduce CommanderMana "
    "ManaInCombination ManaOfColorChosen"
)
_SEATS = names("You Opponents EachPlayer EverySeat StartingWithYou")
_HURTING = names("DealDamage Number You Source")
_PLAYER_COUNT = 2
_ON_THE_STACK = 1 << STACK | 1 << ABILITIES


class Effects(Moving):
    def of_resolving(self, word: Any) -> Gain:
        """Of anything that has an effect and targets of its own, and perhaps modes."""
        if any(self._cannot_be_chosen(target, word) for target in word.targets):
            return Gain()
        outer = self._targets, self._whole, self.exiles_only_from_library
        self._targets, self._whole = word.targets, words_within(word)
        exiles = [w.origins for w in self._whole if isinstance(w, Move) and w.to == "exile"]
        self.exiles_only_from_library = set(exiles) == {("library",)}
        gain = self.of(word.effect)
        self._targets, self._whole, self.exiles_only_from_library = outer
        modal: Modal | None = getattr(word, "modal", None)
        if modal is None:
            return gain
        modes = [total([self.of_resolving(mode), self.of(mode.cost)]) for mode in modal.modes]
        most = self.amount(modal.most)
        if not modal.repeat and (most is None or most > 1):
            return total([gain, *modes])
        return total([gain, times(either(modes), most)])

    def _cannot_be_chosen(self, target: Target, word: Word) -> bool:
        if not isinstance(target.least, Number) or not target.least.number:
            return False
        if not target.zone_bits & ~_ON_THE_STACK and isinstance(word, (Spell, Activated)):
            return not self._has_instants
        return target.zone_bits == 1 << BATTLEFIELD and is_the_opponents(target.filter)

    def of(self, word: Word | None) -> Gain:
        if word is None or isinstance(word, _PASSIVE):
            return Gain()
        sort = type(word).__name__
        if reader := _READERS.get(sort):
            return reader(self, word)
        if sort in REPEATING:
            return times(self._parts(word), None)
        if sort in PLAIN or not isinstance(word, (*_ACTIVE, Ability, Card)):
            return self._parts(word)
        return wild()

    def _parts(self, word: Word) -> Gain:
        gives_haste = getattr(word, "kind", None) == "haste"  # as a counter
        return total([gain_of(hastens=gives_haste), *map(self.of, words_in(word))])

    def output(self, mana: ManaOutput) -> tuple[int, int] | None:
        """The types of mana and the most in all, or None if there is no telling."""
        word: Any = mana
        amount = getattr(word, "amount", None)
        kind = counters_read(amount)
        number = self.amount(amount) if kind is None else self._counters.get(kind, 0)
        if number is None:
            return None
        if isinstance(mana, Mana):
            return types_in(sum(mana.units)), max(map(total_of, mana.units)) * number
        sort = type(mana).__name__
        if sort == "ManaTheyCouldProduce" and self._scope(word.of).is_the_opponents():
            return 0, 0
        return (EVERY_TYPE, number) if sort in _ONE_AT_A_TIME else None

    def _read_ahead(self, word: Any) -> Gain:
        """Every Saga holds this word, which acts only where some card has or gives the keyword."""
        words = (each for card in self._everything for each in words_within(card))
        return _wild_if(any(isinstance(w, Shorthand) and w.name == "read ahead" for w in words))

    def _add_mana(self, word: Any) -> Gain:
        output = self.output(word.mana)
        if (
            output is None
            or counters_read(getattr(word.mana, "amount", None))
            or not self.of(word.rider).is_nothing()
        ):
            return wild()
        return gain_of(burst=output[1], sources=(source_of(*output),))

    def _put_counters(self, word: Any) -> Gain:
        each = self._mana_for_counter.get(word.kind) if word.on.is_source() else None
        return total([self._parts(word), self.repeated(each or Gain(), word.count)])

    def _dig(self, player: Selector, count: Amount) -> Gain:
        return Gain() if self._is_foe(player) else self.repeated(gain_of(depth=1), count)

    def _sequence(self, word: Any) -> Gain:
        """A look at the cards that are moved next reaches no further than the move does."""
        pairs = zip(word.effects, [*word.effects[1:], None], strict=True)
        return total(self.of(each) for each, after in pairs if not _is_look_at_moved(each, after))

    def _naming(self, word: Any) -> Gain:
        outer = self._names
        scope = self._scope(word.what)
        scope.most = self._most_of(word.what)
        self._names = outer | {word.name: scope}
        gain = self._parts(word)
        self._names = outer
        return gain

    def _for_each(self, word: Any) -> Gain:
        is_of_players = self._scope(word.of).zones == 1 << PLAYERS
        is_of_players = is_of_players or type(word.of).__name__ in _SEATS
        if self._is_single(word.of):
            return self._parts(word)
        return times(self._parts(word), _PLAYER_COUNT if is_of_players else None)

    def _if(self, word: Any) -> Gain:
        then = given(self.of(word.then), least_lands=lands_needed(word.condition))
        return total([then, self.of(word.otherwise)])

    def _apply(self, word: Any) -> Gain:
        if self._is_single(word.to) and not word.zone_bits & ~(1 << BATTLEFIELD | 1 << PLAYERS):
            outer, self._grantee = self._grantee, self._scope(word.to)
            gain = self.changing_one(word.changes)
            self._grantee = outer
            return total([self.of(word.to), gain])
        return self._parts(word)

    def changing_one(self, changes: Sequence[Any]) -> Gain:
        """What some changes to a single permanent bring."""
        gain = Gain()
        for change in changes:
            sort = type(change).__name__
            if sort == "Gain" and change.abilities:
                gain.add(self.granted(change.abilities))
                gain.hastens = gain.hastens or "haste" in change.keywords
            elif sort == "ChangeTypes" and "land" in change.types:
                is_plain = not (change.subtypes or change.chosen)
                gain.add(gain_of(lands=1, hastens=True) if is_plain else wild())
            elif sort == "CopyOf":
                gain.add(self._copy_of(change, 1))
            else:
                gain.add(self.of(change))
        return gain

    def _untap(self, word: Any) -> Gain:
        """A land that it has just put there is one that was searched for."""
        name = word.what.name if isinstance(word.what, Noted) and not word.what.on_source else None
        notes = [w for w in self._whole if name and getattr(w, "name", None) == name]
        notings: list[Any] = [w for w in notes if type(w).__name__ not in ("Noted", "Forget")]
        searches = [w for each in notings for w in words_within(each) if isinstance(w, Search)]
        if len(notings) != 1 or len(searches) != 1 or type(notings[0]).__name__ != "Noting":
            return total([self._parts(word), self._untapping(word.what)])
        found = [card for card in self._cards if could_match(searches[0].filter, card.traits)]
        most = max((self.arriving(card, False).fresh for card in found), default=0)
        return times(_of_any_type(most), searches[0].count)

    def _untapping(self, what: Selector) -> Gain:
        """Wild with anything that it could untap, but for what only taps for a fixed amount."""
        filters, count = self._scope(what).filters, self._most_of(what)
        if count is None:
            return gain_of(catalysts=self.sets.able_to_tap(filters, ()))
        able = (c for c in self._everything if all(could_match(f, c.traits) for f in filters))
        plain = {card: most for card in able if (most := self._plain_output(card)) is not None}
        most = max(plain.values(), default=0)
        each = given(_of_any_type(most), self.sets.of(plain))
        each.catalysts = self.sets.able_to_tap(filters, plain)
        return times(each, count)

    def _plain_output(self, card: Card) -> int | None:
        """The most mana that it taps for, or None if there may be more to untapping it."""
        kit, most = card.traits.kit, 0
        costs = [each.cost for each in kit.activated if each.cost.tap]
        if card.faces or not all(is_land(card) and uses_up(cost) for cost in costs):
            return None
        for ability in kit.mana:
            is_fixed = isinstance(getattr(ability.adds, "amount", None), Number)
            output = self.output(ability.adds) if is_fixed else None
            effects = words_within(ability.effect) if ability.effect else []
            only_hurts = all(type(each).__name__ in _HURTING for each in effects)
            if output is None or ability.rider or ability.cost.parts or not only_hurts:
                return None
            most = max(most, output[1])
        return most

    def _exchange_control(self, word: Any) -> Gain:
        """The opponent has no permanent to give."""
        pair = word.pair.groups if isinstance(word.pair, Together) else ()
        is_void = len(pair) == 2 and all(map(self._is_single, pair))
        return _wild_if(not (is_void and any(map(self._is_foe, pair))))

    def _establish(self, word: Any) -> Gain:
        outer = self._names
        self._names = {name: scope for name, scope in outer.items() if name != "it"}
        if word.about is not None and word.about.is_source():
            self._names["it"] = self._scope(word.about)
            self._names["it"].most = 1
        gain = self.in_force(word.ability, word.uses)
        self._names = outer
        return total([gain, self.of(word.about)])

    def _enact(self, word: Any) -> Gain:
        """Leave to play the opponent's cards is worth nothing, since they are blanks."""
        name = word.about.name if isinstance(word.about, Noted) else None
        notes: list[Any] = [w for w in self._whole if name and getattr(w, "name", None) == name]
        notes = [w for w in notes if not isinstance(w, Noted)]
        moves = [w.effect for w in notes if type(w).__name__ == "Noting"]
        are_theirs = [isinstance(w, Move) and self._scope(w.what).is_the_opponents() for w in moves]
        is_theirs = len(notes) == 1 and are_theirs == [True] and not word.about.on_source
        abilities = [w for w in word.abilities if not (is_theirs and _is_leave_to_play_it(w))]
        outer = self._names
        self._names = {k: scope for k, scope in outer.items() if k != "it" or word.about is None}
        gain = total(self.in_force(each, None) for each in abilities)
        self._names = outer
        return total([gain, self.of(word.about)])

    def _gain_abilities(self, word: Any) -> Gain:
        granted = Card("", "{0}", abilities=word.abilities)
        kit = granted.traits.kit
        if kit.cast_options or kit.may_cost_less:
            return wild()
        gain = total(use.gain for use in self.held(granted))
        hastens, gain.hastens = gain.hastens or "haste" in word.keywords, False
        return gain_of(hastens=hastens) if gain.is_nothing() else wild()

    def _change_types(self, word: Any) -> Gain:
        makes_land = "land" in word.types or any(t in BASIC_LAND_TYPES for t in word.subtypes)
        return wild() if makes_land or word.chosen else gain_of(hastens=bool(word.loses))


def _is_look_at_moved(look: Any, after: Any) -> bool:
    move = after.effect if type(after).__name__ == "Noting" else after
    if type(look).__name__ not in ("LookAt", "Reveal") or not isinstance(move, Move):
        return False
    return isinstance(look.what, TopOfLibrary) and word_key(look.what) == word_key(move.what)


def _is_leave_to_play_it(ability: Ability) -> bool:
    if not isinstance(ability, MayPlay) or not isinstance(ability.cards, AllOf) or ability.then:
        return False
    subjects = [each.of for each in ability.cards.filters if isinstance(each, Among)]
    return any(isinstance(each, Noted) and each.name == "it" for each in subjects)


def _of_any_type(mana: int) -> Gain:
    return gain_of(burst=mana, sources=(source_of(EVERY_TYPE, mana),) if mana else ())


def _wild_if(is_wild: bool) -> Gain:
    return gain_of(is_wild=is_wild)


_READERS: dict[str, Callable[[Effects, Any], Gain]] = {
    "AddMana": Effects._add_mana,
    "PutCounters": Effects._put_counters,
    "Search": Effects._search,
    "Move": Effects._move,
    "Naming": Effects._naming,
    "Sequence": Effects._sequence,
    "If": Effects._if,
    "Apply": Effects._apply,
    "CopyOf": Effects._copy_of,
    "ExchangeControl": Effects._exchange_control,
    "Explore": lambda read, word: times(
        gain_of(depth=1), 1 if read._is_single(word.what) else None
    ),
    "Pick": Effects._pick,
    **dict.fromkeys(("ForEach", "ForEachAtOnce"), Effects._for_each),
    "Untap": Effects._untap,
    "ReadAhead": Effects._read_ahead,
    "CastNow": Effects._cast_now,
    "SetController": lambda read, word: _wild_if(not isinstance(word.player, You)),
    "TakeExtraTurns": lambda read, word: _wild_if(not isinstance(word.player, You)),
    "CopySpell": Effects._copy_spell,
    "CreateCopies": Effects._create_copies,
    "CreateTokens": Effects._create_tokens,
    "Gain": Effects._gain_abilities,
    "ChangeTypes": Effects._change_types,
    "WhenYouDo": Effects.of_resolving,
    **dict.fromkeys(
        ("Draw", "Mill", "Scry", "Surveil"), lambda read, word: read._dig(word.player, word.count)
    ),
    "TopOfLibrary": lambda read, word: read._dig(word.of, word.count),
    "PayFromLibrary": lambda read, word: times(gain_of(depth=1), word.count),
    "Shuffle": lambda read, word: gain_of(shuffles=True),
    "Every": lambda read, word: _wild_if(zone_bits(word.zones) >> LIBRARY & 1 == 1),
    "PayWith": lambda read, word: _wild_if(word.action == "return"),
    "Counter": lambda read, word: _wild_if(word.to not in ("graveyard", "exile")),
    "GoInstead": lambda read, word: _wild_if(word.to not in ("graveyard", "exile")),
    "MayPay": lambda read, word: total(
        [times(read.of(word.cost), word.times), read.of(word.then), read.of(word.otherwise)]
    ),
    "PregameAction": lambda read, word: Gain(),  # which is over by the first turn
    "Establish": Effects._establish,
    "Enact": Effects._enact,
}
Effects.understood = PLAIN | REPEATING | frozenset(_READERS)

"""The most that following an instruction can gain."""

from collections.abc import Callable, Sequence
from typing import Any

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import AllOf, Among
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import Every, Noted, Opponents, Pick, You
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state import words as kinds
from apnap.engine.state.abilities import Ability, Activated, Mana, ManaOutput, Modal, Spell, Target
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.mana_cost import PLENTY, total_of, types_in
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import (
    ABILITIES,
    BATTLEFIELD,
    COMMAND,
    EVERY_ZONE,
    HAND,
    LAND,
    LIBRARY,
    PLAYERS,
    STACK,
    zone_bits,
)
from apnap.engine.state.words import Amount, Number, Selector, Word
from apnap.goldfish.reading.harmless import PLAIN, REPEATING, names
from apnap.goldfish.reading.matching import Scope, could_match, is_the_opponents
from apnap.goldfish.search.gains import Gain, Use, source_of

EVERY_TYPE = types_in(PLENTY)
_MOST_TIMES = 20
_ACTIVE = (kinds.Effect, kinds.CostPart, kinds.Rewrite, kinds.Change, kinds.Selector)
# They only ever read the game.
_PASSIVE = (kinds.Filter, kinds.Amount, kinds.Condition, kinds.Pattern, Target)
_ONE_AT_A_TIME = names(
    "ChosenMana ManaOfColors ManaJustProduced ManaTheyCouldProduce CommanderMana "
    "ManaInCombination ManaOfColorChosen"
)
_SEATS = names("You Opponents EachPlayer EverySeat StartingWithYou")
_PLAYER_COUNT = 2
_ON_THE_STACK = 1 << STACK | 1 << ABILITIES
_IN_REACH = 1 << HAND | 1 << LIBRARY


def gain_of(**fields: Any) -> Gain:
    gain = Gain()
    for name, value in fields.items():
        setattr(gain, name, value)
    return gain


def wild() -> Gain:
    return gain_of(is_wild=True)


def total(gains: Sequence[Gain]) -> Gain:
    whole = Gain()
    for gain in gains:
        whole.add(gain)
    return whole


def times(gain: Gain, count: Amount | int | None) -> Gain:
    """With no `count`, any number of times."""
    number = count.number if isinstance(count, Number) else count
    if not gain.adds_up():
        return gain
    return total([gain] * number) if isinstance(number, int) and number <= _MOST_TIMES else wild()


def put_off(gain: Gain) -> Gain:
    """It may come in a later turn than the one in which it was paid for."""
    later = total([gain])
    later.stock, later.burst = gain.stock + gain.burst, 0
    return later


class Effects:
    """Reads instructions for one deck, against an opponent who has nothing but blank cards.

    A subclass says what abilities and lands are worth.
    """

    def __init__(
        self, cards: Sequence[Card], commanders: Sequence[Card], has_instants: bool
    ) -> None:
        self._cards = list(dict.fromkeys(cards))
        self._commanders = list(commanders)
        self._targets: Sequence[Target] = ()
        self._names: dict[str, Scope] = {}
        self._has_instants = has_instants
        within = (word for card in self._cards for word in words_within(card))
        faces = {face for card in self._cards for face in card.faces}
        made = [word for word in within if isinstance(word, Card) and word not in faces]
        self._everything = list(dict.fromkeys(made))  # the tokens too
        self._changeable = _changeable_among(self._everything)
        # Of the ability that is being read.
        self.bearer: str | None = None
        self.is_x_zero = False
        self.exiles_only_from_library = False
        self._whole: list[Word] = []

    def arriving(self, card: Card, is_tapped: bool) -> Gain:
        """What a permanent brings by entering the battlefield."""
        raise NotImplementedError

    def in_force(self, ability: Ability, uses: Amount | None) -> Gain:
        raise NotImplementedError

    def held(self, card: Card) -> list[Use]:
        raise NotImplementedError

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
        best = Gain()
        for mode in modal.modes:
            best.allow(total([self.of_resolving(mode), self.of(mode.cost)]))
        is_counted = modal.repeat or isinstance(modal.most, Number)
        return total([gain, times(best, modal.most if is_counted else len(modal.modes))])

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
        if not isinstance(getattr(word, "amount", None), Number):
            return None
        if isinstance(mana, Mana):
            units = mana.units
            return types_in(sum(units)), max(map(total_of, units)) * word.amount.number
        sort = type(mana).__name__
        if sort == "ManaTheyCouldProduce" and self._scope(word.of).is_the_opponents():
            return 0, 0
        return (EVERY_TYPE, word.amount.number) if sort in _ONE_AT_A_TIME else None

    def _add_mana(self, word: Any) -> Gain:
        output = self.output(word.mana)
        if output is None or not self.of(word.rider).is_nothing():
            return wild()
        return gain_of(burst=output[1], sources=[source_of(*output)])

    def repeated(self, gain: Gain, count: Amount) -> Gain:
        return Gain() if self.is_x_zero and isinstance(count, X) else times(gain, count)

    def _dig(self, player: Selector, count: Amount) -> Gain:
        return Gain() if isinstance(player, Opponents) else self.repeated(gain_of(depth=1), count)

    def _naming(self, word: Any) -> Gain:
        outer = self._names
        self._names = outer | {word.name: self._scope(word.what)}
        gain = self._parts(word)
        self._names = outer
        return gain

    def _for_each(self, word: Any) -> Gain:
        is_of_players = self._scope(word.of).zones == 1 << PLAYERS
        is_of_players = is_of_players or type(word.of).__name__ in _SEATS
        return times(self._parts(word), _PLAYER_COUNT if is_of_players else None)

    def _scope(self, what: Selector) -> Scope:
        return Scope(what, self._targets, self._names)

    def _pick(self, word: Pick) -> Gain:
        """A pick from the library is harmless among cards that something else has come upon."""
        parts = word.filter.filters if isinstance(word.filter, AllOf) else [word.filter]
        is_noted = any(isinstance(each, Among) and isinstance(each.of, Noted) for each in parts)
        return Gain() if is_noted and isinstance(word.among, Every) else self._parts(word)

    def _search(self, word: Search) -> Gain:
        if isinstance(word.player, Opponents):
            return Gain()
        if word.also:
            return wild()
        found = [card for card in self._cards if could_match(word.filter, card.traits)]
        moves = [part for part in words_within(word.then) if isinstance(part, Move)]
        each = gain_of(thinning=1, shuffles=True)
        each.add(self._found(found, moves))
        return total([self.of(word.then), self.repeated(each, word.count)])

    def _found(self, cards: list[Card], moves: list[Move]) -> Gain:
        """The best of the cards, in the best of the places that it may go to."""
        gain = Gain()
        for move in (each for each in moves if each.to == "battlefield"):
            for card in cards:
                arrival = self.arriving(card, move.arrival.tapped)
                gain.allow(total([arrival, gain_of(lands=int(_is_land(card)), finds=[card])]))
        if moves and all(move.to == "battlefield" for move in moves):
            return gain
        if not all(map(_is_land, cards)):
            return total([gain, gain_of(cards=cards)])
        played = Use(gain_of())
        played.is_land = True
        for use in (use for land in cards for use in self.held(land)):
            played.gain.allow(use.gain) if use.is_land else gain.uses.append(use)
        return total([gain, gain_of(uses=[played] if cards else [], finds=cards)])

    def _move(self, word: Move) -> Gain:
        scope = self._scope(word.what)
        origins = scope.zones & zone_bits(word.origins)
        parts = self._parts(word)
        is_plain = not word.arrival.transformed and word.arrival.face_down_as is None
        if word.to != "battlefield" and origins == 1 << COMMAND:
            return total([parts, gain_of(cards=self._commanders)])
        if word.to in ("graveyard", "exile"):
            return parts
        if word.to != "battlefield" and not origins & ~_IN_REACH:
            return parts
        if not is_plain or not (word.controller is None or _is_you(word.controller)):
            return wild()
        if word.to == "battlefield" and scope.is_found:
            return parts
        are_lands = all(_is_land(card) for card in self._cards if scope.could_hold(card.traits))
        if not origins & ~_IN_REACH and are_lands and isinstance(word.what, Pick):
            return total([parts, self.repeated(gain_of(drops=1), word.what.count)])
        again = self._replaying(scope, origins)
        if word.to != "battlefield":  # What has yet to be used counts as in hand already.
            is_in_play = origins & (1 << BATTLEFIELD | 1 << STACK)
            again.reuses, again.recalls = (again.replays, []) if is_in_play else ([], again.replays)
            again.replays = []
        return total([parts, again])

    def reusing(self, is_concerned: Callable[[Card], bool]) -> Gain:
        return gain_of(reuses=[card for card in self._everything if is_concerned(card)])

    def _replaying(self, scope: Scope, origins: int, is_spell: bool = False) -> Gain:
        if origins >> COMMAND & 1 and origins != EVERY_ZONE:
            return wild()
        if scope.is_the_opponents():
            return Gain()
        changeable = self._changeable if origins >> BATTLEFIELD & 1 else set()
        cards = [
            card
            for card in self._everything
            if card.faces or card in changeable or scope.could_hold(card.traits)
            if card.faces or not (is_spell and _is_land(card))
            if not (scope.holds_only_tokens() and card in self._cards)
        ]
        if scope.is_source and self.bearer is not None:
            cards = [card for card in cards if self.bearer in _names_of(card)] or cards
        return gain_of(replays=cards)

    def _untap(self, word: Any) -> Gain:
        """Wild, but for a land that the ability has just put onto the battlefield."""
        name = word.what.name if isinstance(word.what, Noted) and not word.what.on_source else None
        notes = [w for w in self._whole if name and getattr(w, "name", None) == name]
        notings: list[Any] = [w for w in notes if type(w).__name__ not in ("Noted", "Forget")]
        searches = [w for each in notings for w in words_within(each) if isinstance(w, Search)]
        if len(notings) != 1 or len(searches) != 1 or type(notings[0]).__name__ != "Noting":
            return wild()
        found = [card for card in self._cards if could_match(searches[0].filter, card.traits)]
        most = max((self.arriving(card, False).fresh for card in found), default=0)
        return times(gain_of(burst=most), searches[0].count)

    def _cast_now(self, word: Any) -> Gain:
        scope = self._scope(word.what)
        scope.filters.append(word.filter)
        return total([self._parts(word), self._replaying(scope, scope.zones)])

    def _copy_spell(self, word: Any) -> Gain:
        scope = self._scope(word.what)
        is_cast = any(isinstance(each, On) and each.events == ("cast",) for each in self._whole)
        return self._replaying(scope, EVERY_ZONE, is_cast or scope.zones == 1 << STACK)

    def _create_copies(self, word: Any) -> Gain:
        unlike = word.exceptions
        if unlike is not None and (unlike.name or unlike.abilities or "land" in unlike.types):
            return wild()
        return total([self._parts(word), self._replaying(self._scope(word.of), EVERY_ZONE)])

    def _create_tokens(self, word: Any) -> Gain:
        if any(map(_is_land, word.tokens)):
            return wild()
        each = total([self.arriving(token, word.arrival.tapped) for token in word.tokens])
        if type(word.player).__name__ not in ("You", "ControllerOf", "OwnerOf"):
            return wild()
        each.finds += [] if each.is_nothing() else word.tokens
        return total([self.repeated(each, word.count), self.of(word.arrival)])

    def _gain_abilities(self, word: Any) -> Gain:
        granted = Card("", "{0}", abilities=word.abilities)
        kit = granted.traits.kit
        is_idle = not (kit.cast_options or kit.may_cost_less or self.held(granted))
        return gain_of(hastens="haste" in word.keywords) if is_idle else wild()

    def _change_types(self, word: Any) -> Gain:
        makes_land = "land" in word.types or any(t in BASIC_LAND_TYPES for t in word.subtypes)
        return wild() if makes_land or word.chosen else gain_of(hastens=bool(word.loses))


def _changeable_among(cards: list[Card]) -> set[Card]:
    """Those that may have other types on the battlefield than are printed."""
    found = set()
    for card in cards:
        for word in words_within(card):
            if any(type(each).__name__ == "ChangeTypes" for each in getattr(word, "changes", ())):
                subject = getattr(word, "to", getattr(word, "affected", None))
                if subject is None or not subject.is_source():
                    return set(cards)
                found.add(card)
    return found


def _is_land(card: Card) -> bool:
    return card.traits.types & LAND != 0


def _names_of(card: Card) -> list[str]:
    return [each.name for each in (card, *card.faces)]


def _is_you(player: Selector) -> bool:
    return isinstance(player, You)


def _unless(is_wild: bool) -> Gain:
    return gain_of(is_wild=is_wild)


_READERS: dict[str, Callable[[Effects, Any], Gain]] = {
    "AddMana": Effects._add_mana,
    "Search": Effects._search,
    "Move": Effects._move,
    "Naming": Effects._naming,
    "Pick": Effects._pick,
    **dict.fromkeys(("ForEach", "ForEachAtOnce"), Effects._for_each),
    "Untap": Effects._untap,
    "CastNow": Effects._cast_now,
    "SetController": lambda read, word: _unless(not _is_you(word.player)),
    "TakeExtraTurns": lambda read, word: _unless(not _is_you(word.player)),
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
    "Every": lambda read, word: _unless(zone_bits(word.zones) >> LIBRARY & 1 == 1),
    "PayWith": lambda read, word: _unless(word.action == "return"),
    "Counter": lambda read, word: _unless(word.to not in ("graveyard", "exile")),
    "GoInstead": lambda read, word: _unless(word.to not in ("graveyard", "exile")),
    "MayPay": lambda read, word: total(
        [times(read.of(word.cost), word.times), read.of(word.then), read.of(word.otherwise)]
    ),
    "PregameAction": lambda read, word: Gain(),  # which is over by the first turn
    "Establish": lambda read, word: total(
        [read.in_force(word.ability, word.uses), read.of(word.about)]
    ),
    "Enact": lambda read, word: total(
        [*(read.in_force(each, None) for each in word.abilities), read.of(word.about)]
    ),
}

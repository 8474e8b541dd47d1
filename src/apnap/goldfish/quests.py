"""Turns properties and a deck into what the search needs."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

from apnap.core.errors import InvalidInput
from apnap.core.spelling import fold, quoted
from apnap.engine.mechanics.rare.card_naming import MORE
from apnap.engine.state import state as engine
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.terms import INSTANT, MAIN1, MAIN2, SORCERY
from apnap.engine.state.traits import Traits
from apnap.formats.card_json.vocabulary import values_in
from apnap.goldfish.conditions import ConditionError, LimitExceeded, compile_condition
from apnap.goldfish.deadline import PHASES, Deadline
from apnap.goldfish.properties import Property
from apnap.goldfish.reading.attacking import minding_of
from apnap.goldfish.reading.conditions import Name, Reading, Requirement, read_condition
from apnap.goldfish.reading.floating import Floating, minds_others_mana
from apnap.goldfish.reading.kits import faces_of
from apnap.goldfish.reading.promises import Reader
from apnap.goldfish.search.chronicle import PLAYER, Memory, Scribe, latest
from apnap.goldfish.search.floats import Floats
from apnap.goldfish.search.needs import PERMANENTS, Need
from apnap.goldfish.search.ordering import Taste
from apnap.goldfish.search.peace import AFTERMATH, EVERYTHING, TIMING, Peace
from apnap.goldfish.search.tree import Quest
from apnap.goldfish.search.watch import STEPS_A_TURN, Goal, Watch
from apnap.goldfish.state import State, names_of, type_line_of
from apnap.goldfish.table import Table

_MOST_ERRORS = 20  # different ones in a game
_MOST_ANSWERS = 100_000


class Quests:
    """`errors` gathers what the conditions raise, as pairs of a property's index and a message."""

    def __init__(
        self, table: Table, properties: Sequence[Property], is_pruned: bool, has_instants: bool
    ) -> None:
        self.errors: set[tuple[int, str]] = set()
        self._table = table
        self._properties = properties
        self._is_pruned = is_pruned
        self._has_instants = has_instants
        self._readings = [read_condition(each.code) for each in properties]
        reader = Reader(table.cards, table.commanders, has_instants)
        self._promises = reader.promises()
        self._sets = reader.sets
        self.can_foresee = not (table.opponents_cards or reader.acts_from_library())
        questions = {each for reading in self._readings for each in reading.questions}
        minds_mana = not all(reading.wants_only_more_mana for reading in self._readings)
        minds_mana = minds_mana or any(map(minds_others_mana, table.opponents_cards))
        floating = Floating(table.cards, "life" in questions, minds_mana)
        self._floats = Floats(floating.answer)
        self._minds_life = floating.minds_life or "opponent_life" in questions or not is_pruned
        minded = AFTERMATH * ("opponent_life" in questions)
        minded |= TIMING * any(_opens_after_main(each.deadline) for each in properties)
        minded = minded if is_pruned and self.can_foresee and not minds_mana else EVERYTHING
        self._peace = Peace(partial(minding_of, has_instants=has_instants), minded)
        self._words = _words_on(table.cards)
        self._made: dict[tuple[int | None, int | None], Quest] = {}

    def quest(self, only: int | None = None, by_turn: int | None = None) -> Quest:
        """For every property or `only` one, with all that are sought met `by_turn` if given."""
        if (only, by_turn) not in self._made:
            indexes = range(len(self._properties)) if only is None else [only]
            self._made[only, by_turn] = self._make(indexes, by_turn)
        return self._made[only, by_turn]

    def _make(self, indexes: Sequence[int], by_turn: int | None) -> Quest:
        goals, needs = [], []
        is_foreseen = self._is_pruned and self.can_foresee
        for place, index in enumerate(indexes):
            first, last = window_of(self._properties[index].deadline)
            last = last if by_turn is None else min(last, (by_turn + 1) * STEPS_A_TURN - 1)
            reading = self._readings[index]
            goals.append(Goal(first, last, self._check(index), reading.is_of_the_past))
            for required in reading.requirements if is_foreseen else ():
                needs += self._needs(place, last // STEPS_A_TURN, required)
        readings = [self._readings[index] for index in indexes]
        floats = self._floats if self._is_pruned else None
        watch = Watch(
            goals, Scribe(self._memory(readings)), floats, self._has_instants, self._is_in_deck
        )
        return Quest(watch, self._taste(readings), self._promises, needs, self._minds_life)

    def _check(self, index: int) -> Callable[[engine.State], bool]:
        wanted = self._properties[index]
        condition = compile_condition(wanted.code)

        def holds(game: engine.State) -> bool:
            try:
                return condition(State(game))
            except ConditionError as error:
                if len(self.errors) < _MOST_ERRORS:
                    self.errors.add((index, str(error)))
                return False
            except LimitExceeded as error:
                raise InvalidInput(f"{quoted(str(wanted))}: {error}") from None

        answers: dict[tuple[int, int, int], bool] = {}

        def holds_of_the_past(game: engine.State) -> bool:
            past = latest(game).digest, game.turn(), game.turns_taken(PLAYER)
            if past in answers:
                return answers[past]
            answer = holds(game)
            if not self.errors and len(answers) < _MOST_ANSWERS:
                answers[past] = answer
            return answer

        return holds_of_the_past if self._readings[index].is_of_the_past else holds

    def _needs(self, place: int, turn: int, required: Requirement) -> list[Need]:
        if required.sort == PERMANENTS:
            return [self.need_of_permanents(place, turn, required.words, required.count)]
        if isinstance(required.name, str) and fold(required.name) in self._made_names:
            return []
        cards = self._cards_named(required.name)
        turn = turn if required.turn is None else min(turn, required.turn)
        return [Need(place, turn, required.sort, cards, required.count)]

    def need_of_permanents(self, place: int, turn: int, words: Sequence[str], count: int) -> Need:
        """Of those that have the words in their type lines."""
        is_counted = partial(_could_have, words)
        cards = list(filter(is_counted, self._sets.everything))
        need = Need(place, turn, PERMANENTS, cards, count)
        need.makers = self._sets.able_to_multiply(is_counted)
        need.noun = " ".join([*words, "permanent" + "s" * (count != 1)])
        return need

    @cached_property
    def _made_names(self) -> set[str]:
        """Those of tokens, and of whatever else is not one of the player's cards."""
        cards = set(self._table.cards)
        made = {w for card in cards for w in words_within(card) if isinstance(w, Card)}
        made -= {face for card in cards for face in (card, *card.faces)}
        return {name for card in made for name in names_of(card.traits)}

    def _is_in_deck(self, word: str) -> bool:
        """Whether a type, a name or the start of a name is that of anything in the game."""
        start = word.removesuffix(MORE)
        return word in self._words or (
            start != word and any(w.startswith(start) for w in self._words)
        )

    def _cards_named(self, name: Name) -> list[Card]:
        if not isinstance(name, str):
            return list(self._table.commanders)
        return [card for card in set(self._table.cards) if fold(name) in names_of(card.traits)]

    def _memory(self, readings: list[Reading]) -> Memory:
        kinds, names = 0, set[str]()
        for reading in readings:
            kinds |= reading.past_kinds
            for name in reading.names or ():
                meant = (
                    [name] if isinstance(name, str) else [c.name for c in self._table.commanders]
                )
                names.update(map(fold, meant))
        is_any = any(reading.names is None for reading in readings)

        @lru_cache(maxsize=4096)
        def is_named(traits: Traits) -> bool:
            return is_any or not names.isdisjoint(names_of(traits))

        return Memory(kinds, is_named, any(reading.minds_order for reading in readings))

    def _taste(self, readings: list[Reading]) -> Taste:
        held = [r.name for each in readings for r in each.requirements if r.is_in_hand]
        to_hold = {card for name in held for card in self._cards_named(name)}
        names = [name for each in readings for name in each.mentioned]
        to_play = {card for name in names for card in self._cards_named(name)}
        is_narrow = all(each.is_narrow for each in readings)
        counted = [r.words for each in readings for r in each.requirements if r.sort == PERMANENTS]
        to_gather = {
            card
            for card in self._sets.cards
            for word in words_within(card)
            if isinstance(word, Card) and any(_could_have(each, word) for each in counted)
        }
        return Taste(
            self._promises, self._floats, to_play, to_hold, to_gather, is_narrow, self._peace
        )


def _opens_after_main(deadline: Deadline) -> bool:
    """Whether it is first checked between the two main phases, or in the second."""
    return MAIN1 < window_of(deadline)[0] % STEPS_A_TURN <= MAIN2


def _could_have(words: Sequence[str], card: Card) -> bool:
    """Whether it could be a permanent with them in its type line, by what is printed on it."""
    faces = [card.traits, *faces_of(card)]
    return any(not face.types & (INSTANT | SORCERY) for face in faces) and all(
        any(word in type_line_of(face) or face.has_subtype(word) for face in faces)
        for word in words
    )


def _words_on(cards: Sequence[Card]) -> set[str]:
    """Every text in the cards' definitions, which takes in their names and types."""
    words = {word for card in set(cards) for word in words_within(card)}
    return {value for word in words for _, value in values_in(word) if isinstance(value, str)}


def window_of(deadline: Deadline) -> tuple[int, int]:
    """The first and the last moment at which a condition is checked."""
    first, last = (deadline.turn * STEPS_A_TURN + step for step in PHASES[deadline.phase])
    if deadline.timing == "before":
        return 0, first - 1
    return (0 if deadline.timing == "by" else first), last

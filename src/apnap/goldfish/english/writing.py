"""Writes the code for one reading of a sentence."""

from dataclasses import replace

from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english import timing
from apnap.goldfish.english.code import Code, compared, denied, joined
from apnap.goldfish.english.counting import THIS_TURN, Count, Counting, Turns, total
from apnap.goldfish.english.grammar.things import NONLAND, PERMANENT
from apnap.goldfish.english.meaning import (
    HIGH,
    NONE,
    SOME,
    Amount,
    Claim,
    Comparison,
    Logic,
    Meaning,
    Measure,
    Name,
    Note,
    NotUnderstood,
    Things,
    Translation,
    When,
    statements,
)
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.english.qualities import fits

_LINE_WIDTH = 88
_BOTH_COMMANDERS = Things(names=(Name(face="both"),))


def write(
    meaning: Meaning, names: DeckNames, deadline: Deadline | None, event_turn: int | None
) -> Translation:
    """An event that has no time of its own is of `event_turn`, or else of the whole game."""
    writer = _Writer(names, event_turn)
    meaning = writer.completed(meaning)
    writer.deadline, notes = timing.settled(meaning, deadline)
    code = writer.code(meaning)
    body = code.text
    if len(body) > _LINE_WIDTH and code.parts:
        body = f"\n{code.word} ".join(part.as_operand() for part in code.parts)
    return Translation(writer.deadline, body, tuple(dict.fromkeys(writer.notes + notes)))


class _Writer(Counting):
    deadline: Deadline

    def __init__(self, names: DeckNames, event_turn: int | None) -> None:
        super().__init__(names)
        self._event_turn = event_turn
        self._timed_event = ""

    def completed(self, meaning: Meaning) -> Meaning:
        """With what the words left unsaid filled in."""
        if isinstance(meaning, Logic):
            return replace(meaning, parts=tuple(map(self.completed, meaning.parts)))
        if not isinstance(meaning, Claim):
            return meaning
        if meaning.things == _BOTH_COMMANDERS:
            if len(self.deck.commanders) != 2:
                raise NotUnderstood("the deck does not have two commanders")
            each = [Things(names=(Name(card),)) for card in self.deck.commanders]
            both = tuple(replace(meaning, things=things) for things in each)
            return self.completed(Logic("and", both, is_grouped=True))
        if meaning.is_unplaced:
            meaning = self._guessed(meaning)
        self._timed_event = meaning.event if meaning.when else ""
        if meaning.event and meaning.when is None and self._event_turn is not None:
            self.notes.append(Note(f"only what happens on turn {self._event_turn} counts", HIGH))
            return replace(meaning, when=When(first=self._event_turn, last=self._event_turn))
        return meaning

    def _guessed(self, claim: Claim) -> Claim:
        """`4 lands` are in play, and `7 cards` in hand. `Sol Ring on turn 1` is played."""
        things = claim.things
        if claim.when and self._timed_event and not claim.is_had:
            return replace(claim, event=self._timed_event)  # `cast A on turn 1 and B on turn 2`
        if not things.names:
            is_held = not things.qualities or (NONLAND,) in things.qualities[-1:]
            kinds = {each.word for either in things.qualities for each in either}
            if is_held or kinds & {"Instant", "Sorcery"}:
                if things.qualities and not claim.is_had:
                    self.notes.append(Note("the spells are read as cast"))
                    return replace(claim, event="cast")
                self.notes.append(Note("the cards are read as in hand"))
                return replace(claim, places=("hand",))
            if claim.amount is None:
                self.notes.append(Note("a kind of card with no count is read as one in play"))
            return replace(claim, places=("battlefield",))
        said = " or ".join(name.card or "the commander" for name in things.names)
        facts = [self.deck.facts[n.card] for n in things.names if n.card in self.deck.facts]
        is_permanent = all(fits(each, ((PERMANENT,),)) for each in facts)
        if not claim.is_had and (claim.when or not is_permanent):
            self.notes.append(Note(f"{said} is read as played or cast"))
            return replace(claim, event="played")
        place = "battlefield" if is_permanent else "hand"
        if any(name.card for name in things.names):
            self.notes.append(Note(f"{said} is read as {'in play' if is_permanent else 'in hand'}"))
        return replace(claim, places=(place,))

    def code(self, meaning: Meaning) -> Code:
        match meaning:
            case Logic("not", (part,)):
                return denied(self.code(part))
            case Logic(word, parts):
                self._doubt_scope(meaning)
                return joined(word, [self.code(part) for part in parts])
            case Measure():
                return self._measure(meaning)
            case Comparison(more, fewer):
                return Code(f"{self._in_places(more).number} > {self._in_places(fewer).number}")
        assert isinstance(meaning, Claim)
        if meaning.event:
            return self._event(meaning)
        return _tested(self._in_places(meaning), meaning.amount)

    def _doubt_scope(self, logic: Logic) -> None:
        if any(isinstance(p, Logic) and p.word != "not" and not p.is_grouped for p in logic.parts):
            self.notes.append(
                Note('"and" is read as binding tighter than "or": brackets settle it')
            )
        is_denied = [isinstance(part, Logic) and part.word == "not" for part in logic.parts]
        if logic.word == "or" and is_denied[0] and not all(is_denied):
            self.notes.append(Note('"not" is read as ending at "or"'))
        events = [each for each, _ in statements(logic) if isinstance(each, Claim) and each.event]
        is_timed = any(e.when and (e.when.first or e.when.span != "within") for e in events)
        if is_timed and any(each.when is None for each in events):
            self.notes.append(Note("the time is read as applying only to the part next to it"))

    def _measure(self, measure: Measure) -> Code:
        self._tell(measure.note)
        if measure.name == "damage":
            least, most = (
                None if bound is None else self.deck.life - bound
                for bound in (measure.amount.most, measure.amount.least)
            )
            return compared("state.opponent_life", Amount(least, most))
        is_method = measure.name.startswith(("total", "max"))
        return compared(f"state.{measure.name}{'()' * is_method}", measure.amount)

    def _in_places(self, claim: Claim) -> Count:
        self._tell_of(claim)
        if len(claim.places) > 1 and claim.amount not in (None, SOME, NONE):
            self.notes.append(Note("the two zones are counted together"))
        return total([self.in_place(claim.things, place) for place in claim.places])

    def _event(self, claim: Claim) -> Code:
        self._tell_of(claim)
        when = claim.when or When()

        def during(turns: Turns) -> Code:
            return _tested(self.happened(claim, turns), claim.amount)

        if when.turns:
            parts = [during(Turns(str(turn))) for turn in when.turns]
            is_all = when.span == "each" or (claim.amount == NONE)  # `no land on turn 1 or 2`
            return joined("and" if is_all else "or", parts)
        if when.span in ("each", "some"):
            return Code(f"state.{when.span}_turn(lambda t: {during(Turns('t')).text})")
        if when.span in ("now", "previous"):
            return during(Turns(THIS_TURN if when.span == "now" else f"{THIS_TURN} - 1"))
        if when.deadline and when.deadline.timing == "at_end_of":
            self.notes.append(Note("whatever has happened by then counts"))
        if when.first is not None and when.first == when.last:
            return during(Turns(str(when.first)))
        code = during(Turns(None, when.first, when.last))
        return self._with_opening_hand(claim, when, code) if claim.event == "drawn" else code

    def _with_opening_hand(self, claim: Claim, when: When, drawn: Code) -> Code:
        """Whoever asks for the odds of drawing a card means its being in the opening hand too."""
        if claim.source or when.first or claim.things == Things():
            return drawn
        is_watched_throughout = self.deadline.timing != "at_end_of"
        is_to_the_end = when.last is None or when.last >= self.deadline.turn
        if is_watched_throughout and is_to_the_end and claim.amount in (None, SOME):
            self.notes.append(Note("being in hand counts too, since the opening hand is not drawn"))
            return joined("or", [_tested(self.in_place(claim.things, "hand"), SOME), drawn])
        self.notes.append(Note('the opening hand does not count as drawn: "in hand" counts it'))
        return drawn

    def _tell_of(self, claim: Claim) -> None:
        source = [claim.source.name] if claim.source and claim.source.name else []
        for note in (claim.things.note, *(name.note for name in (*claim.things.names, *source))):
            self._tell(note)

    def _tell(self, note: Note | None) -> None:
        if note:
            self.notes.append(note)


def _tested(count: Count, amount: Amount | None) -> Code:
    amount = replace(amount or SOME, is_bare=False)
    if count.exists and amount == SOME:
        return count.exists
    if count.exists and amount == NONE:
        return denied(count.exists)
    if count.number is None:
        raise NotUnderstood("the state tells whether an ability succeeded, but not how often")
    return compared(count.number, Amount(0, 0) if amount == NONE else amount)

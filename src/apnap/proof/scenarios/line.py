"""One line of play through a scenario. It runs until it has to choose between answers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from apnap.engine.rules.attacking import is_ready_to_attack
from apnap.engine.rules.counters import put_counters
from apnap.engine.rules.questions import applies
from apnap.engine.state import choice as shapes
from apnap.engine.state import flags, terms
from apnap.engine.state.choice import Choice, Observer, card_of, verb_of
from apnap.engine.state.event import STEP, Event
from apnap.engine.state.state import State
from apnap.engine.state.statics import ATTACK_COST, BLOCK_COST, CANT_ATTACK
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, STACK
from apnap.proof.driving import combat, moves
from apnap.proof.driving.aiming import Aim
from apnap.proof.driving.expectations import Expectation, judge
from apnap.proof.driving.log import Log, pending
from apnap.proof.driving.moves import Move
from apnap.proof.driving.references import Ref, objects_in
from apnap.proof.driving.session import Edit, Session
from apnap.proof.driving.thrift import by_thrift, is_payment
from apnap.proof.results import Mismatch
from apnap.proof.scenarios.hints import Answer, by_likelihood, hinted, priced, shares
from apnap.proof.scenarios.scenario import COMBAT_ENTRIES, Entry, Scenario

MOST_CHOICES = 50_000  # enough for a loop to run into the game's own limit
_ABOUT_MANA = ("playable", "mana", "tapped")


@dataclass(frozen=True)
class Ending:
    """A line passed if it has no `mismatches`. `progress` is how much of the scenario it met."""

    mismatches: tuple[Mismatch, ...]
    progress: int
    may_be_mana: bool = False


class Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class _PastTheStop(Exception):
    pass


class Line(Observer):
    def __init__(self, scenario: Scenario, session: Session, log: Log | None = None) -> None:
        self.scenario = scenario
        self.session = session
        self.entries = scenario.script
        self.hints = scenario.hints
        self._log = log
        self.effort = 0  # since it was cloned: for each choice, the permanents in play
        self._choices = 0
        self._is_at_stop = False
        self._under_way: tuple[Entry, Aim] | None = None
        self._last_pick = ""  # the kind of the last choice, if an object was named for it
        self._declared: tuple[int, ...] = ()  # the creatures that have used up an entry
        self._tried: tuple[Entry, ...] = ()  # attacks that need not have happened
        self._declined: tuple[Entry, ...] = ()  # attacks that were left to another creature
        session.state.observer = self

    def clone(self) -> Line:
        twin = Line(self.scenario, self.session.clone())
        vars(twin).update({**vars(self), "session": twin.session, "effort": 0})
        return twin

    # The observer's seam

    def saw(self, state: State, event: Event) -> None:
        if event.kind == STEP and state.turn() >= self.scenario.stop_turn:
            stop = (self.scenario.stop_turn, self.scenario.stop_step)
            if (state.turn(), event.amount) == stop and event.amount != terms.UNTAP:
                self._is_at_stop = True
            elif self._is_at_stop or (state.turn(), event.amount) >= stop:
                raise _PastTheStop
        if self._log is not None:
            self._log.saw(state, event)

    def rewound(self, count: int) -> None:
        if self._log is not None:
            self._log.rewound(count)

    # Playing

    def begin(self, edit: Edit) -> None:
        self._edit(edit)

    def answers(self) -> list[Answer]:
        """Play on to a choice that has several answers. Raises Ended instead at the end."""
        while True:
            choice = self.session.state.choice
            if choice is None:
                raise self._judged()
            self._choices += 1
            self.effort += len(self.session.state.permanents())
            if self._choices > MOST_CHOICES:
                raise self._failed("the game reaches the stop", f"over {MOST_CHOICES:,} choices")
            if choice.kind == "priority":
                answers = self._at_priority(choice)
            elif choice.kind in combat.COMBAT_KINDS:
                answers = self._in_combat(choice)
            else:
                answers = self._at_decision(choice)
            if len(answers) > 1:
                return answers
            if answers:
                self.take(answers[0])

    def take(self, answer: Answer) -> None:
        session, entry = self.session, answer.entry
        state, choice = session.state, session.state.choice
        assert choice is not None
        if answer.hint is not None:
            gone = (answer.hint, answer.dropped)
            self.hints = tuple(tuple(h for h in own if h not in gone) for own in self.hints)
        if entry is not None and entry.do == "add_counters":
            self._use(entry)
            self._edit(partial(_add_counters, entry, answer.value))
            return
        taken = card_of(answer.value) if choice.shape == shapes.ACTIONS else answer.value
        if answer.meant not in (NOBODY, taken):
            session.trade(answer.meant, taken)
        if entry is not None:
            self._note_entry(choice, entry, answer)
        is_named = answer.hint is not None or entry is not None
        self._last_pick = choice.kind if is_named and answer.value != NOBODY else ""
        if self._log is not None and choice.kind != "priority":
            self._log.note_answer(state, answer.value)
        try:
            session.answer(answer.value)
        except _PastTheStop:
            raise self._stopped() from None

    def _note_entry(self, choice: Choice, entry: Entry, answer: Answer) -> None:
        state, labels, value = self.session.state, self.session.labels, answer.value
        if choice.kind == "priority" and entry.move is not None:
            self._use(entry)
            self._under_way = entry, Aim.of(state, labels, entry.move, value)
        elif choice.kind in combat.COMBAT_KINDS and value == NOBODY:
            self._declined += (entry,)
        elif choice.kind in combat.COMBAT_KINDS:
            self._use(entry)
            self._declared += (choice.subject,)
        elif self._under_way is not None:
            self._under_way = entry, self._under_way[1].after(value, answer.meant)

    def _edit(self, edit: Edit) -> None:
        try:
            self.session.edit(edit)
        except _PastTheStop:
            raise self._stopped() from None

    def _use(self, entry: Entry) -> None:
        self.entries = tuple(each for each in self.entries if each is not entry)

    # Priority

    def _at_priority(self, choice: Choice) -> list[Answer]:
        state = self.session.state
        self._finish_move()
        self._finish_declaration()
        now = (state.turn(), state.step(), choice.player)
        for entry in self.entries:
            if entry.turn < now[0] and self._is_owed(entry):
                raise self._failed(entry.text, "its moment passed without it", True)
            if (entry.turn, entry.step, entry.player) == now and entry.do not in COMBAT_ENTRIES:
                return self._follow(choice, entry)
        return [Answer(shapes.PASS)]

    def _follow(self, choice: Choice, entry: Entry) -> list[Answer]:
        """No answers mean that the entry is used up and the player still has priority."""
        state, labels = self.session.state, self.session.labels
        stack = state.cards(0, STACK)
        awaited, outlasted = entry.in_response_to, entry.after
        if awaited is not None and not awaited.among(state, labels, stack):
            return [Answer(shapes.PASS)]
        if outlasted is not None and outlasted.among(state, labels, stack):
            return [Answer(shapes.PASS)]
        if entry.move is not None:
            return self._ways_to_make(choice, entry, entry.move)
        if entry.do == "add_counters" and entry.card is not None:
            bearers = entry.card.among(state, labels, objects_in(state, BATTLEFIELD))
            bearers.sort(key=lambda card: state.controller(card) != entry.player)
            if not bearers:
                raise self._failed(entry.text, "there is no such permanent")
            return priced([Answer(card, entry=entry) for card in bearers], [])
        if entry.expect is not None:
            holds, actual = judge(state, labels, entry.expect)
            if not holds:
                raise self._failed(entry.text, str(actual), _may_be_mana(entry.expect))
        if entry.do != "resolve_stack" or not stack:
            self._use(entry)
        return [Answer(shapes.PASS)] if stack and entry.expect is None else []

    def _ways_to_make(self, choice: Choice, entry: Entry, move: Move) -> list[Answer]:
        state = self.session.state
        found = moves.matches(state, self.session.labels, move, choice.values)
        if move.mana:
            found = [
                each
                for each in found
                if not moves.adds_only_as_any_color(state, each.action, move.mana)
            ]
        floats = [] if move.mana else moves.mana_to_float(state, choice.values)
        if not found and not floats:
            raise self._failed(entry.text, pending(state), True)
        answers = [Answer(each.action, entry=entry, meant=each.meant) for each in found]
        ways = {
            each: moves.way_of(state, each.value)
            for each in answers
            if verb_of(each.value) == shapes.CAST_SPELL
        }
        advised = [
            replace(answer, hint=hint)
            for hint in (self.hints[choice.player] if len(set(ways.values())) > 1 else ())
            for answer, way in ways.items()
            if (hint.kind == "keyword" and hint.word == way)
            or (hint.kind == "alternative_cost" and hint.number == (way != moves.NORMAL))
        ]
        return priced(advised + answers, floats, True)

    def _finish_move(self) -> None:
        if self._under_way is None:
            return
        (entry, aim), state = self._under_way, self.session.state
        self._under_way = None
        if state.withdrawn():
            raise self._failed(entry.text, "it could not be completed, and was reversed", True, -1)
        if not aim.is_met(state):
            raise self._failed(entry.text, f"its targets are {aim.named(state)}", False, -1)

    # Other decisions

    def _at_decision(self, choice: Choice) -> list[Answer]:
        state, labels = self.session.state, self.session.labels
        if self._under_way is not None:
            entry, aim = self._under_way
            if dictated := aim.dictated(state, choice).items():
                return priced([Answer(new, entry=entry, meant=old) for new, old in dictated], [])
        hints = self.hints[choice.player]
        advised = shares(state, labels, choice, self.scenario.hints[choice.player])
        if choice.kind != "way_to_pay":
            advised += hinted(state, labels, choice, hints)
        if is_payment(choice):
            later = [
                each.move or (each.expect and each.expect.move) or _fighting(each)
                for each in self.entries
                if each.player == choice.player and each.turn <= state.turn() + 1
            ]
            return priced(advised, by_thrift(state, choice, filter(None, later)), True)
        return priced(advised, by_likelihood(state, choice, self._last_pick == choice.kind))

    # Combat

    def _fights(self, kind: str) -> list[Entry]:
        turn = self.session.state.turn()
        return [each for each in self.entries if each.do == kind and each.turn == turn]

    def _in_combat(self, choice: Choice) -> list[Answer]:
        state, labels = self.session.state, self.session.labels
        entries = [each for each in self._fights(choice.kind) if each.player == choice.player]
        pairings = [_pairing(each) for each in entries]
        found = combat.fits(state, labels, choice, pairings)
        if found and combat.drags_others_in(state, labels, choice, pairings, found[0]):
            found = []
        if not found:
            return priced([], [NOBODY] if NOBODY in choice.values else choice.values)
        answers = {
            (pairings[fit.place], fit.value): Answer(
                fit.value, 0, None, entries[fit.place], fit.meant
            )
            for fit in found[::-1]
        }
        ways = [answers[pairings[fit.place], fit.value] for fit in found]
        card = pairings[found[0].place].card
        mine = state.cards(choice.player, BATTLEFIELD)
        later = card.among(state, labels, mine[mine.index(choice.subject) + 1 :])
        wanted = sum(each.card == card for each in pairings)
        if NOBODY in choice.values and card.nth is None and len(later) >= wanted:
            ways.append(Answer(NOBODY, entry=entries[found[0].place]))
        return priced([*self._unpaid(choice), *dict.fromkeys(ways)], [])

    def _unpaid(self, choice: Choice) -> list[Answer]:
        """A creature stays out if it would cost something, and the next hint is not to pay."""
        question = ATTACK_COST if choice.kind == "attack" else BLOCK_COST
        if NOBODY not in choice.values or not self.session.state.is_answered(question):
            return []
        hints = [hint for hint in self.hints[choice.player] if hint.kind == "yes"]
        return [Answer(NOBODY, hint=hint) for hint in hints[:1] if not hint.number]

    def _finish_declaration(self) -> None:
        """Credit the entries of creatures that had no choice, and note those that were left out."""
        state, labels = self.session.state, self.session.labels
        if state.step() not in (terms.DECLARE_ATTACKERS, terms.DECLARE_BLOCKERS):
            self._declared = ()
            return
        kind = "attack" if state.step() == terms.DECLARE_ATTACKERS else "block"
        for entry in self._fights(kind):
            pairing = _pairing(entry)
            for card in combat.fighters(state, kind):
                if card not in self._declared and combat.is_made(state, labels, pairing, card):
                    self._declared += (card,)
                    self._use(entry)
                    break
            else:
                if kind == "attack" and entry not in self._tried and self._was_able(entry):
                    self._tried += (entry,)

    def _was_able(self, entry: Entry) -> bool:
        """Whether only its cost or the rest of the declaration can have kept it from attacking."""
        state, labels = self.session.state, self.session.labels
        card, foe = _pairing(entry)
        foes = foe.among(state, labels, [*range(state.player_count), *state.permanents()])
        return any(
            is_ready_to_attack(state, each) and not applies(state, CANT_ATTACK, each, attacked)
            for each in card.among(state, labels, state.cards(entry.player, BATTLEFIELD))
            for attacked in foes
            if not state.is_attacking(each)
        )

    def _is_owed(self, entry: Entry) -> bool:
        if entry.do not in COMBAT_ENTRIES or entry in self._declined:
            return True
        return entry.do == "attack" and entry not in self._tried

    # The end

    def _stopped(self) -> Ended:
        """Judge the game as it was before the step that has just been seen to begin."""
        state = self.session.state
        state.observer = None
        state.rewind(state.checkpoint)
        return self._judged()

    def _judged(self) -> Ended:
        state, labels = self.session.state, self.session.labels
        unused = [each for each in self.entries if self._is_owed(each)]
        mismatches = [Mismatch(each.text, "it was never used") for each in unused]
        may_be_mana = False
        for expectation in self.scenario.expect:
            holds, actual = judge(state, labels, expectation)
            if not holds:
                mismatches.append(Mismatch(expectation.text, str(actual)))
                may_be_mana = may_be_mana or _may_be_mana(expectation)
        progress = len(self.scenario.script) + len(self.scenario.expect) - len(mismatches)
        return Ended(Ending(tuple(mismatches), progress, may_be_mana))

    def _failed(self, expected: str, actual: str, may_be_mana: bool = False, lag: int = 0) -> Ended:
        progress = len(self.scenario.script) - len(self.entries) + lag
        return Ended(Ending((Mismatch(expected, actual),), progress, may_be_mana))


def _pairing(entry: Entry) -> combat.Pairing:
    return combat.Pairing(entry.card or Ref(""), entry.foe or Ref(""))


def _fighting(entry: Entry) -> Move | None:
    """A creature that is to fight had better not be tapped for mana."""
    return None if entry.card is None else Move(entry.do, entry.card.name)


def _may_be_mana(expectation: Expectation) -> bool:
    return expectation.what in _ABOUT_MANA or expectation.tapped is not None


def _add_counters(entry: Entry, card: int, state: State) -> None:
    put_counters(state, card, entry.counter, entry.count, entry.player)
    state.set_stage(flags.SETTLE)

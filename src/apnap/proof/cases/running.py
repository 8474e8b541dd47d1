"""Playing a case, line by line."""

from functools import partial

from apnap.api.cards import Cards
from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.rules import loop
from apnap.engine.rules.chance import fix_results
from apnap.engine.rules.counters import put_counters
from apnap.engine.rules.mana_pool import change_pool
from apnap.engine.state import choice as shapes
from apnap.engine.state import flags
from apnap.engine.state.state import State
from apnap.engine.state.terms import LIBRARY, STACK
from apnap.formats.forge.counters import UNMODELLED_COUNTERS
from apnap.proof.cases.case import Add, Asked, Can, Case, Contents, Fix, GoTo, Line, Resolve
from apnap.proof.cases.starting import pool_for, start
from apnap.proof.driving import combat
from apnap.proof.driving.acting import Actor, Refused
from apnap.proof.driving.expectations import Expectation, is_keyword_in_game, judge
from apnap.proof.driving.log import Log, moment, pending
from apnap.proof.driving.phrases import Act
from apnap.proof.driving.references import Ref, names_in_game, names_of, unknown_in
from apnap.proof.legality.trying import Undecided, attempt
from apnap.proof.results import Mismatch, Result, Status, crashed


def run_case(case: Case, cards: Cards) -> Result:
    """It is played unobserved, as real games are, and again with a log only if it fails."""
    try:
        if not Run(case, cards, None).play():
            return Result(case.id, Status.PASSED)
        log = Log()
        mismatches = Run(case, cards, log).play()
        return Result(case.id, Status.FAILED, case.where, tuple(mismatches), tuple(log.lines()))
    except Unsupported as error:
        return Result(case.id, Status.UNSUPPORTED, str(error))
    except Error:
        raise
    except Exception as error:
        return crashed(case.id, error)


class Run:
    def __init__(self, case: Case, cards: Cards, log: Log | None) -> None:
        self._case = case
        self._cards = pool_for(case, cards)
        self.actor = Actor(start(case, self._cards), case.options.mana is None, log)

    def play(self) -> list[Mismatch]:
        """A move that is refused ends the run. An expectation that fails does not."""
        lines = self._case.lines
        mismatches: list[Mismatch] = []
        for place, line in enumerate(lines):
            acts = [
                each.statement for each in lines[place + 1 :] if isinstance(each.statement, Act)
            ]
            self.actor.later = [act.move for act in acts if act.move and not act.is_new]
            expected = f"line {line.number}: {line.text}"
            try:
                actual = self._follow(line)
            except (Refused, Undecided) as refusal:
                return [*mismatches, Mismatch(expected, str(refusal))]
            if actual is not None:
                mismatches.append(Mismatch(expected, actual))
        return mismatches

    def _follow(self, line: Line) -> str | None:
        """What is the case instead, if it is an expectation that fails."""
        actor, statement = self.actor, line.statement
        if isinstance(statement, Can):
            return self._can(line, statement)
        if isinstance(statement, Asked):
            return self._asked(statement)
        if isinstance(statement, Contents):
            self._check_names(line, statement.player, list(statement.cards))
            return self._contents(statement)
        if isinstance(statement, Expectation):
            refs = [ref for ref in (statement.card, statement.other) if ref is not None]
            self._check_names(line, statement.player, refs)
            if statement.what == "keyword" and not is_keyword_in_game(
                actor.state, statement.detail
            ):
                raise Refused(f"nothing in the game could have {quoted(statement.detail)}")
            holds, actual = judge(actor.state, actor.session.labels, statement)
            return None if holds else f"{statement.what} {statement.detail}".strip() + f": {actual}"
        if isinstance(statement, Fix):
            actor.priority()
            actor.session.edit(lambda state: fix_results(state, statement.results))
            return None
        actor.replies = statement.answers
        if isinstance(statement, Act):
            self._act(line, statement)
        elif isinstance(statement, Resolve):
            actor.resolve(statement.is_one)
        elif isinstance(statement, GoTo):
            self._go_to(statement)
        else:
            self._add(line, statement)
        if actor.replies:
            raise Refused(f"{quoted(actor.replies[0])} answers nothing: {pending(actor.state)}")
        return None

    def _check_names(self, line: Line, player: int | None, refs: list[Ref]) -> None:
        """A misspelled name would make `cannot` and `no` come true."""
        state, where = self.actor.state, f"{self._case.source}:{line.number}"
        if player is not None and player >= state.player_count:
            raise InvalidInput(f"{where}: p{player} is not one of the players here")
        for name in unknown_in(state, self.actor.session.labels, refs):
            hint = did_you_mean(name, names_in_game(state))
            raise Refused(f"nothing in the game is named {quoted(name)}{hint}")

    # Doing

    def _ready(self, line: Line, actor: Actor, act: Act) -> None:
        """Bring priority to the player, and give them a new card if the act asks for one."""
        self._check_names(line, act.player, act.refs()[act.is_new :])
        if act.move is not None or act.verb == "pass":
            actor.give_priority(act.player)
        if act.move is not None and act.is_new:
            actor.supply(act.player, self._cards.definition(act.move.card), act.verb == "cast")

    def _act(self, line: Line, act: Act) -> None:
        actor = self.actor
        self._ready(line, actor, act)
        if act.move is not None:
            before = actor.clone()
            try:
                actor.make(act.move)
            except Refused as refusal:
                raise Refused(_objection(before, act) or str(refusal)) from None
        elif act.verb == "pass":
            actor.answer(shapes.PASS)
            actor.settle()
        elif act.verb == "concede":
            if actor.state.choice is None or actor.state.has_lost(act.player):
                raise Refused(_objection(actor, act))
            loop.concede(actor.state, act.player)
            actor.settle()
        elif act.verb == "choose":
            self._choose(act)
        else:
            before = actor.clone()
            is_reached = actor.reach_declaration(act.verb, act.player)
            if not is_reached or not actor.declare(act.verb, act.player, act.pairings):
                raise Refused(_objection(before, act) or pending(actor.state))

    def _choose(self, act: Act) -> None:
        """Every reply is this player's own to give."""
        actor = self.actor
        actor.replies = ()
        for reply in act.answers:
            choice = actor.state.choice
            if choice is None or choice.kind == "priority" or choice.player != act.player:
                raise Refused(pending(actor.state))
            if not actor.reply(reply):
                raise Refused(f"{quoted(reply)} is no option: {pending(actor.state)}")
            actor.settle()

    def _go_to(self, goal: GoTo) -> None:
        actor = self.actor
        if not actor.waits_for("priority", *combat.COMBAT_KINDS) and not actor.replies:
            raise Refused(pending(actor.state))
        origin = (actor.state.turn(), actor.state.step())
        last_turn = origin[0] + 1 if goal.turn is None else goal.turn
        has_left = goal.turn is not None

        def is_there(state: State) -> bool:
            nonlocal has_left
            if state.turn() > last_turn:
                raise Refused(f"nobody got priority there, and it is now {moment(state).lower()}")
            has_left = has_left or (state.turn(), state.step()) != origin
            return has_left and state.step() == goal.step and goal.turn in (None, state.turn())

        actor.run_until(is_there)

    def _add(self, line: Line, addition: Add) -> None:
        actor, state = self.actor, self.actor.state
        if addition.kind in UNMODELLED_COUNTERS:
            raise Unsupported(f"{addition.kind} counters are not modelled")
        self._check_names(line, None, [addition.bearer])
        actor.priority()
        pool = [*range(state.player_count), *state.permanents()]
        bearers = addition.bearer.among(state, actor.session.labels, pool)
        if not bearers:
            raise Refused(f"no {addition.bearer} is on the battlefield")
        actor.session.edit(partial(_add_to, bearers[0], addition))
        actor.settle()

    # Expecting

    def _can(self, line: Line, claim: Can) -> str | None:
        trial, act = self.actor.clone(), claim.act
        if trial.waits_for("priority"):
            self._ready(line, trial, act)
        else:
            self._check_names(line, act.player, act.refs()[act.is_new :])
        try:
            attempt(trial, act)
        except Illegal as illegal:
            if claim.is_legal or claim.because not in ("", *illegal.rules):
                return _cited(illegal)
            return None
        return None if claim.is_legal else "it can be done"

    def _asked(self, claim: Asked) -> str | None:
        choice = self.actor.state.choice
        if choice is not None and choice.player == claim.player:
            if choice.kind == claim.kind or (not claim.kind and choice.kind != "priority"):
                return None
        return pending(self.actor.state)

    def _contents(self, claim: Contents) -> str | None:
        state, labels = self.actor.state, self.actor.session.labels
        is_ordered = claim.zone in (LIBRARY, STACK)
        cards = state.cards(claim.player or 0, claim.zone)[:: -1 if is_ordered else 1]
        left, has_all = cards.copy(), True
        for ref in claim.cards:
            fitting = ref.among(state, labels, left[:1] if is_ordered else left)
            has_all = has_all and bool(fitting)
            left = [card for card in left if card not in fitting[:1]]
        if has_all and (claim.may_hold_more or not left):
            return None
        return "; ".join(_shown(state, card) for card in cards) or "empty"


def _shown(state: State, card: int) -> str:
    play = state.play(card)
    if state.is_ability(card) and play is not None:
        return f"ability of {names_of(state, state.recall(play.source))[0]}"
    return names_of(state, card)[0]


def _cited(illegal: Illegal) -> str:
    return f"{illegal} (CR {', '.join(illegal.rules)})" if illegal.rules else str(illegal)


def _objection(actor: Actor, act: Act) -> str:
    try:
        attempt(actor, act)
    except Illegal as illegal:
        return _cited(illegal)
    except Undecided:
        pass
    return ""


def _add_to(bearer: int, addition: Add, state: State) -> None:
    if addition.kind:
        put_counters(state, bearer, addition.kind, addition.amount, state.controller(bearer))
        state.set_stage(flags.SETTLE)
    else:
        change_pool(state, bearer, addition.amount, 1)

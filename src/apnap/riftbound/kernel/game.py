"""A game at one moment. It never changes: a step gives the next, so undoing is keeping the last."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.core.spelling import quoted
from apnap.riftbound.kernel.acting import carry_out
from apnap.riftbound.kernel.action import Action
from apnap.riftbound.kernel.announcing import Plan
from apnap.riftbound.kernel.listing import Listing, list_actions
from apnap.riftbound.kernel.model import UNKNOWN_CARD, UNKNOWN_RUNE, Card
from apnap.riftbound.kernel.permissions import Request
from apnap.riftbound.kernel.state import NOBODY, Seat, State, Thing, Zone
from apnap.riftbound.kernel.table import Decision, GameOver, Note, Source, Table, Undecided
from apnap.riftbound.kernel.traits import require_independent, unmodelled_in_play
from apnap.riftbound.kernel.turn import advance
from apnap.riftbound.names import key

_CONCEDE = Plan(Action("concede"), ("650",))


class DecisionRequired(Error):
    """A player must choose first. `options` are steps, any of which would do."""

    def __init__(self, message: str, rules: Sequence[str], options: Sequence[str]) -> None:
        super().__init__(message)
        self.rules, self.options = tuple(rules), list(options)


@dataclass(frozen=True)
class Game:
    """While a `decision` is open, `state` shows the step so far. An answer reruns it."""

    cards: Source
    state: State
    decision: Decision | None = None
    notes: tuple[Note, ...] = ()
    forced: tuple[str, ...] = ()  # what the last step chose unasked, having no other option
    _before: State | None = None
    _action: tuple[Seat, Action] | None = None
    _answers: tuple[str, ...] = ()

    @classmethod
    def start(cls, cards: Source, state: State) -> Game:
        if state.next_step:
            _require_all_modelled(state)
        if unmodelled_in_play(state):  # Not even a cleanup can be trusted.
            return cls(cards, replace(state, priority=state.turn_player))
        return cls(cards, state, _before=state)._run()

    @property
    def to_act(self) -> Seat:
        return self.decision.player if self.decision else self.state.priority

    @property
    def table(self) -> Table:
        """For reading only."""
        return Table(self.state, self.cards)

    def actions(self, seat: Seat) -> Listing:
        if self.state.winner != NOBODY:
            return Listing()
        listing = Listing()
        if self.decision and seat == self.to_act:
            rules = (self.decision.rule,)
            listing.plans = [Plan(Action("choose", each), rules) for each in self.decision.options]
        elif seat == self.to_act:
            listing = list_actions(self.table, seat)
        listing.plans.append(_CONCEDE)
        return listing

    def judge(self, seat: Seat, action: Action) -> Plan:
        """The action in full, by the rules and the modelled cards. Raises if it is not legal."""
        if self.state.winner != NOBODY:
            raise Illegal("the game is over", ["196"])
        if action.verb == "concede":
            return _CONCEDE
        if self.decision:
            return self._judge_answer(self.decision, seat, action)
        if action.verb == "choose":
            raise Illegal("nothing asks for a choice now", ["410.2.b"])
        plans = Request(self.table, seat, action).plans()
        if len(plans) > 1:
            options = [str(each.action) for each in plans]
            raise DecisionRequired(f"there are {len(plans)} ways to do that", ["355"], options)
        return plans[0]

    def _judge_answer(self, decision: Decision, seat: Seat, action: Action) -> Plan:
        name = self.state.name_of(decision.player)
        if action.verb != "choose" or seat != decision.player:
            options = [f"choose {each}" for each in decision.options]
            message = f"{name} must choose first. {decision.prompt}"
            raise DecisionRequired(message, [decision.rule], options)
        for option in decision.options:
            if key(option) == key(action.subject):
                return Plan(Action("choose", option), (decision.rule,))
        shown = " | ".join(decision.options[:12]) + " | ..." * (len(decision.options) > 12)
        message = f"{quoted(action.subject)} is not among {name}'s options: {shown}"
        raise Illegal(message, [decision.rule])

    def step(self, seat: Seat, action: Action) -> Game:
        """Runs until a player has priority or a choice to make."""
        if action.verb != "concede":
            _require_all_modelled(self.state)
        action = self.judge(seat, action).action
        if action.verb == "concede":
            table = Table(self.state.clone(), self.cards)
            with suppress(GameOver):
                table.win(1 - seat, "651.1")
            return Game(self.cards, table.state, notes=tuple(table.notes))
        if action.verb == "choose":
            return replace(self, _answers=(*self._answers, action.subject))._run()
        return Game(self.cards, self.state, _before=self.state, _action=(seat, action))._run()

    def _run(self) -> Game:
        table = Table((self._before or self.state).clone(), self.cards, self._answers)
        decision = None
        try:
            with suppress(GameOver):
                if self._action:
                    seat, action = self._action
                    carry_out(table, seat, Request(table, seat, action).plans()[0])
                advance(table)
        except Undecided as stop:
            decision, table.state.priority = stop.decision, NOBODY
        require_independent(table)
        notes, forced = tuple(table.notes[table.notes_before_last_answer :]), tuple(table.forced)
        return replace(self, state=table.state, decision=decision, notes=notes, forced=forced)

    def knowing(self, seat: Seat, zone: Zone, card: Card, which: Thing | None = None) -> Game:
        """Names an unknown card of a zone, by default the first. It is no action."""
        unknown = UNKNOWN_RUNE if card.kind == "rune" else UNKNOWN_CARD
        among = [which] if which else self.state.zone(zone, seat)
        serials = [each.serial for each in among if each.card is unknown]
        if not serials or card.is_token or card.kind in ("legend", "battlefield"):
            where = f"{self.state.name_of(seat)}'s {'runes' if zone is Zone.BOARD else zone}"
            raise InvalidInput(f"no unknown card in {where} could be {card.name}")
        state = (self._before if self.decision and self._before else self.state).clone()
        things = [each for each in state.things.values() if each.serial == serials[0]]
        if not things:
            raise Unsupported("a card shuffled during this step cannot be named until it is over")
        things[0].card = card
        if self.decision:
            return replace(replace(self, _before=state)._run(), notes=())
        return Game(self.cards, state)


def _require_all_modelled(state: State) -> None:
    if gaps := unmodelled_in_play(state):
        raise Unsupported(f"not modelled, and in play: {'; '.join(gaps)}", gaps)

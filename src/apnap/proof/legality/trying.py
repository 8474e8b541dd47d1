"""Whether a player can do something, found by doing it in a copy of the game."""

from apnap.core.errors import Illegal
from apnap.engine.state.state import State
from apnap.proof.driving.acting import Actor, Refused
from apnap.proof.driving.log import pending
from apnap.proof.driving.moves import Move, mana_to_float, matches
from apnap.proof.driving.phrases import Act
from apnap.proof.legality import of_combat, of_moves

MOST_TRIES = 2_000


class Undecided(Exception):
    """A choice must be made before the question has an answer."""

    def __init__(self, state: State, reason: str = "") -> None:
        super().__init__(reason or f"first {pending(state)}")
        self.state = state


def attempt(actor: Actor, act: Act) -> None:
    """Raises Illegal or Undecided unless the act can be carried through. `actor` is unchanged."""
    state, choice = actor.state, actor.state.choice
    if choice is None:
        raise Illegal("the game is over", ["104.1"])
    if state.has_lost(act.player):
        raise Illegal(f"p{act.player} has left the game", ["800.4a"])
    if act.verb == "concede":
        return
    trial = actor.clone()
    trial.pays, trial.replies = True, act.answers
    if act.verb == "choose":
        _choose(trial, act)
    elif choice.kind not in ("priority", act.verb):
        raise Undecided(state)
    elif act.verb in ("attack", "block"):
        _declare(trial, act)
    elif choice.player != act.player:
        raise of_moves.without_priority(state, act, choice.player)
    elif act.move is not None and not _Search(act.move).can_make(trial):
        raise of_moves.why_not(state, actor.session.labels, act.player, act.move)


def _choose(trial: Actor, act: Act) -> None:
    for reply in act.answers:
        choice = trial.state.choice
        if choice is None or choice.kind == "priority" or choice.player != act.player:
            raise Illegal(f"p{act.player} has no choice to make: {pending(trial.state)}")
        if not trial.reply(reply):
            rules = of_moves.CHOICE_CLAUSES.get(choice.kind, ["608.2d"])
            raise Illegal(f"{reply} is not an option: {pending(trial.state)}", rules)


def _declare(trial: Actor, act: Act) -> None:
    """The question is about this turn's next declaration, if everyone passes until then."""
    of_combat.check_turn(trial.state, act)
    before = trial.state.clone()
    try:
        is_reached = trial.reach_declaration(act.verb, act.player)
    except Refused:
        raise Undecided(trial.state) from None
    if not is_reached:
        raise of_combat.too_late(act)
    if trial.waits_for(act.verb):
        before = trial.state.clone()
    labels = trial.session.labels
    if not trial.declare(act.verb, act.player, act.pairings):
        raise of_combat.why_not(before, labels, act)


class _Search:
    """Looks for any way to finish a move that keeps to its targets and replies."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._tries = 0

    def can_make(self, actor: Actor) -> bool:
        floated, seen = [actor], set()
        for each in floated:
            if not each.waits_for("priority"):
                floated += self._branches(each)
                continue
            offered = each.priority().values
            for match in matches(each.state, each.session.labels, self._move, offered):
                trial = self._try(each)
                trial.begin(self._move, match)
                if self._can_finish(trial):
                    return True
            key = _resources(each.state, each.priority().player)
            if key not in seen:
                seen.add(key)
                floated += self._branches(each, mana_to_float(each.state, offered))
        return False

    def _can_finish(self, actor: Actor) -> bool:
        waiting = [actor]
        while waiting:
            each = waiting.pop()
            try:
                each.settle()
            except Refused:
                continue
            if each.aim is not None:
                waiting += reversed(self._branches(each))
            elif not each.replies:
                return True
        return False

    def _branches(self, actor: Actor, values: list[int] | None = None) -> list[Actor]:
        choice = actor.state.choice
        branches = []
        for value in (choice.values if choice else []) if values is None else values:
            branches.append(self._try(actor))
            branches[-1].answer(value)
        return branches

    def _try(self, actor: Actor) -> Actor:
        self._tries += 1
        if self._tries > MOST_TRIES:
            raise Undecided(actor.state, f"none of the first {MOST_TRIES:,} ways to do it is legal")
        return actor.clone()


def _resources(state: State, player: int) -> object:
    status = [(state.ref(card), state.is_tapped(card)) for card in state.permanents()]
    return state.pool(player), state.pool_total(player), state.life(player), *status

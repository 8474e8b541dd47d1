"""The answer to "may I do this now?", as a verdict."""

from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.api.labels import describe_choice
from apnap.core.errors import Error, InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.engine.rules import loop
from apnap.engine.state.settings import MANUAL_MANA, Settings
from apnap.engine.state.state import State
from apnap.proof.driving.acting import Actor
from apnap.proof.driving.phrases import Act, parse_act
from apnap.proof.driving.references import Labels, names_in_game, unknown_in
from apnap.proof.driving.session import Session
from apnap.proof.legality.trying import Undecided, attempt


def may(game: Game, move: str, cards: Cards | None = None) -> Verdict:
    """Whether a move, such as `p1 cast Counterspell -> Lightning Bolt`, can be made now.

    The outcome is `supported` if it can, `illegal` with the clauses if it cannot, and
    `decision_required` if a choice is waiting. A name that is not in the game is `invalid_input`,
    unless `cards` knows it: it is then `unsupported` if it is not modelled. The game is unchanged.
    """
    return ask(game._timeline.state, {}, move, cards)


def ask(state: State, labels: Labels, move: str, cards: Cards | None) -> Verdict:
    limits = {} if cards is None else {"card_data": cards.revision}
    try:
        act = _read(state, labels, move, cards)
        actor = Actor(Session(_with_every_option(state), labels), pays=True)
        if act.is_new and act.move is not None and cards and actor.waits_for("priority"):
            actor.supply(act.player, cards.definition(act.move.card), act.verb == "cast")
        attempt(actor, act)
    except Undecided as undecided:
        choice = describe_choice(undecided.state) if undecided.state.choice else {}
        return Verdict(Outcome.DECISION_REQUIRED, str(undecided), limits=limits, result=choice)
    except Error as error:
        return Verdict.from_error(error, limits)
    return Verdict(Outcome.SUPPORTED, f"p{act.player} may {act.text[3:]}", limits=limits)


def _read(state: State, labels: Labels, move: str, cards: Cards | None) -> Act:
    try:
        act = parse_act(move)
    except ValueError as error:
        raise InvalidInput(str(error)) from None
    if act.player >= state.player_count:
        raise InvalidInput(f"p{act.player} is not one of the {state.player_count} players here")
    for name in unknown_in(state, labels, act.refs()):
        if cards is None or name not in cards:
            hint = did_you_mean(name, names_in_game(state))
            if cards is not None and not hint:
                hint = did_you_mean(name, cards.nearest(name))
            raise InvalidInput(f"nothing in the game is named {quoted(name)}{hint}")
        cards.definition(name)
    return act


def _with_every_option(state: State) -> State:
    """A copy that offers mana abilities and every priority, whatever the game's settings."""
    twin = state.clone()
    if twin.choice is not None and not twin.is_mid_step:
        changes = {"stops_everywhere": True, "mana_mode": MANUAL_MANA}
        twin.settings = Settings(**{**state.settings.fields(), **changes})  # type: ignore[arg-type]
        twin.forget_facts()
        loop.return_to(twin, twin.mark(), [], ())
    return twin

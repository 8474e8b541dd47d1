"""Who may act, and with what, in each of the four states of the turn (307 to 313)."""

from apnap.core.errors import Illegal
from apnap.riftbound.kernel.model import Speed
from apnap.riftbound.kernel.state import Seat, State, Thing
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.traits import keyword

Rules = tuple[str, ...]


def require_priority(state: State, seat: Seat) -> None:
    if state.priority == seat:
        return
    name, holder = state.name_of(seat), state.name_of(state.priority)
    if state.chain:
        rules = ["312.1", "338.1"] + ["313.4"] * (state.focus == seat)
        raise Illegal(f"{holder} has priority, so {name} must wait for a pass", rules)
    if state.showdown:
        raise Illegal(f"{holder} has focus, so {name} must wait", ["312.1", "313.1", "347"])
    message = f"with no chain and no showdown, only the turn player, {holder}, may act"
    raise Illegal(message, ["312.1", "312.2.a", "316.5.b"])


def speed_of(table: Table, card: Thing) -> Speed:
    if keyword(table, card, "reaction") or keyword(table, card, "quick_draw"):  # 819.1.b
        return Speed.REACTION
    return Speed.ACTION if keyword(table, card, "action") else Speed.PLAIN


def permission(state: State, name: str, speed: Speed, *, is_card: bool) -> Rules:
    """The clauses that let the player with priority play something now. Raises if none does."""
    which, kind = ("1", "a") if is_card else ("2", "b")
    if state.chain:
        if speed < Speed.REACTION:
            message = f"a chain exists, and {name} does not have Reaction"
            raise Illegal(message, ["309.1.a", f"331.1.{kind}", "338.1.a.1"])
        return "309.1.a", f"813.1.c.{which}"
    if state.showdown:
        if speed < Speed.ACTION:
            message = f"a showdown is under way, and {name} has neither Action nor Reaction"
            raise Illegal(message, ["308.1.a", "313.1.a", f"343.1.{kind}"])
        return "308.1.a", "813.1.b" if speed is Speed.REACTION else f"806.1.c.{which}"
    return ("310.1.a",)


def require_neutral_open(state: State, deed: str, if_closed: Rules, if_showdown: Rules) -> None:
    if state.chain:
        raise Illegal(f"nobody can {deed} while a chain exists", if_closed)
    if state.showdown:
        raise Illegal(f"nobody can {deed} during a showdown or combat", if_showdown)

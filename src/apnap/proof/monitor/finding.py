"""What the monitor reports."""

from typing import final

from apnap.engine.state.state import State


@final
class Finding(Exception):
    """A game has broken a rule. `check` names the check, and `clause` the rule if there is one."""

    def __init__(self, check: str, clause: str, detail: str) -> None:
        super().__init__(f"{check}: {detail}" + (f" (CR {clause})" if clause else ""))
        self.check = check
        self.clause = clause


def named(state: State, entity: int) -> str:
    if state.is_player(entity):
        return f"player {entity}"
    return f"{state.traits(entity).name or state.card(entity).name} ({entity})"

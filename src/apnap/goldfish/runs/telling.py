"""A line of play in words, turn by turn. Passes and the paying of mana are left out.

The choices say what the player meant, and the chronicle what came of it.
"""

from collections.abc import Sequence
from typing import Any

from apnap.api.labels import describe_choice, describe_move
from apnap.engine.state.state import State
from apnap.engine.state.terms import GRAVEYARD, HAND, MAIN1, MAIN2, NOBODY, STEP_NAMES
from apnap.goldfish.quests import window_of
from apnap.goldfish.runs.playing import Version
from apnap.goldfish.runs.steps import Deed, Step, plain, sentences
from apnap.goldfish.search import chronicle as kinds
from apnap.goldfish.search.chronicle import OPPONENT, PLAYER, Entry, entries
from apnap.goldfish.search.watch import STEPS_A_TURN

_WITH_MARKS = kinds.EVERY_KIND | 1 << kinds.MARK
_ACTIONS = {"play": kinds.PLAY_LAND, "cast": kinds.CAST, "activate": kinds.ACTIVATED}
_HEADS = {kinds.PLAY_LAND: "Play", kinds.CAST: "Cast", kinds.ACTIVATED: "Activate"}
_FOR_MANA = -1  # a kind of step
_PAYING = ("pay_with", "spend_mana", "add_mana", "way_to_pay", "special_mana", "permission")
_ORDERING = ("trigger_order", "replacement", "order", "assign_damage")
_UNTOLD = (*_PAYING, *_ORDERING, "at_least", "granter", "may", "cast")
_FIND = "find {}"
_CHOSEN = {
    "search": _FIND,
    "target": "target {}",
    "discard": "discard {}",
    "sacrifice": "sacrifice {}",
    "exile": "exile {}",
    "return": "return {}",
    "reveal": "reveal {}",
    "choose": "choose {}",
    "bottom": "put {} on the bottom",
    "graveyard": "put {} into the graveyard",
}
_SAYS_NO_MOVE = (_FIND, "target {}", "choose {}", "reveal {}")
_LEAVES = "{} leaves the battlefield"
_GIVE_UP = "give up {}"  # as a cost
_CAUSES = {"spell": kinds.CAST, "activated": kinds.ACTIVATED, "triggered": kinds.TRIGGER_RESOLVED}


def tell(version: Version, seed: int, line: Sequence[int]) -> dict[str, Any]:
    """Turn 0 is what happens before the player's first."""
    state, is_dealt = version.tester.game(seed), version.start.position is None
    hand, mulligans = _opening_hand(state, is_dealt), state.mulligans(PLAYER)
    teller = _Teller(version, state)
    for index in line:
        teller.chose(index)
        version.tester.take(state, index)
        teller.catch_up()
    turns = []
    for turn in range(state.turns_taken(PLAYER) + 1):
        steps = sentences([step for step in teller.steps if step.turn == turn])
        if turn in teller.lives:
            steps.append(f"The opponent is at {teller.lives[turn]} life.")
        if steps or (turn and is_dealt):
            turns.append({"turn": turn, "steps": steps or ["Do nothing."]})
    return {"mulligans": mulligans, "hand": hand, "turns": turns}


def _opening_hand(state: State, is_dealt: bool) -> list[str]:
    """Turns may have gone by before the first choice, with their draws and discards."""
    drawn = {entry.entity for entry in entries(state, 1 << kinds.DRAW)}
    cards = state.cards(PLAYER, HAND) + (state.cards(PLAYER, GRAVEYARD) if is_dealt else [])
    return sorted(state.card(card).name for card in cards if card not in drawn)


class _Teller:
    def __init__(self, version: Version, state: State) -> None:
        self.steps: list[Step] = []
        self.lives: dict[int, int] = {}  # the opponent's, after each turn that changed it
        self._properties = version.properties
        self._state = state
        self._making_mana: Step | None = None
        self._told = 0  # entries
        self._last_kind: dict[int, int] = {}  # of the entries about each entity
        self._turn = 0
        self._met = 0
        self._life = state.life(OPPONENT)
        self.catch_up()

    def chose(self, index: int) -> None:
        choice = describe_choice(self._state)
        option, kind = choice["options"][index], choice["kind"]
        self._turn = self._state.turns_taken(PLAYER)
        if kind == "priority":
            self._act(option)
        elif kind in _UNTOLD or option.get("decline") or option.get("answer") is False:
            return
        elif kind == "attack":
            self._loose().deeds.append(Deed("attack with {}", choice["subject"]["name"]))
        else:
            source = (choice["source"] or {}).get("name")
            step = self._asking(source, kind) if source else self._loose()
            if deed := _deed_of(choice, index):
                step.deeds.append(deed)

    def catch_up(self) -> None:
        chronicle, turn = entries(self._state, _WITH_MARKS), self._turn
        for entry in chronicle[self._told :]:
            if entry.kind == kinds.MARK:
                self._mark(entry.met)
            else:
                self._turn = entry.turn
                self._note(entry)
                self._last_kind[entry.entity] = entry.kind
        self._told = len(chronicle)
        if (life := self._state.life(OPPONENT)) != self._life:
            self._life = self.lives[turn] = life

    def _act(self, option: dict[str, Any]) -> None:
        self._making_mana = None
        if option["action"] == "pass":
            return
        kind, name = _ACTIONS.get(option["action"]), option.get("face") or option["object"]["name"]
        if option["action"] == "activate_mana":
            is_told = option["zone"] != "battlefield"  # or else only if it uses something up
            self._making_mana = Step(self._turn, f"Use {name} for mana", name, _FOR_MANA, is_told)
            self.steps.append(self._making_mana)
            return
        head, gloss = plain(option["label"]), ""
        if kind == kinds.ACTIVATED:
            head, gloss = f"Activate {name}", head.removeprefix(f"Activate {name}: ")
        head += _timing(self._state)
        self.steps.append(Step(self._turn, head, name, kind, kind is None, gloss=gloss))

    def _asking(self, source: str, kind: str) -> Step:
        """What a choice belongs to. If nothing of that card's is under way, it has triggered."""
        if self._making_mana and self._making_mana.source == source:
            self._making_mana.has_happened = True
            return self._making_mana
        is_resolving = self._state.resolving != NOBODY
        for step in self._latest_first():
            is_announced = not step.has_happened and step.kind != _FOR_MANA
            is_under_way = step.has_resolved if is_resolving else is_announced
            is_entering = step.kind == kinds.PLAY_LAND and not is_resolving and kind != "target"
            if step.source == source and (is_under_way or is_entering):
                return step
        head = f"{source} triggers"
        self.steps.append(Step(self._turn, head, source, kinds.TRIGGER_RESOLVED, False))
        return self.steps[-1]

    def _note(self, entry: Entry) -> None:
        kind, name = entry.kind, entry.traits.name
        if kind == kinds.LEAVE and entry.via is None and (step := self._making_mana):
            step.has_happened = True
            if name != step.source:
                _add(step, Deed(_GIVE_UP, name, entry.entity))
        elif kind in _HEADS:
            self._confirm(entry, f"{_HEADS[kind]} {name}")
        elif kind == kinds.TRIGGER_RESOLVED:
            self._confirm(entry, f"{name} triggers").has_resolved = True
        elif kind in (kinds.SPELL_RESOLVED, kinds.ABILITY_RESOLVED):
            played = kinds.CAST if kind == kinds.SPELL_RESOLVED else kinds.ACTIVATED
            for each in self._latest_first():
                if (each.source, each.kind, each.has_resolved) == (name, played, False):
                    each.has_resolved = True
                    break
        elif words := self._words_for(entry):
            _add(self._cause_of(entry), Deed(words, name, entry.entity))

    def _confirm(self, entry: Entry, head: str) -> Step:
        for step in self._latest_first():
            is_it = step.source == entry.traits.name or entry.kind != kinds.TRIGGER_RESOLVED
            if is_it and step.kind == entry.kind and not step.has_happened:
                step.has_happened, step.source = True, entry.traits.name
                return step
        self.steps.append(Step(self._turn, head, entry.traits.name, entry.kind))
        return self.steps[-1]

    def _words_for(self, entry: Entry) -> str:
        before = self._last_kind.get(entry.entity)
        if entry.kind == kinds.DRAW:
            return "draw {}"
        if entry.kind == kinds.FOUND:
            return "" if entry.entity == PLAYER else "put {} into your hand"
        if entry.kind == kinds.ENTER and not entry.is_own_doing:
            return "create {}" if entry.is_token else "put {} onto the battlefield"
        if entry.kind == kinds.BURIED and before not in (kinds.LEAVE, kinds.SPELL_RESOLVED):
            return "put {} into the graveyard"
        return _LEAVES if entry.kind == kinds.LEAVE else ""

    def _cause_of(self, entry: Entry) -> Step:
        """With nothing resolving, it is a cost of what is being played, or stands alone."""
        for step in self._latest_first():
            is_paid_for = not step.has_happened and step.kind in _HEADS
            is_chosen = step is self.steps[-1] and any(d.entity == entry.entity for d in step.deeds)
            if entry.via is None and (is_paid_for or (is_chosen and entry.kind != kinds.DRAW)):
                return step
            is_its_kind = step.kind == _CAUSES.get(entry.via_kind) and step.has_resolved
            if entry.via is not None and step.source == entry.via.name and is_its_kind:
                return step
        return self._loose()

    def _loose(self) -> Step:
        """A step of deeds that no card caused."""
        last = self.steps[-1] if self.steps else None
        if last is None or last.head or last.turn != self._turn:
            self.steps.append(Step(self._turn))
        return self.steps[-1]

    def _latest_first(self) -> list[Step]:
        return [step for step in reversed(self.steps) if step.turn == self._turn]

    def _mark(self, met: int) -> None:
        for index, wanted in enumerate(self._properties):
            if (met & ~self._met) >> index & 1 and len(self._properties) > 1:
                # A mark has no turn of its own, and may be the first entry of one.
                self._turn = max(self._turn, window_of(wanted.deadline)[0] // STEPS_A_TURN)
                self.steps.append(Step(self._turn, f"Property {index + 1} is met"))
        self._met = met


def _deed_of(choice: dict[str, Any], index: int) -> Deed | None:
    option, kind = choice["options"][index], choice["kind"]
    label = plain(option["label"])
    if kind in _CHOSEN and option.get("object", {}).get("name"):
        return Deed(_CHOSEN[kind], option["object"]["name"], option["object"]["id"])
    if kind in ("target", "mode", "color", "type", "name"):
        return Deed(_CHOSEN.get(kind, "choose {}"), f'"{label}"' if kind == "mode" else label)
    if kind == "x":
        return Deed("{}", label)
    said = plain(choice["prompt"] if "answer" in option else describe_move(choice, index))
    said = said.removeprefix(f"{(choice['source'] or {}).get('name')}: ").rstrip("?")
    if not said.startswith("Pay: "):
        return Deed("{}", said[0].lower() + said[1:])
    # A cost other than mana or life is told by what it moves.
    cost = said.removeprefix("Pay: ")
    return Deed("pay {}", cost.removeprefix("Pay ")) if cost.startswith(("{", "Pay ")) else None


def _add(step: Step, deed: Deed) -> None:
    """A card's move is told once, and that of an ability's own source as its cost not at all."""
    if step.kind == kinds.ACTIVATED and not step.has_happened and deed.name == step.source:
        return
    earlier = next((each for each in reversed(step.deeds) if each.entity == deed.entity), None)
    if earlier is not None:
        is_gone = deed.words in (_LEAVES, _GIVE_UP, "put {} into the graveyard")
        if is_gone and earlier.words in _CHOSEN.values() and earlier.words not in _SAYS_NO_MOVE:
            return
        if earlier.words in (_FIND, "choose {}") or deed.words == "draw {}":
            step.deeds.remove(earlier)
        elif (earlier.words, deed.words) == (_LEAVES, "put {} onto the battlefield"):
            step.deeds.remove(earlier)
            deed.words = "return {} to the battlefield"
    elif deed.words == _LEAVES and step.kind in _HEADS and not step.has_happened:
        deed.words = _GIVE_UP
    step.deeds.append(deed)


def _timing(state: State) -> str:
    if state.active_player() != PLAYER:
        return " in the opponent's turn"
    if state.step() in (MAIN1, MAIN2):
        return ""
    return f" in the {STEP_NAMES[state.step()].replace('_', ' ')} step"

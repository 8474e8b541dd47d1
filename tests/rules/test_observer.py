from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.flow import May, Sequence
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.state.abilities import Spell
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import EVENT_NAMES
from apnap.engine.state.words import ONE
from support.table import Table

HESITANT = Card(
    "Hesitate",
    "{0}",
    ("sorcery",),
    abilities=(Spell(effect=Sequence((GainLife(ONE), May(Draw())))),),
)


class Log(Observer):
    def __init__(self):
        self.kinds = []

    def saw(self, state, event):
        self.kinds.append(EVENT_NAMES[event.kind])

    def rewound(self, count):
        del self.kinds[-count:]


def test_a_step_that_is_run_again_is_seen_once():
    table = Table()
    table.cast(HESITANT)
    table.state.observer = log = Log()
    table.resolve(True)
    assert log.kinds == ["resolve", "gain_life", "move", "draw", "move"]


def test_undo_takes_back_the_events_since_the_choice_and_no_others():
    table = Table()
    table.state.settings.remembered_events = 0  # so an event changes nothing of itself
    table.cast(HESITANT)
    table.state.observer = log = Log()
    seen = []
    while table.state.turn() == 3:
        seen.append(log.kinds.copy())
        table.timeline.choose(table.choice, 0)
    assert "step" in log.kinds
    while seen:
        table.timeline.undo()
        assert log.kinds == seen.pop()

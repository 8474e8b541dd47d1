"""A graveyard is put in order only in a game with a card that goes by it (CR 404.3)."""

from apnap.engine.state.event import EVENT_NAMES, GRAVEYARD_ORDER
from apnap.engine.state.settings import Settings
from apnap.formats.saves.position import write_settings


def test_the_need_for_an_order_is_no_kind_of_event():
    assert 1 << len(EVENT_NAMES) == GRAVEYARD_ORDER


def test_a_save_names_it():
    written = write_settings(Settings(2, False, 0, 100, GRAVEYARD_ORDER))
    assert written["remembered_events"] == ["graveyard_order"]

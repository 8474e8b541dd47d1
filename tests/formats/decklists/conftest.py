import pytest

from apnap import Cards
from support.pond import pond_folder


@pytest.fixture(scope="session")
def pond(tmp_path_factory):
    return Cards.load(pond_folder(tmp_path_factory.mktemp("pond")))

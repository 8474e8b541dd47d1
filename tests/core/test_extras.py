import importlib
import shlex
import tomllib
from pathlib import Path

import pytest

from apnap.core.extras import MissingExtra, extra

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))


def test_a_missing_extra_lists_its_libraries_and_those_of_the_extra_that_it_includes():
    with pytest.raises(MissingExtra, match=r'"\.\[postgres\]"') as raised, extra("postgres"):
        importlib.import_module("a_driver_that_is_missing")
    listed = shlex.split(str(raised.value).rpartition("pip install")[2])
    assert listed == [
        *PROJECT["project"]["optional-dependencies"]["catalog"],
        "psycopg[binary]>=3.2",
    ]

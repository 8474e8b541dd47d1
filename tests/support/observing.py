"""Reading observations by the names of their columns."""

import numpy as np

from apnap.learn import COLUMNS


def rows(observation, table):
    """Each row that is not padding, as its columns that are not blank."""
    blank = -1 if table.endswith("_links") else 0
    array = np.atleast_2d(observation[table])
    if table not in ("game", "players"):
        array = array[observation[table.split("_")[0].removesuffix("s") + "s"][:, 0] == 1]
    return [
        {
            name: int(value)
            for name, value in zip(COLUMNS[table], row, strict=True)
            if value != blank
        }
        for row in array
    ]


def assert_same(first, second):
    assert first.keys() == second.keys()
    for table in first:
        np.testing.assert_array_equal(first[table], second[table], table, strict=True)


def any_action(mask, chance):
    return chance.randrange(int(mask.sum()))

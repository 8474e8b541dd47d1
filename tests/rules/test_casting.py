from support.table import creature


def test_a_spell_kills_its_target(table):
    bear = table.put(creature(2, 2), seat=1)
    bolt = table.cast("Lightning Bolt", bear)
    table.resolve()
    assert (table.zone(bear), table.zone(bolt)) == ("graveyard", "graveyard")

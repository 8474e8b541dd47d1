"""An action whose costs need the same permanents is offered only if all can be paid (CR 601.2h)."""


def test_a_land_cannot_be_tapped_both_for_mana_and_as_a_cost(table):
    diviner = table.put("Dune Diviner")
    table.put("Desert of the Indomitable")
    assert not table.can_activate(diviner)
    table.put("Forest")
    assert table.can_activate(diviner)


def test_an_artifact_cannot_be_sacrificed_both_for_mana_and_as_a_cost(table):
    farid = table.put("Farid, Enterprising Salvager")
    table.put("Mountain")
    table.put("Lotus Petal")
    assert not table.can_activate(farid)
    table.put("Mountain")
    assert table.can_activate(farid)

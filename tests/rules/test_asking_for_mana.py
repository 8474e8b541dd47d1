"""With `mana="ask"`, whatever the player picks, the cost gets paid."""

from hypothesis import given
from hypothesis import strategies as st

from apnap.engine.state.abilities import Cost, Mana, ManaAbility, SpendOnly
from apnap.engine.state.choice import CAST_SPELL, action
from apnap.engine.state.words import ANYTHING, NOTHING
from support.inventions import artifact, instant
from support.table import Table


def source(price, *options, spend_only=None):
    return artifact(ManaAbility(Cost(price, tap=True), Mana(options), spend_only=spend_only))


WHITE, RED, PRISM = source("", "W"), source("", "R"), source("{1}", "W", "U", "G")
SOURCES = [
    WHITE,
    RED,
    PRISM,
    source("", "W", "U"),
    source("", "CC"),
    source("{1}", "UR"),
    source("{2}", "WUG"),
    source("{W}", "GG"),
    source("", "G", "W", spend_only=SpendOnly(spells=ANYTHING)),
]


def every_way_pays(cards, cost):
    table = Table(mana="ask", library=0)
    for card in cards:
        table.put(card)
    spell = table.put(instant(NOTHING, cost=cost), zone="hand")
    if not table.can_cast(spell):
        return
    line = table.timeline

    def follow(index):
        line.choose(table.choice, index)
        if table.choice.kind == "priority":
            assert table.zone(spell) == "stack"
        else:
            for next_index in range(len(table.choice.values)):
                follow(next_index)
        line.undo()

    follow(table.choice.values.index(action(CAST_SPELL, spell, 0)))


def test_a_price_is_not_paid_with_mana_that_the_cost_needs():
    every_way_pays([WHITE, RED, PRISM], "{1}{W}")


@given(
    st.lists(st.sampled_from(SOURCES), min_size=3, max_size=4),
    st.sampled_from(["{1}{W}", "{2}", "{U}{G}", "{2}{U}", "{1}{G}{G}", "{W/U}{R}"]),
)
def test_no_option_leads_to_a_reversal(cards, cost):
    every_way_pays(cards, cost)


def test_weighing_one_source_does_not_change_how_another_is_paid_for():
    converters = [source("{1}", "GG"), source("{1}", "UR")]
    every_way_pays([WHITE, source("", "U"), RED, *converters], "{W}{U}{G}")

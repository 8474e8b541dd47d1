"""Finding the ways in which a card is offered, for tests of casting."""

from apnap.engine.rules.permits import option_of
from apnap.engine.state import choice as shapes


def ways(table, card):
    """`{name: way}` for each way in which the card can be cast now."""
    found = {}
    for value in table.choice.values:
        if shapes.verb_of(value) == shapes.CAST_SPELL and shapes.card_of(value) == card:
            way = shapes.index_in(value)
            option = option_of(table.state, card, way)
            plain = "free" if shapes.faceless(way) == shapes.WITHOUT_PAYING else "normal"
            found[plain if option is None else option.name] = way
    return found


def cast_by(table, name, card, *answers, mana=""):
    if mana:
        table.add_mana(mana, table.choice.player)
    table.cast(card, *answers, way=ways(table, card)[name], seat=table.choice.player)


def can_play_land(table, card):
    return shapes.action(shapes.PLAY, card, 0) in table.choice.values


def in_hand(table, card, mana=""):
    """Put a card into seat 0's hand, and mana into their pool."""
    if mana:
        table.add_mana(mana)
    return table.put(card, zone="hand")

"""What a card's text settles: targets, what happens at once, and what is shown or remembered."""

import pytest

import apnap
from apnap.engine.rules.chance import HEADS, TAILS, fix_results
from apnap.engine.state.terms import NOBODY
from apnap.formats.forge.translate.card import Translator
from support.table import basic, creature

DOUBLER = """Name:Doubler
    Types:Enchantment
    R:Event$ DamageDone | ActiveZones$ Battlefield | ValidSource$ Card | ReplaceWith$ Twice
    SVar:Twice:DB$ ReplaceEffect | VarName$ DamageAmount | VarValue$ X
    SVar:X:ReplaceCount$DamageAmount/Twice"""


def sorcery(ability, text=None):
    script = f"Name:Trial\nManaCost:R\nTypes:Sorcery\nA:SP$ {ability}"
    return script if text is None else f"{script}\nOracle:{text}"


def reasons(script):
    with pytest.raises(apnap.Unsupported) as refusal:
        Translator().card(script)
    return refusal.value.reasons["Trial"]


@pytest.mark.parametrize(
    ("wrong", "right", "phrase", "quality"),
    [
        ("Creature", "Creature.OppCtrl", "target creature an opponent controls", "theirs"),
        ("Creature", "Creature.!token", "target nontoken creature", "nontoken"),
    ],
)
def test_a_target_must_be_the_one_that_the_text_asks_for(wrong, right, phrase, quality):
    ability, text = "DealDamage | NumDmg$ 7 | ValidTgts$ ", f"Trial deals 7 damage to {phrase}."
    assert Translator().card(sorcery(ability + right, text)).name == "Trial"
    assert reasons(sorcery(ability + wrong, text)) == [f"target unlike its text: {quality}"]


@pytest.mark.parametrize(
    ("wrong", "right", "phrase"),
    [
        ("Creature", "Creature.YouCtrl", "target creature you control"),
        ("Creature.YouCtrl", "Creature", "target creature"),
        ("Creature", "Creature | TargetMin$ 0", "up to one target creature"),
        ("Player", "Opponent", "target opponent"),
        ("Opponent", "Player", "target player"),
        ("Creature", "Creature.Other", "another target creature"),
    ],
)
def test_a_target_that_the_text_settles_is_mended(wrong, right, phrase):
    ability, text = "DealDamage | NumDmg$ 7 | ValidTgts$ ", f"Trial deals 7 damage to {phrase}."
    meant, mended = (Translator().card(sorcery(ability + each, text)) for each in (right, wrong))
    assert repr(mended) == repr(meant)
    assert (len(mended.limits), len(meant.limits)) == (1, 0)


@pytest.mark.parametrize(
    ("phrase", "quality"),
    [("target creature you control", "yours"), ("another target creature", "other")],
)
def test_a_slip_that_could_be_in_either_of_two_places_is_refused(phrase, quality):
    ability = (
        "Tap | ValidTgts$ Creature | SubAbility$ More\nSVar:More:DB$ Untap | ValidTgts$ Creature"
    )
    text = f"Tap target creature. Untap {phrase}."
    assert reasons(sorcery(ability, text)) == [f"target unlike its text: {quality}"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Shadrix Silverquill", "across modes"),
        ("Rootweaver Druid", "should happen at once"),
        ("Phyrexian Portal", "search of part of a library"),
        ("Mana Cache", "limit on who activates it"),
        ("Icehide Golem", "in the mana cost of a spell"),
        ("Indominus Rex, Alpha", "variants of a keyword"),
        ("Kathril, Aspect Warper", "variants of a keyword"),
        ("Escaped Shapeshifter", "keyword with a parameter"),
    ],
)
def test_a_script_that_would_play_wrongly_is_refused(forge_cards, name, reason):
    with pytest.raises(apnap.Unsupported, match=reason):
        forge_cards.definition(name)


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("Fade Away", "as soon as it is decided on"),
        ("Mana Matrix", "of the reduction separately"),
        ("Power Surge", "how its turn began"),
        ("Sanctuary Blade", "just after the attaching"),
        ("Fblthp, Lost on the Range", "Plotting from the library"),
    ],
)
def test_a_departure_that_changes_no_outcome_is_stated(forge_cards, name, limit):
    assert any(limit in each for each in forge_cards.definition(name).limits)


@pytest.mark.parametrize(
    "name",
    [
        "Eye of Yawgmoth",
        "Hex Parasite",
        "Myr Incubator",
        "Watchers of the Dead",
        "Fblthp, the Lost",
    ],
)
def test_a_corrected_script_says_so(forge_cards, name):
    assert any("script disagrees" in limit for limit in forge_cards.definition(name).limits)


def test_with_no_text_an_open_question_is_not_guessed():
    search = "ChangeZone | Origin$ Library | Destination$ Hand | ChangeType$ Land | ChangeNum$ 2"
    assert reasons(sorcery(search)) == ["ChangeZone with no Oracle line to settle its meaning"]
    assert Translator().card(sorcery("Draw | NumCards$ 2")).name == "Trial"


def test_drain_life_gains_all_of_increased_damage_to_a_planeswalker(table):
    table.put(DOUBLER)
    walker = table.put("Jace Beleren", 1, counters={"loyalty": 5})
    table.cast("Drain Life", 3, walker, mana="B" * 5)
    table.resolve()
    assert table.lives() == [25, 20]


def test_only_the_controller_of_its_own_target_may_pay(table):
    mine, theirs = table.put(creature(1, 1)), table.put(creature(2, 2), 1)
    table.put(basic("Forest"))
    table.put(basic("Forest"), 1)
    table.cast("Withdraw", mine)
    table.resolve_one()
    assert table.choice.player == 1
    table.answer(True)
    assert (table.zone(mine), table.zone(theirs)) == ("hand", "battlefield")


def test_a_spell_that_is_not_kicked_has_no_kicker_target(table):
    table.cast("Probe")
    assert table.choice.kind == "priority"


def test_two_things_that_one_verb_moves_leave_together(table):
    watcher = """Name:Watcher
        Types:Enchantment
        T:Mode$ ChangesZoneAll | ValidCards$ Creature | Origin$ Battlefield | Execute$ Gain
        SVar:Gain:DB$ GainLife | LifeAmount$ 1"""
    table.put(watcher.replace("| Execute", "| Destination$ Hand | Execute"))
    table.put(creature(1, 1))
    table.put(creature(2, 2), 1)
    table.cast("Peel from Reality")
    table.resolve()
    assert table.lives() == [21, 20]


def test_damage_to_two_recipients_is_one_gain_with_lifelink(table):
    mage, pridemate = table.put("Granger Guildmage"), table.put("Ajani's Pridemate")
    table.put("Lifelink", on=mage)
    table.activate(mage, 1, mana="R")
    table.resolve()
    assert (table.size(pridemate), table.lives()) == ((3, 3), [21, 19])


def test_a_card_returns_to_its_owner_where_the_text_says_so(table):
    stolen = table.put(creature(2, 2), 1)
    table.cast("Act of Treason")
    table.resolve()
    table.cast("Felidar Guardian")
    table.resolve(True)
    assert table.state.controller(stolen) == 1


def test_cards_that_are_only_looked_at_are_not_shown(table):
    hidden = table.put(creature(1, 1), zone="library")
    table.cast("Forging the Anchor")
    table.resolve()
    assert not table.state.seen_by(hidden) & 0b10
    assert "Reveal(what=Noted(name='seen'" not in repr(table.definition("Forging the Anchor"))


def test_each_resolution_counts_only_its_own_results(table):
    grinder = table.put(
        """Name:Grinder
        Types:Artifact
        A:AB$ Mill | Cost$ 1 | NumCards$ 2 | RememberMilled$ True | SubAbility$ Gain
        SVar:Gain:DB$ GainLife | LifeAmount$ N
        SVar:N:Remembered$Amount"""
    )
    for _ in range(2):
        table.activate(grinder, mana="C")
        table.resolve()
    assert table.lives() == [24, 20]


def test_paying_for_chain_lightning_does_not_force_the_copy(table):
    table.put(basic("Mountain"), 1)
    table.put(basic("Mountain"), 1)
    table.cast("Chain Lightning", 1)
    table.resolve(True, False)
    assert table.lives() == [20, 17]


def test_fixed_coins_come_up_in_order(table):
    fix_results(table.state, [HEADS, TAILS, HEADS, HEADS, TAILS])
    table.edited()
    table.cast("Flock of Rabid Sheep", 4, mana="RRRRGG")
    table.resolve()
    assert len(table.cards(0, "battlefield")) == 3
    assert table.state.fixed_results() == ((NOBODY, TAILS),)


@pytest.mark.parametrize(("fixed", "gained"), [(1, 1), (17, 17), (99, 20)])
def test_a_fixed_die_shows_its_nearest_face(table, fixed, gained):
    rolling = "RollDice | Sides$ 20 | ResultSVar$ N | SubAbility$ Gain"
    fix_results(table.state, [fixed])
    table.edited()
    table.cast(sorcery(f"{rolling}\nSVar:Gain:DB$ GainLife | LifeAmount$ N"))
    table.resolve()
    assert table.lives()[0] == 20 + gained


def test_what_a_target_was_counts_even_if_it_is_not_destroyed(table):
    table.put(creature(1, 1, "flying", "indestructible", cost="{U}"), 1)
    table.cast("Gloomwidow's Feast")
    table.resolve()
    assert len(table.cards(0, "battlefield")) == 1


@pytest.mark.parametrize(("is_exiled", "life"), [(False, 17), (True, 20)])
def test_a_creature_that_is_exiled_instead_does_not_die_this_way(table, is_exiled, life):
    if is_exiled:
        table.put("Rest in Peace")
    table.put(creature(3, 3, cost="{W}"), 1)
    table.cast("Cinder Cloud")
    table.resolve()
    assert table.lives() == [20, life]


def test_a_later_player_does_not_see_what_an_earlier_one_chose(table):
    mine = table.put(creature(1, 1), zone="hand")
    theirs = table.put(creature(2, 2), 1, "hand")
    table.cast("Show and Tell")
    table.resolve_one(mine)
    assert (table.choice.player, table.state.seen_by(mine)) == (1, 0b01)
    table.answer(theirs)
    assert table.zone(mine) == table.zone(theirs) == "battlefield"


def test_one_or_more_need_not_be_all(table):
    first, second = (table.put(creature(size, 1), zone="graveyard") for size in (1, 2))
    table.cast("Specter of Mortality")
    table.resolve(True, first, None)
    assert (table.zone(first), table.zone(second)) == ("exile", "graveyard")


def test_a_reflexive_trigger_knows_what_was_put_onto_the_battlefield(table):
    blade = table.put("Bonesplitter", zone="library")
    gilgamesh = table.cast("Gilgamesh, Master-at-Arms")
    table.resolve(blade, gilgamesh, True)
    assert table.state.host(blade) == table.state.ref(gilgamesh)


def test_an_enters_trigger_digs_as_deep_as_the_spells_x(table):
    aura = table.put("Holy Strength", zone="library")
    ouphe = table.cast("Knickknack Ouphe", 1, mana="GG")
    table.resolve(aura)
    assert table.size(ouphe) == (3, 4)

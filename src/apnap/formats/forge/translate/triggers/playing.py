"""The rarer triggers on spells and abilities, on their targets, and on the mana for them."""

from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import EventAmount, Measured
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists
from apnap.engine.mechanics.filters import Among, Has
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.patterns import Either, On, While
from apnap.engine.mechanics.plays import AimedAt, NumberOfTargets
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.history import OfNthEvent
from apnap.engine.mechanics.rare.mana_changes import Produces
from apnap.engine.mechanics.rare.targets import CouldBeTargetOf
from apnap.engine.mechanics.selectors import YOU, Every, FromEvent, OwnerOf, Those
from apnap.engine.state.words import ONE, Condition
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


def _narrowed(line: Line, condition: Callable[[], Condition]) -> Watch:
    """The line's usual trigger, for the events at which a condition holds."""
    watch = trigger.translate(line)
    return replace(watch, pattern=While(watch.pattern, condition()))


@trigger.shape("SpellCast")
def _first_of_a_kind(line: Line) -> Watch | None:
    if not line.choice("ActivatorThisTurnCastEach", ("EQ1",)):
        return None
    caster, firsts = Among(FromEvent("player")), []
    for valid in (line.peek("ValidCard") or "Card").split(","):
        kind = line.scope.filter(valid)
        is_first = Compare(TimesThisTurn(On(("cast",), kind, player=caster)), "=", ONE)
        firsts.append(AllTrue((Exists(Those(FromEvent(), kind)), is_first)))
    return _narrowed(line, lambda: AnyTrue(tuple(firsts)))


@trigger.shape("SpellCast")
def _could_target_another(line: Line) -> Watch | None:
    if not line.has("CanTargetOtherCondition"):
        return None
    valid, watch = line.need("CanTargetOtherCondition"), trigger.translate(line)
    others = all_of(line.scope.filter(valid), CouldBeTargetOf(FromEvent()))
    return replace(watch, condition=Exists(Every(others)))


@trigger.shape("ChangesZone")
def _was_nth_spell(line: Line) -> Watch | None:
    nth = line.choice("ConditionYouCastThisTurn", ("EQ2",))
    if nth is None:
        return None
    spell = OfNthEvent(On(("cast",), player=Among(YOU)), int(nth[2:]))
    return _narrowed(line, lambda: Exists(Those(spell, Among(AsSpell()))))


@trigger.shape("DamageDone")
def _damage_to_its_target(line: Line) -> Watch | None:
    if not line.choice("TargetRelativeToCause", ("Creature.targetedBy",)):
        return None
    is_aimed = all_of(
        play_filter(line.scope, line.need("ValidCause")), AimedAt(Among(FromEvent("other")))
    )
    return _narrowed(line, lambda: Exists(Those(FromEvent(), is_aimed)))


@trigger.shape("DamageDone")
def _damage_to_its_owner(line: Line) -> Watch | None:
    if not line.choice("TargetRelativeToSource", ("Player.CardOwner",)):
        return None
    return _narrowed(line, lambda: Exists(Those(FromEvent("other"), Among(OwnerOf(FromEvent())))))


@trigger.shape("Attached")
def _attached_to_no_dearer(line: Line) -> Watch | None:
    """The X in it is read off the attachment."""
    text = line.take("TargetRelativeToSource")
    if text is None:
        return None
    with line.unit.svar("X") as meaning:
        if meaning != "Count$CardManaCost":
            line.refuse("TargetRelativeToSource")
    line.scope.amounts_named["X"] = Measured(MANA_VALUE, FromEvent())
    return _narrowed(line, lambda: Exists(Those(FromEvent("other"), line.scope.filter(text))))


@trigger("PutOnStack")
def _put_on_stack(line: Line) -> Watch:
    """What `respelling` writes: a spell or a copy, or else an ability, with a single target."""
    single = Has(NumberOfTargets(), "=", ONE)
    role = line.choice("Role", ("card", "other")) or line.need("Role")
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent(role)
    is_still = Exists(Those(FromEvent(role), single))
    if role == "other":
        return Watch(On(("activate", "trigger"), other=single), condition=is_still)
    return Watch(Either(On(("cast",)), On(("action",), label="copy")), condition=is_still)


@trigger.shape("TapsForMana")
def _taps_for_chosen_color(line: Line) -> Watch | None:
    if line.peek("Produced") != "ChosenColor":
        return None
    line.take("Produced")
    watch = trigger.translate(line)
    return replace(watch, pattern=Produces(watch.pattern, chosen=True))


@trigger("ManaAdded")
def _mana_added(line: Line) -> Watch:
    """Either is a mana ability (CR 605.1b). The first kind of event is the usual one."""
    source, player = line.filter("ValidSource"), line.player_filter("Player")
    kinds = {
        "SpellAbility.ManaAbility": ("tap_for_mana", ""),
        "SpellAbility.!ManaAbility": ("action", "add mana"),
    }
    kind, label = kinds[line.choice("ValidSA", kinds) or line.need("ValidSA")]
    is_chosen = line.choice("Produced", ("ChosenColor",)) is not None
    adding = On((kind,), source, player=player, label=label)
    return Watch(Produces(adding, chosen=is_chosen), is_placed=True, is_immediate=True)


@trigger.shape("LandPlayed")
def _name_the_land(line: Line) -> None:
    line.scope.objects_named.setdefault("TriggeredCard", FromEvent())


@trigger.shape("Discover")
def _name_the_value(line: Line) -> None:
    line.scope.amounts_named.setdefault("TriggerCount$Amount", EventAmount())

"""Triggers on spells and abilities being played, copied, countered and resolved."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import EventAmount, Measured
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, HasStatus, Not, OwnedBy, WasIn
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import Either, Moves, On, While
from apnap.engine.mechanics.plays import AnnouncedX, CostsX, IsPlay, NumberOfTargets
from apnap.engine.mechanics.rare.mana_spent import Underpaid
from apnap.engine.mechanics.rare.occasions import ActivatesWithoutTapping
from apnap.engine.mechanics.rare.play_facts import IsBorrowed
from apnap.engine.mechanics.rare.targets import CouldBeTargetOf
from apnap.engine.mechanics.rare.trigger_rules import IsAbilityOf, TriggeredBy
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import Every, FromEvent, Those
from apnap.engine.mechanics.variety import ColorsSpent
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Filter, Pattern, Selector
from apnap.formats.forge.translate.causes import controller_of_cause
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import ABILITY_NAMES, aimed_at, play_filter
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, narrowed
from apnap.formats.forge.translate.valid import alternatives

IS_SPELL = Not(HasStatus(("ability",)))
_PLAYS_A_CARD = re.compile(r"When(ever)? [\w ]+ plays? (a|another) card")


@trigger("SpellCast", "SpellCastOrCopy", "SpellCopy")
def _spell_cast(line: Line) -> Watch:
    scope = line.scope
    is_own = is_about_itself(line.peek("ValidCard"))
    for name in ("TriggeredCard", "TriggeredSpellAbility", "TriggeredStackInstance"):
        scope.objects_named[name] = FromEvent("card")
    for name in ("TriggeredActivator", "TriggeredPlayer"):
        scope.players_named[name] = FromEvent("player")
    scope.is_about_spell = True
    is_namesake = _takes_namesakes(line)
    wants_card = "!token" in (line.peek("ValidCard") or "") or _PLAYS_A_CARD.search(
        line.text("TriggerDescription")
    )
    kind, caster = line.filter("ValidCard"), line.player_filter("ValidActivatingPlayer")
    if wants_card:  # a copy that is cast is no card (CR 109.1, 707.12)
        kind = all_of(kind, Not(HasStatus(("copy",))))
    spell = all_of(kind, _as_played(line))
    _name_its_x(line, FromEvent("card"))
    pattern: Pattern = On(("cast",), spell, player=caster)

    if line.name != "SpellCast":
        copying = On(("action",), all_of(IS_SPELL, spell), player=caster, label="copy")
        pattern = copying if line.name == "SpellCopy" else Either(pattern, copying)
    elif line.has("ActivatorThisTurnCast"):
        nth: Amount = EventAmount()
        if kind is not ANYTHING:
            nth = TimesThisTurn(On(("cast",), kind, player=Among(FromEvent("player"))))
        is_nth = Compare(nth, *comparison(scope, line.need("ActivatorThisTurnCast")))
        pattern = While(pattern, is_nth)
    if is_namesake:
        theirs = all_of(OwnedBy(FromEvent("player")), Shares("name", FromEvent("card")))
        pattern = While(pattern, Exists(Every(theirs, ("graveyard",))))
    return Watch(pattern, zones=("stack",), is_placed=True) if is_own else Watch(pattern)


def _takes_namesakes(line: Line) -> bool:
    """Whether the spell must have the name of a card in its caster's graveyard."""
    kinds, namesake = (line.peek("ValidSAonCard") or "").split(","), "+sharesNameWith YourGraveyard"
    if not all(kind.endswith(namesake) for kind in kinds):
        return False
    line.put("ValidSAonCard", ",".join(kind.removesuffix(namesake) for kind in kinds))
    return True


@trigger.shape("AbilityCast")
def _ability_of_some_sort(line: Line) -> Watch | None:
    """Abilities that are no mana abilities, or of which it does not matter whether they are."""
    sorts = (line.peek("ValidSA"), line.peek("ValidSAonCard"))
    if sorts == ("Activated.OppCtrl", "Activated.YouCtrl"):  # an opponent's, of their own permanent
        line.take("ValidSA")
        line.take("ValidSAonCard")
        line.put("ValidActivatingPlayer", "Opponent")
        watch = trigger.translate(line)
        is_theirs = Exists(Those(FromEvent("card"), ControlledBy(FromEvent("player"))))
        return replace(watch, pattern=While(watch.pattern, is_theirs))
    if sorts == ("Activated.!hasTapCost", None):
        line.take("ValidSA")
        line.scope.objects_named["TriggeredCard"] = FromEvent("card")
        source = all_of(line.filter("ValidCard"), WasIn(("battlefield",)))  # CR 109.2
        return Watch(ActivatesWithoutTapping(source, line.player_filter("ValidActivatingPlayer")))
    if sorts == ("Activated.Eternalize,Activated.Embalm", None):
        ability, source = play_filter(line.scope, line.need("ValidSA")), line.filter("ValidCard")
        return Watch(
            On(("activate",), source, ability, line.player_filter("ValidActivatingPlayer"))
        )
    return None


def _as_played(line: Line) -> Filter:
    """What the line asks of the spell or ability, besides its source."""
    filters: list[Filter] = []
    if line.peek("ValidSAonCard") == "Spell.ManaSpent LTX":  # X is read off the spell
        line.take("ValidSAonCard")
        is_its_value = line.unit.face.svars.get("X") == "Count$CardManaCost"
        line.unit.used_svars.add("X" if is_its_value else line.refuse("ValidSAonCard"))
        filters.append(Underpaid())
    elif line.peek("ValidSAonCard") == "Spell.YouDontOwn":
        line.take("ValidSAonCard")
        filters.append(IsBorrowed())
    elif "You" in (line.peek("ValidSAonCard") or ""):
        line.refuse("ValidSAonCard", "from the caster's side")
    for key in ("ValidSA", "ValidSAonCard"):
        if line.has(key):
            filters.append(play_filter(line.scope, line.need(key)))
    if line.has("TargetsValid"):
        filters.append(aimed_at(line.scope, line.need("TargetsValid")))
    if line.flag("IsSingleTarget"):
        filters.append(Has(NumberOfTargets(different=True), "=", ONE))
    if line.flag("HasXManaCost"):
        filters.append(CostsX())
    if line.flag("NoColoredMana"):
        filters.append(Has(ColorsSpent(), "=", ZERO))
    return all_of(*filters)


def _name_its_x(line: Line, play: Selector) -> None:
    if not line.scope.has_x:
        line.scope.amounts_named["Count$xPaid"] = Measured(AnnouncedX(), play)


@trigger("AbilityCast", "SpellAbilityCast")
def _ability_activated(line: Line) -> Watch:
    """The event of a mana ability has no item on the stack."""
    scope, kinds = line.scope, line.peek("ValidSA") or "Activated"
    is_named = re.fullmatch(r"Activated\.(\w+)", kinds)
    name = ABILITY_NAMES.get(is_named[1], "") if is_named else ""
    has_no_mana = all(
        base not in ("Activated", "SpellAbility") or {"!ManaAbility", "Loyalty"} & set(rest)
        for base, rest in alternatives(kinds)
    )
    is_any = not (name or has_no_mana or says(line, "(isn't|not) a mana ability|copy (that|it)"))
    if name or (is_any and kinds == "Activated"):
        line.take("ValidSA")
    played = _as_played(line)
    if is_any and played is not ANYTHING:
        line.refuse("ValidSA", "mana abilities too")
    scope.players_named["TriggeredActivator"] = FromEvent("player")
    source = line.peek("ValidCard") or "Card"
    wanted, player = line.filter("ValidCard"), line.player_filter("ValidActivatingPlayer")
    if not source.startswith("Card") or "ZoneBattlefield" in source:  # CR 109.2
        # A source that was sacrificed to pay the cost is no longer in that zone.
        anywhere = re.sub(
            r"[.+]in(Real)?ZoneBattlefield(?=,|$)|in(Real)?ZoneBattlefield\+", "", source
        )
        wanted = all_of(line.scope.filter(anywhere), WasIn(("battlefield",)))
    item = played if name or is_any else all_of(IsPlay(("activated",)), played)
    pattern: Pattern = On(("activate",), wanted, item, player, name)
    subject: Selector = FromEvent("other")
    if line.name == "SpellAbilityCast":
        pattern = Either(pattern, On(("cast",), all_of(wanted, played), player=player))
        subject = Those(together(FromEvent("card"), subject), IsPlay(("spell", "activated")))
    scope.objects_named["TriggeredSpellAbility"] = subject
    _name_its_x(line, subject)
    return Watch(pattern)


@trigger.shape("SpellCast")
def _first_of_a_kind(line: Line) -> Watch | None:
    if not line.choice("ActivatorThisTurnCastEach", ("EQ1",)):
        return None
    caster, firsts = Among(FromEvent("player")), []
    for valid in (line.peek("ValidCard") or "Card").split(","):
        kind = line.scope.filter(valid)
        is_first = Compare(TimesThisTurn(On(("cast",), kind, player=caster)), "=", ONE)
        firsts.append(AllTrue((Exists(Those(FromEvent(), kind)), is_first)))
    return narrowed(line, lambda: AnyTrue(tuple(firsts)))


@trigger.shape("SpellCast")
def _could_target_another(line: Line) -> Watch | None:
    if not line.has("CanTargetOtherCondition"):
        return None
    valid, watch = line.need("CanTargetOtherCondition"), trigger.translate(line)
    others = all_of(line.scope.filter(valid), CouldBeTargetOf(FromEvent()))
    return replace(watch, condition=Exists(Every(others)))


@trigger("PutOnStack")
def _put_on_stack(line: Line) -> Watch:
    """What a correction writes: a spell or a copy, or else an ability, with a single target."""
    single = Has(NumberOfTargets(), "=", ONE)
    role = line.choice("Role", ("card", "other")) or line.need("Role")
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent(role)
    is_still = Exists(Those(FromEvent(role), single))
    if role == "other":
        return Watch(On(("activate", "trigger"), other=single), condition=is_still)
    return Watch(Either(On(("cast",)), On(("action",), label="copy")), condition=is_still)


@trigger("Countered")
def _countered(line: Line) -> Watch:
    line.expect(ValidSA="Spell")
    spell = all_of(IS_SPELL, line.filter("ValidCard"))
    return Watch(On(("counter",), spell, controller_of_cause(line)))


@trigger.shape("AbilityResolves", "AbilityTriggered")
def _final_chapter(line: Line) -> Watch | None:
    """CR 714.2e."""
    if line.peek("ValidSpellAbility") not in ("Triggered.LastChapter", "Ability.LastChapter"):
        return None
    line.take("ValidSpellAbility")
    line.choice("ValidMode", ("CounterAdded",))
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("card")
    kind = "resolve" if line.name == "AbilityResolves" else "trigger"
    return Watch(On((kind,), line.filter("ValidSource"), IsAbilityOf("chapter", last=True)))


@trigger("AbilityTriggered")
def _ability_triggers(line: Line) -> Watch:
    if line.peek("ValidMode") == "ChangesZone,ChangesZoneAll":
        line.take("ValidMode")
        line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("other")
        moving = Moves(destinations=line.zones("ValidDestination", "Any"))
        ability = TriggeredBy(moving, own=line.flag("TriggeredOwnAbility"))
        return Watch(On(("trigger",), line.filter("ValidSource"), ability))
    line.expect(ValidMode="Attacks,AttackersDeclared,AttackersDeclaredOneTarget")
    if not line.flag("TriggeredOwnAbility"):
        line.refuse("TriggeredOwnAbility")
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("other")
    ability = TriggeredBy(On(("attack",)))
    return Watch(On(("trigger",), line.filter("ValidSource"), ability))

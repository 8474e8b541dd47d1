"""Effects on attacking and blocking, and the keywords and triggers that go with them."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.changes import Boost, Gain
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import IT, Apply, Enact, WhenYouDo
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    IsType,
    Not,
)
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.measures import POWER, Counters
from apnap.engine.mechanics.naming import Afterwards, Announce, Naming
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.rare.combat_effects import (
    BecomeAttacking,
    BecomeBlocking,
    RemoveFromCombat,
    Unblock,
    becomes_blocked,
)
from apnap.engine.mechanics.rare.combat_rules import IsReady
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.loops import ShareOut
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    AsTheyAre,
    DefendingPlayer,
    Every,
    FromEvent,
    Noted,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.tapping import Tap, Untap
from apnap.engine.mechanics.tokens import CreateCopies
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival, Sacrifice
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    Activated,
    Cost,
    Duration,
    Target,
    Triggered,
)
from apnap.engine.state.words import ANYTHING, NOTHING, ZERO, Effect, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import END_STEP, FATES, later
from apnap.formats.forge.translate.keywords.common import Meaning
from apnap.formats.forge.translate.keywords.parts import ATTACKS, HASTE, grows, plain, priced
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.references.table import OPPONENTS_ATTACKED_THIS_COMBAT
from apnap.formats.forge.translate.registry import effect, keyword, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.combat import extra_blocks
from apnap.formats.forge.translate.triggering import Watch

_IT = Noted(IT)
_FOE = Noted("foe")
_COPIES = Noted("copies")
_BLOCKED = Noted("to be blocked")
_END_OF_COMBAT = StepBegins(("end_combat",))
_THIS_COMBAT = Duration("end_of_combat")


@effect("Goad")
def _goad(line: Line) -> Effect:
    """CR 701.15a."""
    lasts = changing.duration(line) if line.has("Duration") else Duration("your_next_turn")
    creatures = AsTheyAre(line.objects())
    goading: Effect = Enact((Rule("goaded", Among(_IT), text="Goaded"),), lasts, creatures)
    if line.flag("RememberGoaded"):
        goading = in_sequence(goading, line.scope.remembered.add(creatures))
    return goading


@effect("Detain")
def _detain(line: Line) -> Effect:
    """CR 701.35a."""
    names = ("cant_attack", "cant_block", "cant_activate", "cant_activate_mana")
    rules = tuple(Rule(name, Among(_IT), text="Detained") for name in names)
    return Enact(rules, Duration("your_next_turn"), line.objects())


def _must_block(blockers: Selector, attackers: Selector, lasts: Duration) -> Effect:
    if isinstance(attackers, Every):  # also those that are declared later (CR 611.2c)
        rule = Rule("must_block_each", Among(_IT), attackers.filter, text="Must block")
        return Enact((rule,), lasts, blockers)
    rule = Rule("must_block_each", Among(_IT), Among(_BLOCKED), text="Must block")
    return Naming(attackers, _BLOCKED.name, Enact((rule,), lasts, blockers))


@effect("MustBlock")
def _provoke_effect(line: Line) -> Effect:
    attackers = line.scope.objects(line.take("DefinedAttacker") or "Self")
    if isinstance(attackers, Every) and not line.has("BlockAllDefined"):
        line.refuse("DefinedAttacker", "one of several")
    line.flag("BlockAllDefined")
    blockers = line.objects()
    if line.has("Choices"):
        chooser = line.players("Chooser")
        blockers = Pick(Every(line.filter("Choices")), chooser=chooser, their_own=True)
    return _must_block(blockers, attackers, changing.duration(line))


@effect.shape("Pump")
def _pump_with_extra_blocks(line: Line) -> Effect | None:
    if not line.has("CanBlockAmount", "CanBlockAny"):
        return None
    rules = tuple(extra_blocks(line, Among(_IT)))
    has_more = line.has("KW", "NumAtt", "NumDef")
    own = line.fork() if has_more else line
    permission = Enact(rules, changing.duration(own), own.objects())
    return in_sequence(effect.translate(line) if has_more else NOTHING, permission)


@effect("RemoveFromCombat")
def _remove_from_combat(line: Line) -> Effect:
    key = "UnblockCreaturesBlockedOnlyBy"
    freeing = Unblock(line.objects(key)) if line.has(key) else NOTHING
    removing = line.remembering(RemoveFromCombat(line.objects()), "RememberRemovedFromCombat")
    return in_sequence(freeing, removing)


@effect.shape("Token")
def _blocking_token(line: Line) -> Effect | None:
    if not line.has("TokenBlocking"):
        return None
    attacker = line.scope.objects(line.need("TokenBlocking"))
    line.unit.limits.append("No ability triggers on the attacker's becoming blocked by the token.")
    return Afterwards(effect.translate(line), IT, BecomeBlocking(_IT, attacker))


@effect("ChangeCombatants")
def _change_combatants(line: Line) -> Effect:
    text = line.need("Attacking")
    foes = ANYTHING if text == "True" else Among(line.scope.players(text))
    change = BecomeAttacking(line.objects(), foes)
    is_asked = "OptionalDecider$" in str(line.unit.face.lines)
    may = line.flag("Optional") or (not is_asked and says(line, "may reselect"))
    return May(change) if may else change


@plain("Provoke")
def _provoke(scope: Scope) -> Meaning:
    """CR 702.39."""
    dare = in_sequence(_must_block(Targeted(), SOURCE, _THIS_COMBAT), Untap(Targeted()))
    victim = Target(all_of(IS_CREATURE, ControlledBy(DefendingPlayer())))
    return [Triggered(ATTACKS, effect=May(dare), targets=(victim,))]


@plain("Decayed")
def _decayed(scope: Scope) -> Meaning:
    """CR 702.147."""
    return [
        Rule("cant_block", ITSELF),
        Triggered(ATTACKS, effect=later(_END_OF_COMBAT, Sacrifice())),
    ]


@effect.shape("PutCounter")
def _decayed_counters(line: Line) -> Effect | None:
    """CR 122.1b. The rules know only the counters of keywords that are a single bit."""
    if line.peek("CounterType") != "Decayed":
        return None
    line.take("CounterType")
    line.unit.limits.append("A decayed counter that is moved to another creature does nothing.")
    bearers, decayed = line.objects(), tuple(keyword.translate(line.scope, "Decayed"))
    has_one = Has(Counters("decayed"), ">", ZERO)
    lasts = Duration(as_long_as=Exists(Those(_IT, has_one)))
    gain = Gain(abilities=tuple(each for each in decayed if isinstance(each, Ability)))
    putting = PutCounters("decayed", line.amount("CounterNum"), bearers)
    decaying = ForEach(Noted("fresh"), IT, Apply(_IT, (gain,), lasts))
    return Naming(Those(bearers, Not(has_one)), "fresh", in_sequence(putting, decaying))


@plain("Melee")
def _melee(scope: Scope) -> Meaning:
    """CR 702.121."""
    return [Triggered(ATTACKS, effect=grows(Count(OPPONENTS_ATTACKED_THIS_COMBAT)))]


@plain("Enlist")
def _enlist(scope: Scope) -> Meaning:
    """CR 702.154."""
    is_idle = Not(HasStatus(("tapped", "attacking")))
    recruit = Pick(
        Every(all_of(IS_CREATURE, YOURS, is_idle, IsReady())), up_to=True, purpose="enlist"
    )
    boost = WhenYouDo(Apply(SOURCE, (Boost(Measured(POWER, _IT)),)))
    deed = If(Exists(_IT), in_sequence(Tap(_IT), Announce("enlist", to=_IT), boost))
    return [Triggered(ATTACKS, immediate=True, effect=Naming(recruit, IT, deed))]


def _copies_against(players: Selector, arrival: Arrival, each: Effect, then: Effect) -> Effect:
    """A copy of the source for each of the players, created together."""
    copying = CreateCopies(SOURCE, Count(players), arrival=arrival)
    sending = ShareOut(_COPIES, players, IT, _FOE.name, each)
    return Afterwards(copying, _COPIES.name, in_sequence(sending, then))


@plain("Myriad")
def _myriad(scope: Scope) -> Meaning:
    """CR 702.116."""
    others = Those(OPPONENTS, Not(Among(DefendingPlayer())))
    chosen = Pick(others, count=Count(others), up_to=True, purpose="myriad")
    attack = BecomeAttacking(_IT, all_of(ControlledBy(_FOE), Not(IsType(("battle",)))))
    exile = later(_END_OF_COMBAT, FATES["Exile"], _COPIES)
    copies = _copies_against(Noted("foes"), Arrival(tapped=True), attack, exile)
    return [Triggered(ATTACKS, effect=Naming(chosen, "foes", copies))]


@priced("Encore")
def _encore(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.141."""
    duty = Enact((Rule("must_attack", Among(_IT), Among(_FOE), text="Must attack"),))
    rest = in_sequence(
        Apply(_COPIES, (HASTE,), FOREVER), later(END_STEP, FATES["Sacrifice"], _COPIES)
    )
    price = Cost(cost.mana, parts=(*cost.parts, PayWith("exile", zone="graveyard")))
    copies = _copies_against(OPPONENTS, PLAINLY, duty, rest)
    return [
        Activated(price, sorcery_speed=True, name="encore", effect=copies, zones=("graveyard",))
    ]


@trigger("Enlisted")
def _enlisted(line: Line) -> Watch:
    line.scope.objects_named["TriggeredEnlisted"] = FromEvent("other")
    return Watch(
        On(("action",), line.filter("ValidCard"), line.filter("ValidEnlisted"), label="enlist")
    )


@trigger("Exerted")
def _exerted(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    return Watch(On(("action",), line.filter("ValidCard"), label="exert"))


@trigger.shape("Attacks")
def _first_attack(line: Line) -> Watch | None:
    if not line.flag("FirstAttack"):
        return None
    watch = trigger.translate(line)
    return replace(watch, pattern=FirstTime(watch.pattern, "card"))


@trigger("AttackerBlockedOnce")
def _some_blocked(line: Line) -> Watch:
    return Watch(becomes_blocked(line.filter("ValidCard")), "batch")

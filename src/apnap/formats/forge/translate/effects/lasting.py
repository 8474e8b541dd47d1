"""Forge's `Effect`, which leaves abilities behind for a time, or on an emblem."""

import re
from collections.abc import Sequence
from dataclasses import replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import (
    IT,
    Apply,
    Enact,
    EndThisEffect,
    Establish,
    GetEmblem,
)
from apnap.engine.mechanics.filters import Has
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.rare.following import AsPlayed, EndEffects, NoteForEffects, ShareNote
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.offers import Lapse, OfferAction
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    ControllerOf,
    FromEvent,
    Noted,
    Those,
)
from apnap.engine.rules.permits import PLAYED
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Ability, Duration, Triggered
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.context import MAKER
from apnap.engine.state.event import DAMAGE
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import NOTHING, ONE, ZERO, Effect, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.chain import chain
from apnap.formats.forge.translate.compose import all_true, in_sequence
from apnap.formats.forge.translate.delaying import then_disposed_of
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import Missing, effect
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.stock import NOTED_IT
from apnap.formats.forge.translate.triggering import triggered

_LINKED = "linked effect"
_KEEPS = re.compile(r"DB\$ Pump .*(Remember|Forget)Objects\$")
_PARTS = ("StaticAbilities", "ReplacementEffects", "Triggers")
# Forge never reads these of an effect.
_NEVER_READ = {
    "Defined": ("You", "Self", "Targeted"),
    "Affected": ("Card.IsRemembered",),
    "AffectedZone": ("Exile",),
    "ExileOnLost": ("True",),
}
ITS_NUMBER = "its number"
_ENDS_ITSELF = re.compile(r"DB\$ ChangeZone (?=.*Origin\$ Command)(?=.*Destination\$ Exile)")
_NAMES_ITSELF = re.compile(
    r"\.(Strictly)?Self\b|\+Self\b|\$ Self\b|(?<!Player)\.Other|\+Other|Imprint(?!ed)"
)
_GRANTS = re.compile(r"\b(Add(Trigger|Ability|StaticAbility|SVar)|staticAbilities)\$[^|]*")
_SECOND_LIST = "its other objects"
# A card that is remembered before it is cast or enters is not the object that it becomes.
_AFTER_A_MOVE = re.compile(
    r"Origin\$ Stack|Mode\$ SpellCast|Destination\$ Battlefield|Mode\$ LandPlayed|Zone\$ Stack"
    r"|Event\$ Moved(?!.*Origin\$).*Destination\$ Graveyard"
)


def texts_of(line: Line, *keys: str) -> list[str]:
    """The variables that some parameters lead to."""
    return line.unit.texts_behind(" ".join(line.peek(key) or "" for key in keys))


def _own_texts(line: Line) -> list[str]:
    """The variables of an effect's own abilities, and not of those that it grants."""
    svars = line.unit.face.svars
    names = re.findall(r"\w+", " ".join(line.peek(key) or "" for key in _PARTS))
    for name in names:
        text = _GRANTS.sub("", re.sub(r"\w*Description\$[^|]*", "", svars.get(name, "")))
        if "$ Animate" in text:
            text = re.sub(r"Triggers\$[^|]*", "", text)
        words = re.findall(r"\w+", re.sub(r"\b(LT|LE|EQ|NE|GE|GT)", " ", text))
        names += [each for each in dict.fromkeys(words) if each in svars and each not in names]
    return [svars[name] for name in names if name in svars]


def read_subjects(line: Line) -> Selector | None:
    """What the abilities that are left behind are about."""
    text = line.take("RememberObjects") or line.take("RememberLKI")
    return None if text is None else line.scope.entities(text)


def _end_effect(line: Line) -> Effect | None:
    """Forge ends an effect by exiling the card that stands for it."""
    if (line.peek("Origin"), line.peek("Destination")) != ("Command", "Exile"):
        return None
    line.take("Origin")
    line.take("Destination")
    line.choice("Defined", ("Self",))
    return EndThisEffect()


def _inner_scope(line: Line, has_number: bool) -> Scope:
    scope = Scope(line.unit)
    scope.has_x = line.scope.has_x
    scope.remembered = Memory(IT, on_source=False)
    scope.imprinted = Memory(_SECOND_LIST, on_source=False)
    scope.effects_named["ChangeZone"] = _end_effect
    if has_number:
        scope.amounts_named["Count$ChosenNumber"] = NotedNumber(ITS_NUMBER)
    return scope


@effect("Effect")
def _effect(line: Line) -> Effect:
    """Forge's effect is a card in the command zone, which keeps two lists of objects."""
    if line.flag("Boon"):
        return _boon(line)
    if line.has("Abilities") and not (line.peek("Name") or "").startswith("Emblem"):
        return _offer(line)
    if line.has("AtEOT"):
        fate = then_disposed_of(line, NOTHING, SOURCE)
        return in_sequence(_effect(line), fate)
    if not line.has("ImprintCards"):
        if any("Imprinted" in text for text in _own_texts(line)):
            raise Missing("effect that refers to the card that stands for it")
        return _enacted(line)
    return Naming(line.scope.entities(line.need("ImprintCards")), _SECOND_LIST, _enacted(line))


def _boon(line: Line) -> Effect:
    """A boon is a delayed trigger of a player's that triggers so many times."""
    line.choice("Duration", ("Permanent",))
    owner, number = line.scope.players(line.take("EffectOwner") or "You"), NOTHING
    if line.has("SetChosenNumber"):
        number = NoteNumber(line.amount("SetChosenNumber"), ITS_NUMBER)
    with line.unit.svar(line.need("Triggers")) as text:
        trigger = Line(_inner_scope(line, number is not NOTHING), text)
        times = trigger.amount("BoonAmount")
        boon = Establish(triggered(trigger, is_lasting=True), FOREVER, times, player=owner)
    return in_sequence(number, boon)


def _offer(line: Line) -> Effect:
    """An effect's activated ability is a special action (CR 116.2c)."""
    name, scope = f"{line.unit.name} Effect", Scope(line.unit)
    scope.remembered = Memory(IT, on_source=True)
    with line.unit.svar(line.need("Abilities")) as text:
        action = Line(scope, text)
        cost = costs.fixed_cost(scope, action.need("Cost"))
        action.choice("ActivationZone", ("Command",))
        if action.head == "ST" and _end_effect(action) is not None:
            action.choice("Activator", ("Player.IsRemembered", "Player.IsRememberedOrController"))
            payer = ControllerOf(line.scope.entities(line.peek("RememberObjects") or "You"))
            line.flag("OneOff")  # its trigger says so too
            offer = OfferAction(name, cost, payer, averts=_enacted(line))
            action.finish()
            return offer
        if not action.flag("InstantSpeed"):
            line.refuse("Abilities")
        line.choice("ForgetOnMoved", ("Battlefield",))
        return OfferAction(name, cost, effect=chain(action), about=read_subjects(line))


def _enacted(line: Line) -> Effect:
    texts = texts_of(line, *_PARTS)
    is_emblem = (line.take("Name") or "").startswith("Emblem")
    for key, values in _NEVER_READ.items():
        line.choice(key, values)
    for key in filter(line.has, ("SVars", "AddSVar")):  # any variable can be read by its name
        line.name_in(key)
    player = line.scope.players(line.take("EffectOwner") or "You")
    lasts = read_duration(line)
    if is_emblem and lasts is FOREVER:
        return _emblem(line, player)
    is_theirs = lasts.as_long_as is None and is_overruled(line, "(their|player's) next")
    is_anyones = lasts.until in ("never", "end_of_turn", "end_of_combat")
    if (
        player is not YOU
        and not is_theirs
        and not (is_anyones and "ControlledBy" not in repr(lasts))
    ):
        line.refuse("EffectOwner", "with a duration of yours")
    for text in _own_texts(line):
        if _NAMES_ITSELF.search(_without_itself(line, text)) and not _ENDS_ITSELF.match(text):
            raise Missing("effect that refers to the card that stands for it")
        if "IsRemembered" in text and re.search("Mode. ChangesZone.*Battlefield", text):
            if _AFTER_A_MOVE.search(text):
                raise Missing("effect that follows a card to another zone")

    about = read_subjects(line)
    keeps_track = any("Static$ True" in text for text in texts) and any(map(_KEEPS.search, texts))
    own = re.findall(r"\w+", " ".join(line.peek(key) or "" for key in _PARTS))
    is_unset = about is None and not keeps_track
    if is_unset and any("Remembered" in line.unit.face.svars.get(name, "") for name in own):
        raise Missing("effect that remembers objects as it goes")
    number = NOTHING
    if line.has("SetChosenNumber"):
        number = NoteNumber(line.amount("SetChosenNumber"), ITS_NUMBER)
    abilities, is_once = _abilities(line, number is not NOTHING)
    line.flag("ForgetOnPhasedIn")  # nothing but the effect's own trigger phases them in
    line.choice("PumpZone", ("Graveyard",))  # a reference implies the zone
    if (spells := line.take("ForgetOnCast")) not in (None, "False"):  # "the next spell you cast"
        next_cast = On(("cast",), line.scope.filter(spells or ""))
        abilities.append(Triggered(next_cast, immediate=True, effect=EndThisEffect()))
    if line.flag("ImprintOnHost"):
        linking = NoteNumber(ONE, _LINKED)
        number = in_sequence(number, linking)
    if line.has("ForgetCounter") and about is not None and player is YOU and not is_once:
        return in_sequence(number, _while_counter_stays(line, abilities, lasts, about))
    lasts = _while_it_stays(line, lasts, about, texts)
    for ability in abilities:
        if isinstance(ability, Continuous) and (ability.condition or lasts is FOREVER):
            raise Missing("lasting continuous effect that is not locked in")
    if "each_its_own=True" in repr([each for each in abilities if isinstance(each, Continuous)]):
        if about is not None or player is not YOU or lasts is not THIS_TURN:
            raise Missing("amount that is worked out for each affected object")
        return _continued(line, abilities)
    if is_once and len(abilities) == 1 and player is OPPONENTS and says(line, "when each opponent"):
        owner = Noted("opponent")  # the script has each of them own what is your trigger
        theirs = rewritten(abilities[0], lambda word: owner if word is YOU else word)
        return in_sequence(
            number, ForEach(player, owner.name, Establish(theirs, lasts, ONE, about))
        )
    if is_once and (len(abilities) > 1 or player is not YOU):
        return in_sequence(
            number, Enact(_ended_by_a_trigger(line, abilities), lasts, about, player)
        )
    if is_once:
        return in_sequence(number, Establish(abilities[0], lasts, ONE, about))
    return in_sequence(number, Enact(tuple(abilities), lasts, about, player))


def _without_itself(line: Line, text: str) -> str:
    """An effect is no permanent, so every permanent is another."""
    return text if says(line, r"\bother\b|each another") else re.sub(r"\+Other\b", "", text)


def _continued(line: Line, abilities: list[Ability]) -> Effect:
    """A static ability's effect that goes on without its source is not locked in (CR 611.3a)."""
    if not says(line, "this effect continues until end of turn"):
        raise Missing("amount that is worked out for each affected object")
    line.unit.limits.append(f"Once {line.unit.name} has left, its effect has a new timestamp.")
    return emblem_for_the_turn(line, [replace(each, zones=("command",)) for each in abilities])


def emblem_for_the_turn(line: Line, abilities: Sequence[Ability]) -> Effect:
    ending = Triggered(StepBegins(("cleanup",)), immediate=True, effect=Lapse(), zones=("command",))
    return GetEmblem(Card(f"{line.unit.name} Effect", abilities=(*abilities, ending)))


def _ended_by_a_trigger(line: Line, abilities: list[Ability]) -> tuple[Ability, ...]:
    """The whole effect ends as soon as one of its triggers has triggered."""
    triggers = [each for each in abilities if isinstance(each, Triggered)]
    if f"{line.unit.face.svars}".count("OneOff$") != len(triggers):
        line.refuse("Triggers", "OneOff among others")
    if any(each.once_per == "event" and each.kinds >> DAMAGE & 1 for each in triggers):
        line.refuse("Triggers", "OneOff among others")  # several may happen at once
    ends = [
        Triggered(each.when, "batch", True, effect=EndThisEffect(), condition=each.condition)
        for each in triggers
    ]
    return (*abilities, *ends)


def _abilities(line: Line, has_number: bool) -> tuple[list[Ability], bool]:
    """Also says whether the effect ends as its trigger first triggers."""
    abilities: list[Ability] = []
    is_once = False
    for kind, key in (("S", "StaticAbilities"), ("R", "ReplacementEffects"), ("T", "Triggers")):
        for name in line.names(key):
            scope = _inner_scope(line, has_number)
            with line.unit.svar(name) as text:
                if ("IsRemembered" in text and _AFTER_A_MOVE.search(text)) or _is_of_a_spell(line):
                    scope.objects_named["Remembered"] = AsPlayed(NOTED_IT)
                if "IsImprinted" in text and "Mode$ SpellCast" in text:
                    scope.objects_named["Imprinted"] = AsPlayed(Noted(_SECOND_LIST))
                if kind != "T":
                    abilities += abilities_of(scope, kind, _without_itself(line, text))
                    continue
                trigger = Line(scope, text)
                is_once = trigger.flag("OneOff") or is_once
                writes = any(map(_KEEPS.search, texts_of(trigger, "Execute")))
                ability = triggered(trigger, is_lasting=True)
                if writes:
                    ability = replace(ability, effect=in_sequence(ability.effect, ShareNote(IT)))
                abilities.append(ability)
    if not abilities and not line.unit.missing:
        line.refuse("StaticAbilities")
    return _with_types_as_cast(_for_one_play(abilities)), is_once


def _for_one_play(abilities: list[Ability]) -> list[Ability]:
    """A permission that ends with the first of its cards to be played is used up only by use."""
    ends = [
        each
        for each in abilities
        if isinstance(each, Triggered)
        and isinstance(each.effect, EndThisEffect)
        and isinstance(each.when, On)
        and each.when.events in (("cast",), ("play_land",))
        and any(isinstance(word, Noted) for word in words_within(each.when.card))
    ]
    match [each for each in abilities if each not in ends]:
        case [MayPlay() as permission] if ends:
            return [replace(permission, limit=1)]
    return abilities


def _with_types_as_cast(abilities: list[Ability]) -> list[Ability]:
    """Types that a permission gives its spell are there before anything triggers (CR 601.2a)."""
    match abilities:
        case [MayPlay(then=Effect() as then) as permission, Triggered(immediate=True) as casting]:
            words = words_within(casting)
            gains = [
                word
                for word in words
                if isinstance(word, Apply)
                and isinstance(word.to, FromEvent)
                and any(isinstance(change, ChangeTypes) for change in word.changes)
            ]
            if gains and any(isinstance(word, IsEarmarked) for word in words):
                early = [replace(each, to=Noted(PLAYED)) for each in gains]
                rest = rewritten(casting, lambda word: NOTHING if word in gains else word)
                return [replace(permission, then=in_sequence(then, *early)), rest]
    return abilities


def _is_of_a_spell(line: Line) -> bool:
    """An effect on what a spell deals goes on to the permanent that it becomes (CR 400.7c)."""
    is_spell = line.slot is not None and line.scope.targets[line.slot].zones == ("stack",)
    return is_spell and any("DamageDone" in text for text in line.unit.face.svars.values())


def _while_counter_stays(
    line: Line, abilities: list[Ability], lasts: Duration, about: Selector
) -> Effect:
    line.choice("ForgetOnMoved", ("Battlefield",))
    has_one = Has(Counters(counter_kind(line.need("ForgetCounter"))), ">", ZERO)
    holds = all_true([lasts.as_long_as, Exists(Those(AsTheyAre(NOTED_IT), has_one))])
    if any(isinstance(each, Continuous) and each.condition for each in abilities):
        raise Missing("lasting continuous effect that is not locked in")
    return ForEach(about, IT, Enact(tuple(abilities), Duration(lasts.until, holds)))


def end_linked_effect(line: Line) -> Effect:
    """Forge ends the effect that a card made earlier by exiling what is imprinted on the card."""
    for key, value in (("Defined", "Imprinted"), ("Origin", "Command"), ("Destination", "Exile")):
        line.choice(key, (value,))
    if "ImprintOnHost" not in " ".join(line.unit.face.svars.values()):
        line.refuse("Origin", "Command")
    return EndEffects(_LINKED)


@effect("RememberForEffect")
def _remember_for_effect(line: Line) -> Effect:
    """Only corrected scripts say this: an effect that the card made earlier is about more."""
    return NoteForEffects(line.objects(), _LINKED)


def _while_it_stays(
    line: Line, lasts: Duration, about: Selector | None, texts: list[str]
) -> Duration:
    """An effect about objects has nothing left to do once they have all changed zones."""
    # They name the zone that the objects are in, which a reference already implies (CR 400.7).
    if not [line.zones(key) for key in ("ExileOnMoved", "ForgetOnMoved") if line.has(key)]:
        return lasts
    if about is None and lasts.until != "never" and not any("Remembered" in text for text in texts):
        return lasts  # the chosen card is a reference too
    if about is None:
        line.refuse("ExileOnMoved", "with nothing remembered")
    is_followed = any("IsRemembered" in text and _AFTER_A_MOVE.search(text) for text in texts)
    kept: Selector = AsPlayed(NOTED_IT) if is_followed else NOTED_IT
    is_idle_anyway = all("IsRemembered" in text for text in texts)
    if is_idle_anyway and lasts is not FOREVER:
        return lasts
    return Duration(lasts.until, all_true([lasts.as_long_as, Exists(AsTheyAre(kept))]))


def _emblem(line: Line, player: Selector) -> Effect:
    abilities: list[Ability] = []
    knows_maker = knows_type = False
    for kind, key in zip("SRTA", (*_PARTS, "Abilities"), strict=True):
        for name in line.names(key):
            with line.unit.svar(name) as text:
                if re.search(r"\bEffectSource", text):
                    raise Missing("emblem that refers to its maker")
                behind = line.unit.texts_behind(text)
                if any("Defined$ Self | Origin$ Command" in each for each in behind):
                    raise Missing("emblem that is lost")
                knows_maker = knows_maker or "ExiledWithEffectSource" in text
                knows_type = knows_type or "ChosenType" in text
                scope = line.scope.granted()
                scope.objects_named["EffectSource"] = Noted(MAKER, on_source=True)
                abilities += abilities_of(scope, kind, text)
    in_command = tuple(replace(each, zones=("command",)) for each in abilities)
    emblem = Card(f"{line.unit.name} Emblem", abilities=in_command)
    if not knows_type:
        return GetEmblem(emblem, player, knows_maker)
    if knows_maker or player is not YOU:
        raise Missing("emblem that refers to its maker")
    return GetEmblem(emblem, chosen="type")

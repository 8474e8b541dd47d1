"""The deeds in an effect, and in the abilities that hold effects."""

from collections.abc import Iterator
from dataclasses import replace

from apnap.decks.swapping.roles import terms
from apnap.decks.swapping.roles.extents import count_of, needs_in, reach_of, size_of, zones_of
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.mana import mana_made
from apnap.decks.swapping.roles.moves import moved, picker, removal, searched
from apnap.decks.swapping.roles.parties import party_in, party_of
from apnap.decks.swapping.roles.role import CHOSEN, EACH, ON_ENTERING, OPPONENT, YOU, Deed
from apnap.decks.swapping.roles.statics import changed, damage, label, recipient, ruled
from apnap.engine.mechanics import choosing, drawing, establishing, flow, noting, tapping
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.damage import DealDamage, DealDividedDamage, Fight
from apnap.engine.mechanics.life_totals import GainLife, LoseLife
from apnap.engine.mechanics.naming import Announce, Naming
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.chance import FlipCoin, RollDie
from apnap.engine.mechanics.rare.choosing import ForgetChoice
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rewrites import EnterTapped, EnterWithCounters
from apnap.engine.mechanics.stack_effects import Counter
from apnap.engine.mechanics.tokens import CreateTokens
from apnap.engine.mechanics.turn_effects import LoseGame, SkipTurns
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.state.abilities import Ability, Keyword, ManaAbility, Resolvable, Triggered
from apnap.engine.state.card import words_within
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import Amount, Effect, Nothing, Number, Selector, Word, words_held

_BOOKKEEPING = (
    *(Nothing, Announce, drawing.Shuffle, drawing.Reveal, RemoveCounters, tapping.Attach),
    *(noting.Note, noting.NoteNumber, noting.Forget, noting.CountUse),
    *(choosing.ChooseWord, choosing.ChooseNumber, choosing.Choose, ForgetChoice),
)
ENTER_LARGER = "enter larger"
_LATER = 0.6  # the odds of what is put off to a later turn


def deeds_of_ability(ability: Ability, frame: Frame) -> Iterator[Deed]:
    """`frame` has the terms of casting or activating it already."""
    if isinstance(ability, Triggered):
        frame = terms.triggered_by(ability.when, frame)
    if isinstance(ability, Resolvable):
        frame = replace(frame, targets=ability.targets or frame.targets)
    frame = terms.under(ability.condition, frame)
    match ability:
        case Resolvable():
            yield from deeds_of(ability.effect, frame)
            for mode in ability.modal.modes if ability.modal else ():
                chosen = terms.paying(mode.cost, frame) if mode.cost else frame
                yield from deeds_of(mode.effect, replace(chosen, targets=mode.targets))
        case Continuous():
            yield from changed(ability.affected, ability.changes, frame, lasts=True)
        case Replacement():
            yield from _replacing(ability, frame)
        case Keyword():
            yield frame.boon("keyword", manner=ability.keyword())
        case _:
            yield from ruled(ability, frame)


def deeds_of(effect: Effect, frame: Frame) -> Iterator[Deed]:
    match effect:
        case flow.Sequence():
            for step in effect.effects:
                yield from deeds_of(step, frame)
                if isinstance(step, (noting.Note, choosing.Choose)):
                    frame = frame.naming(step.name, step.what)
        case flow.If():
            yield from deeds_of(effect.then, terms.under(effect.condition, frame))
            yield from deeds_of(effect.otherwise, frame.hedged(0.8))
        case flow.May():
            is_yours = party_of(effect.player, frame) == YOU
            theirs = frame.hedged(0.4, "the opponent chooses")
            # An opponent takes what is good for them, and can refuse what is good for you.
            taken, refusable = deeds_of(effect.effect, frame), deeds_of(effect.effect, theirs)
            for deed, hedged in zip(taken, refusable, strict=True):
                yield hedged if deed.pays == YOU and not is_yours else deed
            yield from deeds_of(effect.otherwise, frame.hedged(0.5) if is_yours else theirs)
        case flow.MayPay():
            yield from _bargain(effect, frame)
        case flow.ForEach() | ForEachAtOnce():
            yield from deeds_of(effect.effect, frame.naming(effect.name, effect.of))
        case Naming():
            yield from deeds_of(effect.effect, frame.naming(effect.name, effect.what))
        case establishing.WhenYouDo():
            yield from deeds_of(effect.effect, replace(frame, targets=effect.targets))
        case establishing.Establish() | establishing.Enact():
            yield from _set_up(effect, frame)
        case establishing.Apply():
            lasts = effect.duration.until == "never"
            yield from changed(effect.to, effect.changes, frame, lasts)
            yield from _granted_mana(effect, frame)
        case Move():
            yield from moved(effect, frame)
        case drawing.Search():
            yield from searched(effect, frame)
        case _ if not isinstance(effect, _BOOKKEEPING):
            frame = _sized(getattr(effect, "amount", None) or getattr(effect, "count", None), frame)
            yield from _harms(effect, frame) or _boons(effect, frame) or _others(effect, frame)


def _sized(amount: Amount | None, frame: Frame) -> Frame:
    """With what an amount asks of the deck, for all of it or for its better half."""
    if amount is None or isinstance(amount, (Number, X)):
        return frame
    if not isinstance(amount, Depending):
        return frame.hedged(0.7, "the amount varies", needs_in(amount, frame))
    upside = abs(size_of(amount.then) - size_of(amount.otherwise))
    return frame.on_terms(upside=upside, upside_needs=needs_in(amount.condition, frame))


def _harms(effect: Effect, frame: Frame) -> list[Deed]:
    match effect:
        case DealDamage():
            return list(damage(size_of(effect.amount), effect.to, frame))
        case DealDividedDamage() if target := frame.target(effect.slot):
            return list(damage(size_of(target.divide), s.Targeted(effect.slot), frame))
        case LoseLife():
            party, size = party_of(effect.player, frame), size_of(effect.amount)
            return [frame.harm("damage", party, size=size, reach=(("player", 1.0),))]
        case PutCounters() if effect.kind.startswith("-"):
            return list(damage(size_of(effect.count), effect.on, frame, "shrink"))
        case PutCounters() if effect.kind == "stun":
            return [frame.harm("tap", party_of(effect.on, frame))]
        case Destroy() | Sacrifice():
            return [removal(label(effect), effect.what, frame)]
        case Fight():
            frame = frame.hedged(0.6, "needs a creature to fight", ("creature",))
            return [removal("fight", effect.second or effect.first, frame)._replace(size=1)]
        case Counter():
            party, reach = party_of(effect.what, frame), reach_of(effect.what, frame)
            return [frame.harm("counter", party, manner=effect.to or "", reach=reach)]
        case drawing.Discard():
            party, reach = party_of(effect.what, frame), reach_of(effect.what, frame)
            size, manner = count_of(effect.what, frame) or 3, picker(effect.what, frame)
            return [frame.harm("discard", party, size=size, reach=reach, manner=manner)]
        case tapping.Tap() | tapping.SkipNextUntap():
            return [frame.harm("tap", party_of(effect.what, frame))]
        case EnterTapped():
            return [frame.harm("enter tapped", frame.event_party)]
        case LoseGame() | SkipTurns():
            return [frame.harm(label(effect), party_of(effect.player, frame))]
    return []


def _boons(effect: Effect, frame: Frame) -> list[Deed]:
    match effect:
        case drawing.Draw() | drawing.Scry() | drawing.Surveil():
            what = "draw" if isinstance(effect, drawing.Draw) else "select"
            return [frame.boon(what, party_of(effect.player, frame), size=size_of(effect.count))]
        case drawing.Mill():
            party, size = party_of(effect.player, frame), size_of(effect.count)
            if party == YOU:
                return [frame.boon("mill yourself", size=size)]
            return [frame.harm("mill", party, size=size)]
        case drawing.LookAt() if zones_of(effect.what, frame) == ("library",):
            return [frame.boon("select", size=count_of(effect.what, frame) or 1)]
        case EnterWithCounters() if effect.kind in ("+1/+1", "-1/-1"):
            size = size_of(effect.count) * (1 if isinstance(effect.count, (Number, X)) else 0.4)
            return [frame.boon(ENTER_LARGER, size=size if effect.kind[0] == "+" else -size)]
        case GainLife():
            party, size = party_of(effect.player, frame), size_of(effect.amount)
            return [frame.boon("gain life", party, size=size)]
        case AddMana():
            party = party_of(effect.player, frame)
            return [mana_made(effect.mana, effect.spend_only, party, frame)]
        case tapping.Untap() if [kind for kind, _ in reach_of(effect.what, frame)] == ["land"]:
            size = count_of(effect.what, frame) or 3
            return [frame.hedged(0.85).boon("mana", party_of(effect.what, frame), size=size)]
        case PutCounters() if effect.kind.startswith("+"):
            whose = recipient(effect.on, frame)
            party, size = party_of(effect.on, frame), size_of(effect.count)
            return [frame.boon(f"pump {whose}", party, size=size, manner="lasting")]
        case CreateTokens():
            party, count = party_of(effect.player, frame), size_of(effect.count)
            return [
                frame.boon(
                    "make creatures",
                    party,
                    size=count * max(1, (2 * token.power + token.toughness) / 3),
                )
                if "creature" in token.types
                else frame.boon("make tokens", party, size=count, manner=" ".join(token.subtypes))
                for token in effect.tokens
            ]
    return []


def _others(effect: Effect, frame: Frame) -> list[Deed]:
    """A wrapper is read through. Any other word is a deed of its own name."""
    parts = [part for part in words_held(effect) if isinstance(part, Effect)]
    if isinstance(effect, FlipCoin):
        frame = frame.hedged(0.45, "on a coin flip")
    elif isinstance(effect, choosing.ChooseOption):
        frame = frame.hedged(0.8)
    elif not parts and not isinstance(effect, (RollDie, EnterWithCounters)):
        player = getattr(effect, "player", None)
        party = party_of(player, frame) if isinstance(player, Selector) else YOU
        return [frame.boon(label(effect), party)]
    return [deed for part in parts for deed in deeds_of(part, frame)]


def _bargain(offer: flow.MayPay, frame: Frame) -> Iterator[Deed]:
    party = party_of(offer.player, frame)
    asked = terms.paying(offer.cost, Frame(Deed(""))).terms
    price = asked.mana + 0.7 * bool(asked.needs and offer.cost.parts)
    if party == YOU:
        yield from deeds_of(offer.then, terms.paying(offer.cost, frame))
        # You pay or suffer it, whichever is the less.
        yield from deeds_of(offer.otherwise, frame.hedged(min(1.0, 0.55 * price), "unless you pay"))
        return
    is_mana = not offer.cost.parts
    odds = min(0.9, 0.4 + 0.15 * price) if is_mana else 0.35
    caveat = f"unless the opponent pays {offer.cost.mana}" if is_mana else "the opponent chooses"
    yield from deeds_of(offer.otherwise, frame.hedged(odds, caveat))
    yield from deeds_of(
        offer.then, frame.hedged(0.1 if is_mana else 1 - odds, "if the opponent pays")
    )


def _set_up(effect: establishing.Establish | establishing.Enact, frame: Frame) -> Iterator[Deed]:
    """An ability that an effect leaves behind comes as often as that effect."""
    abilities = (
        (effect.ability,) if isinstance(effect, establishing.Establish) else effect.abilities
    )
    if effect.about is not None:
        frame = frame.naming("it", effect.about)
    for ability in abilities:
        if isinstance(ability, Triggered) and ability.immediate and not _adds_mana(ability):
            continue  # the end of an effect that lasts until something happens (CR 610.3)
        for deed in deeds_of_ability(ability, frame):
            is_put_off = isinstance(ability, Triggered) and deed.pays == YOU
            odds = round(deed.odds * (_LATER if is_put_off else 1), 3)
            yield deed._replace(when=frame.terms.when, repeats=frame.terms.repeats, odds=odds)


def _adds_mana(word: Word) -> bool:
    return any(isinstance(each, AddMana) for each in words_within(word))


def _granted_mana(effect: Word, frame: Frame) -> Iterator[Deed]:
    for word in words_within(effect):
        if isinstance(word, ManaAbility):
            yield mana_made(word.adds, word.spend_only, YOU, frame.hedged(0.4))


def _replacing(ability: Replacement, frame: Frame) -> Iterator[Deed]:
    pattern, rewrite = ability.when, ability.instead
    effects = [part for part in words_held(rewrite) if isinstance(part, Effect)]
    if ability.own and isinstance(pattern, Moves) and "battlefield" in pattern.destinations:
        entering = replace(frame, event_party=YOU).on_terms(when=ON_ENTERING, repeats=False)
        for effect in effects:
            yield from deeds_of(effect, entering)
        if effects:
            return
    tests = (getattr(pattern, field, None) for field in ("card", "player"))
    party = next(filter(None, (party_in(test, frame) for test in tests if test)), EACH)
    if isinstance(pattern, Moves) and "graveyard" in pattern.destinations and not ability.own:
        if party in (EACH, OPPONENT) and "battlefield" not in pattern.origins:
            yield frame.harm("graveyard hate", OPPONENT, size=6)
            return
    events = getattr(pattern, "events", None)
    event = events[0].replace("_", " ") if events else label(pattern)
    manner = label(effects[0]) if effects else ""
    frame = frame.hedged(0.3) if ability.own or party == CHOSEN else frame
    yield frame.boon(f"{label(rewrite)} {event}", manner=manner)

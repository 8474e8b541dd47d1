"""Effects that create tokens."""

from dataclasses import replace

from apnap.engine.mechanics.changes import ChangeTypes, Gain
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, ControlledBy, IsSubtype, Named, Not
from apnap.engine.mechanics.flow import If, May, Repeat
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.rare.rewording import Referring, rewritten
from apnap.engine.mechanics.selectors import SOURCE, Every, Noted, Pick, Those
from apnap.engine.mechanics.tokens import CreateCopies, CreateTokens, Exceptions
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Ability, Duration, is_one
from apnap.engine.state.words import ANYTHING, NOTHING, Amount, Effect, Selector, Word
from apnap.formats.forge.translate.abilities import keywords_of
from apnap.formats.forge.translate.chain import rest_of_chain
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence
from apnap.formats.forge.translate.copies import exceptions
from apnap.formats.forge.translate.effects.arrivals import (
    blocking,
    read_arrival,
    with_results_disposed_of,
)
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    ANY_NUMBER,
    for_each_player,
    limits_on_group,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.simultaneous import may_be_several
from apnap.formats.forge.translate.unit import SIZED_BY_EFFECT


def _finished(line: Line, creating: Effect) -> Effect:
    if line.has("PumpKeywords"):
        keywords, abilities = keywords_of(
            line.scope.granted(), line.need("PumpKeywords").split(" & ")
        )
        until = line.choice("PumpDuration", ("EOT", "EndOfTurn", "UntilYourNextTurn"))
        is_brief = until or is_overruled(line, r"(tokens?|they|it) gains? haste until end of turn")
        duration = THIS_TURN if is_brief else FOREVER
        duration = Duration("your_next_turn") if until == "UntilYourNextTurn" else duration
        gain = Apply(AFFECTED, (Gain(keywords, abilities),), duration)
        creating = Afterwards(creating, AFFECTED.name, gain)
    creating = with_results_disposed_of(line, blocking(line, creating, "TokenBlocking"))
    return recording(line, creating, "RememberTokens", imprint="ImprintTokens")


def _referring(what: Selector, giving: Effect) -> Effect:
    """The abilities that an effect gives to tokens find `what` in `Remembered`."""
    name = "made with"

    def renamed(word: Word) -> Word:
        return Noted(name) if isinstance(word, Noted) and word.name == "remembered" else word

    def in_abilities(word: Word) -> Word:
        return rewritten(word, renamed) if isinstance(word, Ability) else word

    return Referring(what, name, rewritten(giving, in_abilities))


def _amount_if_given(line: Line, key: str) -> Amount | None:
    return line.amount(key) if line.has(key) else None


@effect("Token")
def _token(line: Line) -> Effect:
    power, toughness = (
        _amount_if_given(line, "TokenPower"),
        _amount_if_given(line, "TokenToughness"),
    )
    stems = [stem.strip() for stem in line.need("TokenScript").split(",")]
    if power is not None or toughness is not None:
        stems = [stem + SIZED_BY_EFFECT for stem in stems]
    line.flag("LockTokenScript")  # shields it from text changes, which are not supported
    tokens = tuple(line.unit.load_token(stem) for stem in stems)
    if subtypes := line.take("TokenSubtypes"):  # by a correction, where the token's script slips
        tokens = tuple(replace(token, subtypes=tuple(subtypes.split(","))) for token in tokens)
    creating = CreateTokens(
        tokens,
        line.amount("TokenAmount"),
        line.players("TokenOwner"),
        read_arrival(line, "TokenTapped", "TokenAttacking"),
        power,
        toughness,
    )
    if line.has("TokenTypes"):
        line.expect(TokenTypes="ChosenType", TokenColors="ChosenColor")
        creating = replace(creating, exceptions=Exceptions(as_chosen=True))
    if line.flag("RememberSource"):
        bare = replace(tokens[0], abilities=())
        creating = replace(
            creating, tokens=(bare,), exceptions=Exceptions(abilities=tokens[0].abilities)
        )
        return _finished(line, _referring(SOURCE, creating))
    if line.has("TokenRemembered"):  # for an ability that the next step grants
        known = line.scope.objects(line.need("TokenRemembered"))
        creating_anew = in_sequence(line.scope.imprinted.clear(), _finished(line, creating))
        return in_sequence(creating_anew, _referring(known, rest_of_chain(line)))
    if len(tokens) > 1 or not line.flag("RememberOriginalTokens"):
        return _finished(line, creating)
    noting = line.scope.remembered.add(Those(AFFECTED, Named(tokens[0].name)))
    return _finished(line, Afterwards(creating, AFFECTED.name, noting))


@effect("Investigate")
def _investigate(line: Line) -> Effect:
    clue, times = line.unit.load_token("c_a_clue_draw"), line.amount("Num")

    def investigating(who: Selector) -> Effect:
        once = Perform("investigate", CreateTokens((clue,), player=who), who)
        whole: Effect = once if is_one(times) else Repeat(times, once)
        if line.flag("RememberInvestigatingPlayers"):
            whole = in_sequence(whole, line.scope.remembered.add(who))
        return May(whole, who) if line.flag("Optional") else whole

    return for_each_player(line, line.players(), investigating)


@effect("CopyPermanent")
def _copy_permanent(line: Line) -> Effect:
    original: Selector
    if line.flag("Populate"):  # CR 701.36a
        original = Pick(Every(line.scope.filter("Creature.token+YouCtrl")))
    elif line.has("DefinedName"):
        card = line.unit.load_card(line.need("DefinedName"))
        arrival = read_arrival(line, "TokenTapped", "TokenAttacking")
        owner = line.scope.players(line.take("Controller") or "You")
        return _finished(line, CreateTokens((card,), line.amount("NumCopies"), owner, arrival))
    elif line.has("Choices"):
        original = _chosen_original(line)
    else:
        original = line.objects()
    creating = CreateCopies(
        original,
        line.amount("NumCopies"),
        line.scope.players(line.take("Controller") or line.take("TokenOwner") or "You"),
        read_arrival(line, "TokenTapped", "TokenAttacking"),
        _with_losses(line, exceptions(line)),
    )
    if line.has("TokenRemembered"):
        known = line.scope.objects(line.need("TokenRemembered"))
        return optional(line, _finished(line, _referring(known, creating)))
    return optional(line, _finished(line, creating))


def _chosen_original(line: Line) -> Selector:
    among = line.objects() if line.has("Defined") else Every()
    wanted, chooser = line.filter("Choices"), line.players("Chooser")
    if wanted is ANYTHING and says(line, "targets only a single"):  # which may have left
        return among
    if line.has("WithDifferentNames"):
        return Pick(among, all_of(wanted, limits_on_group(line)), ANY_NUMBER, True, chooser)
    return (
        Pick(Every(wanted), chooser=chooser)
        if equal(among, Every())
        else Pick(among, wanted, chooser=chooser)
    )


def _with_losses(line: Line, others: Exceptions | None) -> Exceptions | None:
    if not line.has("SetLoyalty", "RemoveKeywords", "DoesntHaveThisAbility"):
        return others
    lost = line.choice("RemoveKeywords", ("Soulbond",))
    return replace(
        others or Exceptions(),
        loyalty=_amount_if_given(line, "SetLoyalty"),
        loses=(lost.lower(),) if lost else (),
        without_this_ability=line.flag("DoesntHaveThisAbility"),
    )


@effect("Amass")
def _amass(line: Line) -> Effect:
    """CR 701.47a."""
    subtype = line.need("Type")
    who = line.players()
    if may_be_several(who):
        line.refuse("Defined", "several players")
    armies = Every(all_of(IS_CREATURE, IsSubtype("Army"), ControlledBy(who)))
    token = line.unit.load_token(f"b_0_0_{subtype.lower()}_army")
    army = Noted("army")
    becoming = Apply(
        Those(army, Not(IsSubtype(subtype))), (ChangeTypes(subtypes=(subtype,)),), FOREVER
    )
    noted = line.scope.remembered.add(army) if line.flag("RememberAmass") else NOTHING
    growing = in_sequence(PutCounters(PLUS_ONE, line.amount("Num"), army, who), becoming, noted)
    creating = If(Exists(armies), NOTHING, CreateTokens((token,), player=who))
    return Perform(
        "amass", in_sequence(creating, Naming(Pick(armies, chooser=who), army.name, growing)), who
    )

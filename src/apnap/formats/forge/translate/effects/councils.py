"""Effects that several players have a hand in: votes, villainous choices and exchanges."""

from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.filters import IS_PLAYER
from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.measures import LIFE
from apnap.engine.mechanics.rare.councils import MostVoted, Vote
from apnap.engine.mechanics.rare.exchanging import ExchangeLife, ExchangeLifeWithSize
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Targeted, Those
from apnap.engine.state.abilities import Mode
from apnap.engine.state.words import ONE, Effect, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    is_one,
    untargeted_chain,
)
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

_VOTES = NotedNumber("votes")
_LIFE_LOST = NotedNumber("life lost")


def _for_each_voter(line: Line, name: str) -> Effect:
    return each_remembered(line, Noted(_VOTES.name), lambda: untargeted_chain(line, name))


def _options(
    line: Line, read: Callable[[Line, str], Effect] = untargeted_chain
) -> tuple[Mode, ...]:
    names = changing.names(line, "Choices")
    texts = [
        Line(line.scope, line.unit.face.svars.get(name, "")).text("SpellDescription")
        for name in names
    ]
    return tuple(
        Mode(read(line, name), text=text or name) for name, text in zip(names, texts, strict=True)
    )


@effect("Vote")
def _vote(line: Line) -> Effect:
    if line.take("Defined") != "Player":
        line.refuse("Defined")
    if line.has("VoteCard"):
        winners = MostVoted(Every(line.filter("VoteCard"), line.zones("Zone")))
        memory, fate = line.scope.remembered, untargeted_chain(line, line.need("VoteSubAbility"))
        return in_sequence(memory.add(winners), fate, memory.clear())
    if line.flag("EachVote"):
        return Vote(_options(line, _for_each_voter), name=_VOTES.name)
    if line.flag("StoreVoteNum"):
        line.scope.amounts_named["VoteNum"] = _VOTES
        return Vote(_options(line), name=_VOTES.name)
    tied = (
        untargeted_chain(line, line.need("VoteTiedAbility"))
        if line.has("VoteTiedAbility")
        else None
    )
    return Vote(_options(line), tied)


@effect("VillainousChoice")
def _villainous_choice(line: Line) -> Effect:
    """CR 701.55. An option may be chosen though it is impossible, which `Repeat` never is."""

    def facing() -> Effect:
        options = tuple(replace(each, effect=Repeat(ONE, each.effect)) for each in _options(line))
        return ChooseOption(options, Those(line.scope.remembered.read(), IS_PLAYER))

    return each_remembered(line, line.players(), facing)


@effect("ExchangeLife")
def _exchange_life(line: Line) -> Effect:
    if line.slot is None:
        line.refuse("ValidTgts")
    players: Selector = Targeted(line.slot)
    if is_one(line.scope.targets[line.slot].most):
        players = together(YOU, players)
    if line.flag("RememberDifference"):
        line.scope.amounts_named["Count$RememberedNumber"] = Arithmetic(
            Measured(LIFE, players, "greatest"), "-", Measured(LIFE, players, "least")
        )
    if not line.flag("RememberOwnLoss"):
        return ExchangeLife(players)
    line.scope.amounts_named["Count$RememberedNumber"] = _LIFE_LOST
    return ExchangeLife(players, _LIFE_LOST.name)


@effect("ExchangeLifeVariant")
def _exchange_life_with_size(line: Line) -> Effect:
    size = line.choice("Mode", ("Power", "Toughness")) or line.refuse("Mode")
    return ExchangeLifeWithSize(line.players(), size == "Power")

"""Effects that several players have a hand in: votes, bids and villainous choices."""

from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import IS_PLAYER, Among, Has, Not
from apnap.engine.mechanics.flow import If, Repeat
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.councils import (
    Auction,
    FellowVoters,
    MostVoted,
    SecretBallot,
    Vote,
    VotesFor,
)
from apnap.engine.mechanics.rare.secrets import ChooseSecretly, NumberFor
from apnap.engine.mechanics.selectors import EACH_PLAYER, YOU, Every, Noted, Those
from apnap.engine.state.abilities import Mode
from apnap.engine.state.words import NOTHING, ONE, ZERO, Effect, Number, Selector
from apnap.formats.forge.translate.compose import in_sequence, together
from apnap.formats.forge.translate.effects.common import ANY_NUMBER, untargeted_chain
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, trigger
from apnap.formats.forge.translate.stock import tops
from apnap.formats.forge.translate.triggering import Watch

_VOTES = NotedNumber("votes")


def _for_each_voter(line: Line, name: str) -> Effect:
    return each_remembered(line, Noted(_VOTES.name), lambda: untargeted_chain(line, name))


def _options(
    line: Line, read: Callable[[Line, str], Effect] = untargeted_chain
) -> tuple[Mode, ...]:
    names = line.names("Choices")
    texts = [
        Line(line.scope, line.unit.face.svars.get(name, "")).text("SpellDescription")
        for name in names
    ]
    return tuple(
        Mode(read(line, name), text=text or name) for name, text in zip(names, texts, strict=True)
    )


@effect("Vote")
def _vote(line: Line) -> Effect:
    line.expect(Defined="Player")
    names, svars = (line.peek("Choices") or "").split(","), line.unit.face.svars
    if any(f"SubAbility$ {one}" in svars.get(other, "") for one in names for other in names if one):
        line.refuse("Choices", "that lead to one another")
    is_secret = line.flag("Secretly") or line.flag("Secret")
    if is_secret and line.has("VoteCard", "VotePlayer"):
        return _secret_ballot(line)
    if line.has("VoteCard"):
        winners = MostVoted(Every(line.filter("VoteCard"), line.zones("Zone")))
        memory, fate = line.scope.remembered, untargeted_chain(line, line.need("VoteSubAbility"))
        return in_sequence(memory.add(winners), fate, memory.clear())
    if line.flag("EachVote"):
        return Vote(_options(line, _for_each_voter), name=_VOTES.name, secretly=is_secret)
    if line.flag("StoreVoteNum"):
        line.scope.amounts_named["VoteNum"] = _VOTES
        return Vote(_options(line), name=_VOTES.name, secretly=is_secret)
    tied = (
        untargeted_chain(line, line.need("VoteTiedAbility"))
        if line.has("VoteTiedAbility")
        else None
    )
    return Vote(_options(line), tied, secretly=is_secret)


def _secret_ballot(line: Line) -> Effect:
    among: Selector = Every(line.filter("VoteCard"))
    if nominees := line.choice("VotePlayer", ("Player", "Other")):
        among = (
            Those(EACH_PLAYER, Not(Among(Noted("voter")))) if nominees == "Other" else EACH_PLAYER
        )
    ballots, memory = Noted("ballots"), line.scope.remembered
    voting = SecretBallot(among, ballots.name, line.flag("UpTo"))
    if line.flag("StoreVoteNum"):
        return in_sequence(
            voting, memory.add(ballots) if line.flag("RememberVotedObjects") else NOTHING
        )
    votes = VotesFor(ballots.name)
    winners = Those(ballots, tops(votes, ballots))
    fate = untargeted_chain(line, line.need("VoteSubAbility"))
    return in_sequence(voting, memory.add(winners), fate, memory.clear())


@trigger("Vote")
def _finish_voting(line: Line) -> Watch:
    for name in line.need("List").split(","):
        if name not in ("OppVotedSame", "OppVotedDiff"):
            line.refuse("List", name)
        voters = FellowVoters(otherwise=name.endswith("Diff"))
        line.scope.players_named[f"TriggeredOpponent{name[3:]}"] = voters
        line.scope.amounts_named[f"TriggeredPlayersOpponent{name[3:]}$Amount"] = Count(voters)
    return Watch(On(("action",), player=Among(YOU), label="finish_voting"))


def _with_remembered(line: Line, group: Selector, name: str | None) -> Effect:
    """A chain that finds some players, if there are any, in `Remembered`."""
    memory, players = line.scope.remembered, Noted("group")
    steps = in_sequence(memory.add(players), untargeted_chain(line, name), memory.clear(players))
    return NOTHING if name is None else Naming(group, players.name, If(Exists(players), steps))


@effect.shape("ChooseNumber")
def _secret_numbers(line: Line) -> Effect | None:
    if line.peek("Defined") not in ("Player", "Opponent", "TargetedAndYou") or not line.flag(
        "Secretly"
    ):
        return None
    players, number, named = line.players(), NumberFor("number"), line.scope.amounts_named
    most = line.amount("Max") if line.has("Max") else ANY_NUMBER
    steps: list[Effect] = [ChooseSecretly(players, number.name, line.amount("Min", "0"), most)]
    highest, lowest = (Measured(number, players, each) for each in ("greatest", "least"))
    named["Count$ChosenNumber"] = Measured(number, Those(line.scope.remembered.read(), IS_PLAYER))
    if line.has("ChooseNumberSubAbility"):
        name = line.need("ChooseNumberSubAbility")
        steps.append(each_remembered(line, players, lambda: untargeted_chain(line, name)))
    named["Count$ChosenNumber"] = highest
    leaders = Those(players, Has(number, "=", highest))
    steps.append(_with_remembered(line, leaders, line.take("Highest")))
    if line.has("Lowest"):
        last = line.need("Lowest")
        trailers = Those(players, Has(number, "=", lowest))
        steps.append(each_remembered(line, trailers, lambda: untargeted_chain(line, last)))
    others = Those(players, Has(number, ">", lowest))
    steps.append(_with_remembered(line, others, line.take("NotLowest")))
    if line.has("MatchedAbility"):
        outcomes = [
            untargeted_chain(line, line.take(f"{key}Ability")) for key in ("Matched", "Unmatched")
        ]
        steps.append(If(Compare(highest, "=", lowest), *outcomes))
    if line.flag("RememberHighest"):
        steps.append(line.scope.remembered.add(leaders))
    return in_sequence(*steps)


@effect.shape("GenericChoice")
def _secret_options(line: Line) -> Effect | None:
    if line.peek("TempRemember") != "Chooser" or not line.flag("Secretly"):
        return None
    line.take("TempRemember")
    players, choice = line.players(), NumberFor("option")
    names = line.names("Choices")
    steps = [
        _with_remembered(line, Those(players, Has(choice, "=", Number(at))), name)
        for at, name in enumerate(names)
    ]
    return in_sequence(ChooseSecretly(players, choice.name, options=tuple(names)), *steps)


@effect("BidLife")
def _bid_life(line: Line) -> Effect:
    bidders = together(YOU, line.players("OtherBidder")) if line.has("OtherBidder") else EACH_PLAYER
    opening = line.take("StartBidding") or "0"
    least = ZERO if opening == "Any" else line.scope.amount(opening)
    auction = Auction(bidders, "high bid", least, ANY_NUMBER if opening == "Any" else least)
    line.scope.amounts_named["Count$ChosenNumber"] = NotedNumber(auction.name)
    return in_sequence(
        auction, _with_remembered(line, Noted(auction.name), line.need("BidSubAbility"))
    )


@effect("VillainousChoice")
def _villainous_choice(line: Line) -> Effect:
    """CR 701.55. An option may be chosen though it is impossible, which `Repeat` never is."""

    def facing() -> Effect:
        options = tuple(replace(each, effect=Repeat(ONE, each.effect)) for each in _options(line))
        return ChooseOption(options, Those(line.scope.remembered.read(), IS_PLAYER))

    return each_remembered(line, line.players(), facing)

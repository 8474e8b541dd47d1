"""What a card may make of combat. Any word that is not listed here may mind an attack."""

from collections.abc import Iterator, Sequence
from typing import Any

from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.state.abilities import Ability, Activated, Keyword, ManaAbility, Spell, Triggered
from apnap.engine.state.card import Card, words_in
from apnap.engine.state.keywords import LIFELINK
from apnap.engine.state.statics import Continuous, Replacement, RuleChange
from apnap.engine.state.terms import BATTLE, BATTLEFIELD
from apnap.engine.state.words import Effect, Word
from apnap.goldfish.reading.effects import Effects
from apnap.goldfish.reading.harmless import PLAIN, is_harmless_rule, names
from apnap.goldfish.reading.kits import faces_of
from apnap.goldfish.search.peace import AFTERMATH, ATTACKS, PLAYED, TIMING

_ANYTHING = ATTACKS | AFTERMATH
_OF_COMBAT = names("DefendingPlayer FoeOf RemoveFromCombat DamageEvent")
_OF_ITS_TRACES = names("ExchangeLife SetLife InvolvedThisTurn ChangeSpeed")
_BLIND = (PLAIN - _OF_COMBAT - _OF_ITS_TRACES) | names(
    "AddMana Search Move ForEach ForEachAtOnce Repeat Untap CastNow CopySpell CreateTokens Gain "
    "ChangeTypes Draw Mill Scry Surveil TopOfLibrary PayFromLibrary Shuffle Every PayWith Counter "
    "GoInstead PregameAction Establish Enact Explore RevealedUntil EnterUntapped Transform "
    # Parts
    "Cost Arrival Target Duration Mode Modal SpendOnly Chapter WithCounters ManaRider Mana "
    "CommanderMana ManaTheyCouldProduce ManaIf ManaOfColors ManaInCombination ManaOfEachColor "
    # Filters
    "IsType AllOf AnyOf Not Among Anything ControlledBy OwnedBy IsSubtype Has InZone HasStatus "
    "IsPlayer IsPlay IsColor CanBeSacrificed WasCast HasChosen AttachedTo HasManaCost CostsX "
    "HasAttachment HasSorceryTiming HasKeyword Named ArrivedThisTurn Shares IsModified "
    "ExiledWith ComparedWithItself AllUnlike TotalAtMost "
    # Amounts, measures and conditions
    "Number Count Measured X Arithmetic NotedNumber EventAmount Depending PowerOfTwo ManaValue "
    "Counters Power Toughness TimesPaid TimesCastAsCommander CardsIn XSymbols AnnouncedX "
    "ManaSpent ColorCount Compare Exists AllTrue AnyTrue Untrue YourTurn HasCommander "
    "CouldBeginToCast NoChapterPending FirstDrawOfDrawStep AsSeenBy NumberOfTargets TurnNumber "
    "Variety ControlsSpellOrPermanent "
    # Patterns and abilities
    "Moves On StepBegins While Either CreatesTokens Triggered ManaAbility Spell Activated "
    "Replacement Rule Continuous Shorthand CastOption CostChange Enchant ExtraCost Ward Equip "
    "Flashback Saga Cycling Prowess Protection Affinity Kicker SpellsHave"
)
_QUIET_EVENTS = names(
    "move draw discard mill sacrifice destroy add_counters remove_counters create_tokens cast "
    "activate resolve counter target play_land tap_for_mana attach shuffle reveal"
)
_COMBAT_EVENTS = names("attack block unblocked damage gain_life lose_life")
_COMBAT_STEPS = names("declare_attackers declare_blockers first_strike_damage combat_damage")
_COMBAT_KEYWORDS = names("lifelink exalted")
_OUTER_STEPS = names("untap upkeep draw end cleanup")
_STEADY_STATUSES = names("commander ability token")
_QUIET_TALLIES = names("spells_cast cards_drawn")
_OF_PERMANENTS = (Triggered, Activated, ManaAbility, Continuous, Replacement, RuleChange)


def minding_of(card: Card, has_instants: bool) -> int:
    """With instants, a card that minds an attack may come into sight in the middle of one."""
    anywhere = played = 0
    for face in faces_of(card):
        played |= ATTACKS * bool(face.keywords & LIFELINK or face.types & BATTLE)
        anywhere |= 0 if face.cost is None else _minded_by(face.cost)
        for word, waits in _parts_of(face.kit.abilities):
            played |= _minded_by(word)
            anywhere |= 0 if waits else _minded_by(word)
    if has_instants:
        anywhere |= AFTERMATH * bool(anywhere & ATTACKS)
        played |= AFTERMATH * bool(played & ATTACKS)
    return anywhere | played << PLAYED


def _parts_of(abilities: Sequence[Ability]) -> Iterator[tuple[Word, bool]]:
    """Each with whether it does nothing until its card is played."""
    for ability in abilities:
        if isinstance(ability, Shorthand):
            yield from _parts_of(ability.means)
        elif isinstance(ability, Spell):
            yield from ((word, word is ability.effect) for word in words_in(ability))
        else:
            is_standing = isinstance(ability, _OF_PERMANENTS)
            yield ability, is_standing and ability.zone_bits == 1 << BATTLEFIELD


def _minded_by(word: Any) -> int:
    """A token is asked for itself once it is made."""
    if isinstance(word, Card):
        return 0
    minded = _minded_alone(word) | TIMING * _minds_timing(word)
    for meaning in word.abilities if isinstance(word, Keyword) else ():
        minded |= _minded_by(meaning) & TIMING
    for part in words_in(word):
        minded |= _minded_by(part)
    return minded


def _minds_timing(word: Any) -> bool:
    sort = type(word).__name__
    if sort in ("StepBegins", "During"):
        steps = set(word.steps) - _OUTER_STEPS
        return steps not in (set(), {"main1", "main2"} if sort == "During" else {"main1"})
    if sort == "Rule":
        return str(word.rule).startswith(("must_", "goaded"))
    is_unknown = isinstance(word, Effect) and sort not in Effects.understood and sort not in _BLIND
    return is_unknown or sort == "CopyOf" or "combat" in getattr(word, "until", "")


def _minded_alone(word: Any) -> int:
    sort = type(word).__name__
    if sort == "ThisTurn":
        return _ANYTHING * (word.tally not in _QUIET_TALLIES)
    if sort == "TimesThisTurn":
        return _ANYTHING * bool(_minded_by(word.event) & _ANYTHING)
    if sort in _OF_COMBAT:
        return ATTACKS
    if sort not in _BLIND or not _STEADY_STATUSES.issuperset(getattr(word, "statuses", ())):
        return _ANYTHING
    if sort == "Rule":
        is_blind = is_harmless_rule(word.rule) or word.rule == "extra_lands"
        return _ANYTHING * (not is_blind or "attack" in word.rule or word.rule == "goaded")
    events = set(word.events) - _QUIET_EVENTS if sort == "On" else set()
    if not events <= _COMBAT_EVENTS:
        return _ANYTHING
    is_in_combat = sort == "StepBegins" and not _COMBAT_STEPS.isdisjoint(word.steps)
    given = {getattr(word, "kind", ""), *getattr(word, "keywords", ())}
    return ATTACKS * bool(events or is_in_combat or given & _COMBAT_KEYWORDS)

"""The clause that forbids a move which the game does not allow. Nothing here decides legality."""

from collections.abc import Iterator

from apnap.api.sight import Sight
from apnap.core.errors import Illegal
from apnap.engine.rules import faces, targeting
from apnap.engine.rules.announcing import has_choices
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.permits import FIRST_LENT_OPTION, lent_options, permits
from apnap.engine.rules.questions import applies, total
from apnap.engine.rules.turning import locked_doors, ways_to_turn_over
from apnap.engine.rules.uses import uses_ever, uses_this_turn
from apnap.engine.state import flags, keywords, statics, terms
from apnap.engine.state.abilities import Activated, ManaAbility, Resolvable
from apnap.engine.state.choice import NORMALLY, WITHOUT_PAYING
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, LAND, STACK, ZONE_NAMES
from apnap.proof.driving.moves import ANY_WAY, FREE, NAMED_WAYS, NORMAL, Move, is_described
from apnap.proof.driving.phrases import Act
from apnap.proof.driving.references import Labels, Ref, everything, is_same_name

CHOICE_CLAUSES = {
    "target": ["601.2c"],
    "new_target": ["115.7"],
    "mode": ["700.2"],
    "x": ["107.3a"],
    "divide": ["601.2d"],
    "assign_damage": ["510.1"],
    "attack": ["508.1"],
    "block": ["509.1"],
    "mulligan": ["103.5"],
    "play_or_draw": ["103.1"],
    "keep_legend": ["704.5j"],
    "trigger_order": ["603.3b"],
    "replacement": ["616.1"],
}
_TIMING_CLAUSES = {
    terms.SORCERY: "307.1",
    terms.CREATURE: "302.1",
    terms.PLANESWALKER: "306.1",
    terms.BATTLE: "310.1",
    terms.ENCHANTMENT: "303.1",
    terms.ARTIFACT: "301.1",
}
_MAIN_PHASE = "only in its player's own main phase, while the stack is empty"

# Each check in turn gives its objection, or None. The first objection is the answer.
_Checks = Iterator[Illegal | None]


def unless(is_fine: object, reason: str, *rules: str) -> Illegal | None:
    return None if is_fine else Illegal(reason, rules)


def furthest(candidates: list[_Checks]) -> Illegal | None:
    """Of several objects that might be meant, the objection to the one that comes closest."""
    objections = [
        next(((place, each) for place, each in enumerate(checks) if each is not None), None)
        for checks in candidates
    ]
    return max(filter(None, objections), key=lambda each: each[0], default=(0, None))[1]


def without_priority(state: State, act: Act, holder: int) -> Illegal:
    clauses = {"cast": ["117.1a"], "activate": ["117.1b"], "tap": ["117.1d"], "pass": ["117.3d"]}
    rules = clauses.get(act.verb, ["117.1c"])
    if act.verb == "play":
        rules = ["305.1" if state.active_player() == act.player else "305.3"]
    return Illegal(f"p{act.player} does not have priority: p{holder} has", rules)


def why_not(state: State, labels: Labels, player: int, move: Move) -> Illegal:
    candidates = []
    for card in everything(state)[state.player_count :]:
        for face in _faces_meant(state, labels, move, card):
            view = state.clone()
            if move.verb in ("cast", "play_land"):
                faces.turn_to(view, card, face)
            candidates += _Judge(view, labels, player, move, card).checks()
    clause = {"cast": "601.3", "play_land": "305.1", "activate": "602.2"}.get(move.verb, "116.2")
    name = move.source or move.card
    return furthest(candidates) or Illegal(f"p{player} has no {name} to do that with", [clause])


def _faces_meant(state: State, labels: Labels, move: Move, card: int) -> list[int]:
    if state.is_ability(card) or move.zone not in (None, state.zone(card)):
        return []
    if move.source is not None:
        return [0] * (card in move.source.among(state, labels, everything(state)))
    if move.verb in ("turn_face_up", "unlock"):
        names = [each.name for each in (state.card(card), *state.card(card).faces)]
        return [0] * any(is_same_name(move.card, name) for name in names)
    return [
        face
        for face in faces.faces_to_play(state, card) + faces.faces_with_own_ways(state, card)
        if is_same_name(move.card, faces.traits_of_face(state, card, face).name)
    ]


class _Judge:
    def __init__(self, state: State, labels: Labels, player: int, move: Move, card: int) -> None:
        self.state, self.labels = state, labels
        self.player, self.move, self.card = player, move, card
        self.name = state.traits(card).name or "a face-down permanent"
        self.is_main = has_sorcery_timing(state, player)

    def checks(self) -> list[_Checks]:
        if self.move.verb != "activate":
            ways = {"cast": self._cast, "play_land": self._play}
            return [ways.get(self.move.verb, self._turn_over)()]
        kit = self.state.traits(self.card).kit
        abilities: list[Activated | ManaAbility] = [*kit.mana, *kit.activated]
        meant = [each for each in abilities if is_described(self.state, self.move, self.card, each)]
        if self.move.nth is not None:
            meant = meant[self.move.nth - 1 : self.move.nth]
        lacking = Illegal(f"{self.name} has no such activated ability", ["602.1"])
        return [self._activate(each) for each in meant] or [iter([lacking])]

    def _is_at_hand(self) -> bool:
        state, card, player = self.state, self.card, self.player
        lent = range(FIRST_LENT_OPTION, FIRST_LENT_OPTION + len(lent_options(state)))
        return any(permits(state, player, card, way) for way in (NORMALLY, WITHOUT_PAYING, *lent))

    def _out_of_reach(self) -> str:
        where = f"p{self.state.owner(self.card)}'s {ZONE_NAMES[self.state.zone(self.card)]}"
        return f"nothing lets p{self.player} play {self.name} from {where}"

    def _play(self) -> _Checks:
        state, card, player = self.state, self.card, self.player
        yield unless(state.has_type(card, LAND), f"{self.name} is no land", "305.1")
        yield unless(self._is_at_hand(), self._out_of_reach(), "305.1")
        yield unless(state.active_player() == player, f"it is not p{player}'s turn", "305.3")
        yield unless(self.is_main, f"a land is played {_MAIN_PHASE}", "305.1")
        played = state.tally(player, flags.LANDS_PLAYED)
        has_drop = played <= total(state, statics.EXTRA_LANDS, player)
        yield unless(has_drop, f"p{player} has no land play left this turn", "305.2b")
        yield Illegal("an effect forbids it", ["101.2"])

    def _cast(self) -> _Checks:
        state, card, player, name = self.state, self.card, self.player, self.name
        traits, using = state.traits(card), self.move.using
        yield unless(not traits.types & LAND, f"{name} is a land, which is played", "305.9")
        options = [each for each in traits.kit.cast_options if using in (None, ANY_WAY, each.name)]
        is_known = options or using in (None, ANY_WAY, NORMAL, FREE, "prototype", "fuse")
        yield unless(is_known or traits.kit.morphs, f"{name} has no {using}", "601.2b")
        is_own = state.owner(card) == player
        options = [each for each in options if is_own and each.zone_bits >> state.zone(card) & 1]
        is_named = any(each.name == using for each in traits.kit.cast_options)
        is_permitted = options if is_named else self._is_at_hand() or (using == ANY_WAY and options)
        if using is None and options and not is_permitted:
            where = ZONE_NAMES[state.zone(card)]
            if (way := options[0].name) in NAMED_WAYS:
                reason = f"{name} is cast from the {where} only with {way}: add `({way})`"
                yield Illegal(reason, ["601.3"])
            is_permitted = True
        yield unless(is_permitted, self._out_of_reach(), "601.3")
        is_quick = traits.is_quick() or any(each.as_instant for each in options)
        is_timely = (
            self.is_main or is_quick or applies(state, statics.HAS_FLASH_TIMING, card, player)
        )
        clauses = [clause for kind, clause in _TIMING_CLAUSES.items() if traits.types & kind]
        yield unless(is_timely, f"{name} is cast {_MAIN_PHASE}", "117.1a", *clauses[:1])
        yield self._split_second()
        is_free = not applies(state, statics.CANT_CAST, card, player)
        yield unless(is_free, f"an effect forbids casting {name}", "601.3", "101.2")
        play = Context(state.ref(card), player, traits.kit.spell)
        play.cast_from = state.zone(card)
        holds = traits.kit.spell.holds(state, play)
        holds = holds and (not is_named or any(each.holds(state, play) for each in options))
        yield unless(holds, f"the condition for casting {name} is not met", "601.3")
        has_cost = traits.cost is not None or options
        yield unless(has_cost, f"{name} has no mana cost, so its cost is unpayable", "118.6")
        yield from self._announce(play, traits.kit.spell, ())
        yield Illegal(f"p{player} cannot pay the cost of {name} as asked", ["601.2h", "118.3"])

    def _split_second(self) -> Illegal | None:
        stack = self.state.cards(0, STACK)
        is_open = not any(self.state.has_keyword(each, keywords.SPLIT_SECOND) for each in stack)
        return unless(is_open, "a spell with split second is on the stack", "702.61a")

    def _activate(self, ability: Activated | ManaAbility) -> _Checks:
        state, card, player, name = self.state, self.card, self.player, self.name
        play = Context(state.ref(card), player, ability)
        is_open = isinstance(ability, Activated) and ability.activators is not None
        yield unless(
            is_open or state.controller(card) == player, f"{name} is not p{player}'s", "602.2"
        )
        zone = state.zone(card)
        works = ability.zone_bits >> zone & 1
        yield unless(works, f"the ability does not function in the {ZONE_NAMES[zone]}", "113.6")
        if isinstance(ability, Activated):
            yield from self._limits(ability)
        question = statics.CANT_ACTIVATE_MANA if self.move.is_mana else statics.CANT_ACTIVATE
        yield unless(not applies(state, question, card, player), "an effect forbids it", "602.5")
        yield unless(ability.holds(state, play), "the condition on the ability is not met", "602.5")
        if ability.cost.tap:
            yield unless(not state.is_tapped(card), f"{name} is tapped already", "107.5")
            reason = f"{name} has not been under p{player}'s control since their turn began"
            yield unless(not is_held_back(state, card), reason, "302.6", "602.5a")
        if isinstance(ability, Activated):
            yield from self._announce(play, ability, ("602.2b",))
            is_paid = not ability.loyalty or all(
                part.can_pay(state, play) for part in ability.cost.parts
            )
            yield unless(is_paid, f"{name} has too few loyalty counters", "606.6")
        yield Illegal(f"p{player} cannot pay the ability's cost as asked", ["602.2b", "118.3"])

    def _limits(self, ability: Activated) -> _Checks:
        state, card = self.state, self.card
        reason = f"the ability is activated {_MAIN_PHASE}"
        yield unless(self.is_main or not ability.loyalty, reason, "606.3")
        yield unless(self.is_main or not ability.sorcery_speed, reason, "602.5d")
        yield None if ability.special else self._split_second()
        is_spent = ability.loyalty and uses_this_turn(state, card, "loyalty ability")
        yield unless(not is_spent, f"a loyalty ability of {self.name} was used this turn", "606.3")
        key = f"ability {state.traits(card).kit.activated.index(ability)}"
        is_capped = 0 < ability.per_turn <= uses_this_turn(state, card, key)
        is_capped = is_capped or 0 < ability.per_object <= uses_ever(state, card, key)
        yield unless(not is_capped, "the ability has been used as often as it may be", "602.5b")

    def _announce(self, play: Context, ability: Resolvable, first: tuple[str, ...]) -> _Checks:
        modes = range(0 if ability.modal is None else len(ability.modal.modes))
        slots = [target for _, target in targeting.slots_of(ability, tuple(modes))]
        for ref in self.move.targets:
            fitting = ref.among(self.state, self.labels, everything(self.state))
            is_legal = any(
                targeting.is_legal(self.state, play, slot, each)
                for slot in slots
                for each in fitting
            )
            reason, clauses = self._shield(ref, fitting)
            yield unless(is_legal, reason, *first, "601.2c", *clauses)
        if not has_choices(self.state, play, ability):
            clause = "601.2c" if ability.modal is None else "700.2a"
            yield Illegal("it has too few legal targets", [*first, clause])
        names = self.move.targets
        is_repeated = len(slots) == 1 and len(set(names)) < len(names)
        yield unless(not is_repeated, "one target is chosen twice", *first, "601.2c", "115.3")
        is_few = len(names) <= sum(each.most.value(self.state, play) for each in slots)
        yield unless(is_few, "it does not have that many targets", *first, "601.2c")

    def _shield(self, ref: Ref, fitting: list[int]) -> tuple[str, list[str]]:
        state = self.state
        for each in fitting:
            if state.is_player(each) or state.zone(each) == BATTLEFIELD:
                name = Sight(state, 0).name(each)
                if state.has_keyword(each, keywords.SHROUD):
                    return f"{name} has shroud", ["702.18a"]
                is_theirs = state.controller(each) != self.player
                if is_theirs and state.has_keyword(each, keywords.HEXPROOF):
                    clause = "702.11c" if state.is_player(each) else "702.11b"
                    return f"{name} has hexproof", [clause]
                if applies(state, statics.PROTECTION, each, self.card):
                    return f"{name} has protection from {self.name}", ["702.16b"]
        is_itself = fitting == [self.card] and self.move.verb == "cast"
        return f"{ref} is not a legal target", ["115.5"] * is_itself

    def _turn_over(self) -> _Checks:
        state, card, player = self.state, self.card, self.player
        is_door = self.move.verb == "unlock"
        clause = "116.2m" if is_door else "116.2b"
        is_own = state.zone(card) == BATTLEFIELD and state.controller(card) == player
        yield unless(is_own, f"p{player} controls no such permanent", clause)
        if is_door:
            doors = [faces.traits_of_face(state, card, each) for each in locked_doors(state, card)]
            is_locked = any(is_same_name(self.move.card or each.name, each.name) for each in doors)
            yield unless(is_locked, "that door is not locked", clause)
            yield unless(self.is_main, f"a door is unlocked {_MAIN_PHASE}", clause)
        yield unless(ways_to_turn_over(state, card), "nothing lets it be turned face up", clause)
        yield Illegal(f"p{player} cannot pay the cost", [clause, "118.3"])

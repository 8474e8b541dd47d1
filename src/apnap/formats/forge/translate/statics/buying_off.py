"""Restrictions that a player may pay to ignore for a turn (CR 116.2d)."""

from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import IS_PLAYER, Among, ControlledBy, Not
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.naming import Announce
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.patterns import On, StepBegins
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import HOST, SOURCE, YOU, ControllerOf, Every, Noted
from apnap.engine.state.abilities import FOREVER, Ability, Activated, Triggered
from apnap.engine.state.words import ONE
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.costs import fixed_cost
from apnap.formats.forge.translate.keywords.protection import keywords_of_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

_IGNORING = "ignore the effect"


@static("Continuous,CantAttack,CantBlock,CantBeActivated", "Continuous,CantPlayLand,CantBeCast")
def _unless_bought_off(line: Line) -> list[Ability]:
    """A restriction that a special action lets its player ignore for the turn (CR 116.2d)."""
    is_free = Among(InvolvedThisTurn(On(("action",), ITSELF, label=_IGNORING), "player"))
    rules: list[Ability]
    if line.name.endswith("CantBeCast"):
        text = line.need("Affected")
        for key in ("Caster", "Player"):
            if line.take(key) != text:
                line.refuse(key)
        payers, cards = line.scope.players(text), line.filter("ValidCard")
        bound = all_of(Among(payers), Not(is_free))
        rules = [Rule(rule, cards, bound) for rule in ("cant_cast", "cant_play_land")]
    else:
        line.expect(Affected="Creature.EnchantedBy")
        payers = ControllerOf(HOST)
        bound = all_of(line.filter("ValidCard"), Not(ControlledBy(Every(is_free, ("players",)))))
        names = ("cant_attack", "cant_block", "cant_activate", "cant_activate_mana")
        rules = [Rule(rule, bound) for rule in names]
    buying = Activated(
        fixed_cost(line.scope, line.need("IgnoreEffectCost")),
        activators=Among(payers),
        special=True,
        effect=Announce(_IGNORING, to=SOURCE),
        text="Ignore its effect this turn",
    )
    return [*placed(line, rules), buying]


@static.shape("Continuous")
def _ignored_for_a_price(line: Line) -> list[Ability] | None:
    """Paying to ignore an effect until end of turn is a special action (CR 116.2d)."""
    if not line.has("IgnoreEffectCost") or line.peek("Affected") != "Player":
        return None
    line.take("Affected")
    cost, paid = costs.cost(line.scope, line.need("IgnoreEffectCost")), Noted("ignoring it", True)
    others = all_of(IS_PLAYER, Not(Among(paid)))
    simple, rules = keywords_of_players(line, line.listed("AddKeyword"), others)
    if simple:
        line.refuse("IgnoreEffectCost")
    ending = Triggered(StepBegins(("cleanup",)), immediate=True, effect=Forget(paid.name, True))
    ignoring = in_sequence(Note(YOU, paid.name, True), Establish(ending, FOREVER, ONE))
    action = Activated(cost, activators=others, special=True, effect=ignoring)
    return placed(line, [*rules, action])

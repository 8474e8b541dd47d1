"""Replacement effects on the creation of tokens."""

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.entering import UnderControlOf
from apnap.engine.mechanics.rare.token_rewrites import (
    CreatesTokens,
    HalveTokens,
    MultiplyTokens,
    TokensAsWell,
    TokensInstead,
    WasCreated,
)
from apnap.engine.mechanics.rewrites import AmountInstead, Modify
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, Every, Pick
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, Effect, Filter, Number
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import object_property, replacement
from apnap.formats.forge.translate.replacements.common import effects_behind, replacing_effect
from apnap.formats.forge.translate.statics.common import placed

_FACTORS = {"Twice": 2, "Thrice": 3}

object_property.constants({"tokenCreated": WasCreated()})


@replacement("CreateToken")
def _create_tokens(line: Line) -> list[Ability]:
    valid, player = line.take("ValidToken") or "Card", line.player_filter("ValidPlayer")
    if valid == "Card.YouCtrl":
        valid, player = "Card", all_of(player, Among(YOU))
    elif valid == "Card.OppCtrl":
        valid, player = "Card", all_of(player, Among(OPPONENTS))
    token = line.scope.filter(valid)
    line.flag("EffectOnly")  # nothing but an effect creates tokens here
    line.choice("Layer", ("Copy",))  # its player may as well apply it first (CR 616.1)
    line.scope.effects_named["ReplaceToken"] = lambda part: _other_tokens(part, token)
    name = line.need("ReplaceWith")
    if not effects_behind(line.scope, name) <= {"ReplaceToken", "GenericChoice"}:
        line.refuse("ReplaceWith")
    effect = replacing_effect(line.scope, name)
    commutes = isinstance(effect, (AmountInstead, MultiplyTokens))
    pattern = (
        On(("create_tokens",), player=player) if token is ANYTHING else CreatesTokens(token, player)
    )
    rewrite = Modify(effect, any_order=commutes)
    return placed(line, [Replacement(pattern, rewrite, optional=line.flag("Optional"))])


def _other_tokens(line: Line, token: Filter) -> Effect:
    kind = line.choice("Type", ("Amount", "AddToken", "ReplaceToken")) or line.refuse("Type")
    if kind == "Amount" and line.peek("Amount") == "HalfDown" and token is ANYTHING:
        line.take("Amount")
        return HalveTokens()
    if kind == "Amount":
        times = _FACTORS[line.choice("Amount", _FACTORS) or "Twice"]
        if token is ANYTHING:
            return AmountInstead(Arithmetic(EventAmount(), "*", Number(times)))
        return MultiplyTokens(times, token)
    stems = line.need("TokenScript")
    if stems == "Chosen" and kind == "ReplaceToken":
        original = Pick(Every(line.scope.filter(line.need("ValidChoices"))), purpose="copy")
        return TokensInstead(token=token, copy_of=original)
    tokens = tuple(line.unit.load_token(stem) for stem in stems.split(","))
    if kind == "ReplaceToken":
        return TokensInstead(tokens, token)
    count = line.amount("Amount") if line.has("Amount") else None
    return TokensAsWell(tokens, count, all_of(token, line.filter("ValidCard")))


@replacement.shape("CreateToken")
def _tokens_for_you(line: Line) -> list[Ability] | None:
    if (line.peek("Layer"), line.peek("ValidToken")) != ("Control", "Card.OppCtrl"):
        return None
    for key in ("Layer", "ValidToken"):
        line.take(key)
    with line.unit.svar(line.need("ReplaceWith")) as text:
        part = Line(line.scope, text)
        if (part.name, part.take("Type")) != ("ReplaceToken", "ReplaceController"):
            line.refuse("ReplaceWith")
        taking = UnderControlOf(part.players("NewController"))
        part.finish()
    return placed(line, [Replacement(On(("create_tokens",), player=Among(OPPONENTS)), taking)])

"""Clauses about numbers: life, mana, power, storm and the turn."""

from dataclasses import replace
from typing import Any

from apnap.goldfish.english.grammar.amounts import with_afterthought
from apnap.goldfish.english.grammar.base import add, means
from apnap.goldfish.english.grammar.clauses import negated
from apnap.goldfish.english.meaning import NONE, Amount, Claim, Measure, Note, Quality, Things, When

_ONLY_LIFE = Note("only a win on life counts")
_LOST_LIFE = Note("damage is read as life that the opponent has lost")
_STORM = Note("storm is read as all the spells cast this turn; `storm_count` is the whole game's")


def _measure(
    name: str,
    amount: Amount,
    afterthought: str | None = None,
    when: When | None = None,
    helping: bool = False,
) -> Any:
    said = with_afterthought(amount, afterthought)
    if said is None:
        return None
    note = {"damage": _LOST_LIFE, "spells_cast_this_turn": _STORM}.get(name)
    if said.is_bare and name == "opponent_life":
        note, said = Note(f"read as {said.least} life or less"), Amount(most=said.least)
    elif said.is_bare and name == "life":
        note = Note(f"read as {said.least} life or more")
    return negated(Measure(name, said, when, note), helping)


def _add(name: str, pattern: str) -> None:
    add("clause", f"({pattern}) [{{when}}]", lambda **said: _measure(name, **said))


def _add_named(name: str, noun: str) -> None:
    """Both `my life is at least 30` and `I have a life total of 30`."""
    _add(name, f"[<i> <have> [a] | <my>] ({noun}) [{{helping}}] [at | of | reaches] {{amount}}")


_HAVE = "[{helping}] [<have> | at | on | down to | up at | reach]"
_AFTER = "[{afterthought}]"

add("life", "life [total | points] | hp")
_add("life", f"[<i>] {_HAVE} {{amount}} <life> {_AFTER}")
_add_named("life", "<life>")
_add("opponent_life", f"<opponent> {_HAVE} {{amount}} [<life> {_AFTER}]")
_add("opponent_life", "<opponent> ['s] <life> [{helping}] [at | down to] {amount}")
add("dealt", "deal | deals | dealt | do | did | done")
_add(
    "damage",
    f"[<i>] [{{helping}}] [<dealt>] {{amount}} damage {_AFTER} [[<auxiliary> [been]] <dealt>]"
    " [to <opponent>]"
    f" | <opponent> [{{helping}}] (lost | loses | took | takes | taken) {{amount}}"
    f" (life | damage) {_AFTER}",
)
add(
    "clause",
    "([<i>] [<auxiliary>] (win | wins | won) [the game]"
    " | <opponent> (<auxiliary> dead | dies | loses)"
    " | [<i>] [<auxiliary>] (kill | kills | killed) [<opponent>]) [{when}]",
    lambda when=None: Measure("opponent_life", NONE, when, _ONLY_LIFE),
)
add(
    "clause",
    "[a] {turn} (win | kill)",
    lambda turn: Measure("opponent_life", NONE, When(last=turn), _ONLY_LIFE),
)

_add(
    "available_mana",
    "[<i> | there] [{helping}] [<have> [access to] | make | makes | produce | generate | tap for"
    f" | reach | get [to] | hit] {{amount=how_many}} [available] mana {_AFTER}"
    " [[<auxiliary>] available | to spend | open]",
)
_add_named("available_mana", "[available] mana [available]")
_add_named("spells_cast_this_turn", "storm [count]")
_add("spells_cast_this_turn", "[<i> <have>] {amount} storm [count]")

add("in_play", "in play | on <field> | (of | among) [<my>] creatures")
for scale in ("power", "toughness"):
    total = f"(total | combined) [creature] {scale} [<in_play>]"
    _add_named(f"total_{scale}", f"{total} | {scale} <in_play>")
    _add(
        f"total_{scale}",
        f"[<i> | there | [<my>] creatures] {_HAVE} {{amount}} ({total} | {scale} <in_play>)"
        f" {_AFTER} | [<my>] creatures (have | with) [a] {total} [of] {{amount}}",
    )
    _add(f"total_{scale}", f"<i> [{{helping}}] <have> {{amount}} {scale} {_AFTER}")
    _add_named(
        f"max_{scale}",
        f"(greatest | highest | biggest | largest | max | maximum) {scale} [<in_play>]"
        f" | (biggest | largest) creature (has | 's) {scale}",
    )

add("clause", "it is {turn}", lambda turn: Measure("turn", Amount(turn, turn)))
add("clause", "it is {turn} or later", lambda turn: Measure("turn", Amount(least=turn)))
add("clause", "it is {turn} or earlier", lambda turn: Measure("turn", Amount(most=turn)))

# Ability words that name a count (CR 207.2c).
means("ability_word", "threshold", Claim(Things(), Amount(7), ("graveyard",)))
means("ability_word", "hellbent", Claim(Things(), NONE, ("hand",)))
means(
    "ability_word",
    "metalcraft",
    Claim(Things(((Quality("type", "Artifact"),),)), Amount(3), ("battlefield",)),
)
add(
    "clause",
    "([<i>] [{helping}] [<have> | reach] {ability_word} | {ability_word} {helping} (on | active))"
    " [{when}]",
    lambda ability_word, helping=False, when=None: negated(
        replace(ability_word, when=when), helping
    ),
)

"""Effects that have a player name a card."""

from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Untrue
from apnap.engine.mechanics.naming import HasNote
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.card_naming import ChooseName
from apnap.engine.mechanics.rare.casting_later import CastCopyOf
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.selectors import EACH_PLAYER
from apnap.engine.state.abilities import Mode
from apnap.engine.state.terms import TYPE_NAMES
from apnap.engine.state.words import ONE, Effect
from apnap.formats.forge.translate.chain import next_step
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, object_property
from apnap.formats.forge.translate.valid import alternatives

object_property.constants({"NamedByRememberedPlayer": HasChosen("name")})


@effect("NameCard")
def _name_card(line: Line) -> Effect:
    if line.peek("Defined") == "Player":
        line.refuse("Defined", "several players")
    options = alternatives(line.take("ValidCards") or "Card")
    words = [word for base, rest in options for word in (base, *rest) if word != "Card"]
    types = [word.lower() for word in words if not word.startswith("non")]
    without = [word.removeprefix("non").lower() for word in words if word.startswith("non")]
    if len(options) > 1 or not {*types, *without} <= set(TYPE_NAMES):
        line.refuse("ValidCards")
    shown = line.take("ChooseFromDefinedCards")
    among = None if shown is None else line.scope.objects(shown)
    return ChooseName(tuple(types), tuple(without), line.players(), among)


@effect.shape("NameCard")
def _a_copy_of_one(line: Line) -> Effect | None:
    """One of some listed cards is named, and a copy of it is cast (CR 707.12)."""
    if not line.has("ChooseFromList"):
        return None
    line.choice("Defined", ("You",))
    cards = [line.unit.load_card(name.strip()) for name in line.need("ChooseFromList").split(",")]
    with next_step(line, "Play") as play:
        play.expect(CopyFromChosenName="True")
        is_free, is_optional = play.flag("WithoutManaCost"), play.flag("Optional")
    is_once, options = line.flag("ExcludeChosen"), []
    for card in cards:
        casting: Effect = CastCopyOf(card, is_free, is_optional)
        if is_once:
            note = f"noted {card.name}"
            casting = OnlyIf(
                Untrue(HasNote(note, True)), in_sequence(NoteNumber(ONE, note, True), casting)
            )
        options.append(Mode(casting, text=card.name))
    return ChooseOption(tuple(options), at_random=line.flag("AtRandom"))


@effect.shape("NameCard")
def _each_names_their_own(line: Line) -> Effect | None:
    if line.peek("Defined") != "Player" or "NamedByRememberedPlayer" not in str(
        line.unit.face.svars
    ):
        return None
    line.take("Defined")
    memory = line.scope.remembered
    with next_step(line, "RepeatEach") as loop:
        loop.expect(RepeatPlayers="Player")
        body = untargeted_chain(loop, loop.need("RepeatSubAbility"))
    return ForEachAtOnce(
        EACH_PLAYER, memory.name, in_sequence(ChooseName(player=memory.read()), body)
    )

"""Writing a position as a `.pzl` file that Forge reads too."""

from collections.abc import Callable, Iterator

from apnap.core.errors import Error, InvalidInput
from apnap.core.files import StrPath, write_text
from apnap.core.spelling import quoted
from apnap.formats.pzl.cards import format_card
from apnap.formats.pzl.position import Position, Seat
from apnap.formats.pzl.reader import parse_position
from apnap.formats.pzl.values import FORGE_STEPS, format_counters, format_precast


def write_position(path: StrPath, position: Position, *, human_ai: bool = False) -> None:
    """Write the text of `format_position` atomically."""
    write_text(path, format_position(position, human_ai=human_ai))


def format_position(position: Position, *, human_ai: bool = False) -> str:
    """The text of a position. `human_ai` spells the first two seats `human` and `ai`.

    The format has no escapes, so this raises InvalidInput for a position that would read back as
    another, such as one with a semicolon in a card's name.
    """

    def seat_name(index: int) -> str:
        return ("human", "ai")[index] if human_ai and index < 2 else f"p{index}"

    lines = ["[metadata]"] if position.metadata else []
    lines += [f"{key}:{value}" for key, value in position.metadata.items()]
    lines += [
        "[state]",
        f"turn={position.turn}",
        f"activeplayer={seat_name(position.active_player)}",
        f"activephase={FORGE_STEPS.get(position.step, position.step)}",
    ]
    if position.advance_to:
        step = FORGE_STEPS.get(position.advance_to, position.advance_to)
        lines.append(f"activephaseadvance={step}")
    if position.remove_summoning_sickness:
        lines.append("removesummoningsickness=true")
    for index, seat in enumerate(position.seats):
        lines += [seat_name(index) + line for line in _seat_lines(seat, seat_name)]
    text = "".join(f"{line}\n" for line in lines)
    _check_reads_back(text, position)
    return text


def _seat_lines(seat: Seat, seat_name: Callable[[int], str]) -> Iterator[str]:
    yield f"life={seat.life}"
    if seat.counters:
        yield f"counters={format_counters(seat.counters)}"
    if seat.mana_pool:
        yield f"manapool={' '.join(seat.mana_pool)}"
    if seat.persistent_mana:
        yield f"persistentmana={' '.join(seat.persistent_mana)}"
    if seat.temptations:
        yield f"numringtemptedyou={seat.temptations}"
    if seat.speed:
        yield f"speed={seat.speed}"
    if seat.precast:
        yield f"precast={format_precast(seat.precast)}"
    if seat.lands_played:
        yield f"landsplayed={seat.lands_played}"
    for zone, specs in seat.zones.items():
        if specs:
            yield f"{zone}={';'.join(format_card(spec, seat_name) for spec in specs)}"


def _check_reads_back(text: str, position: Position) -> None:
    refusal = "a .pzl file cannot hold this position"
    try:
        again = parse_position(text.replace("\r", "\n"), position.source)
    except Error as error:
        raise InvalidInput(f"{refusal}: {error}") from error
    for (_, _, spec), (_, _, read) in zip(position.cards(), again.cards(), strict=False):
        if spec != read:
            raise InvalidInput(f"{refusal}: {quoted(str(spec.card))} would read back differently")
    if again != position:
        raise InvalidInput(f"{refusal}: it would read back differently")

"""Forge's `.pzl` positions. Names are kept as written: no card is looked up here.

    [state]
    activeplayer=p0
    activephase=MAIN1
    p0life=3
    p0battlefield=Mountain|Tapped;Grizzly Bears|Counters:P1P1=2

`HumanLife` is another spelling of `p0life`, and `AILife` of `p1life`.
"""

from apnap.formats.pzl.position import (
    ZONES,
    CardSpec,
    InlineToken,
    Position,
    Script,
    Seat,
    TokenScript,
)
from apnap.formats.pzl.reader import parse_position, read_position
from apnap.formats.pzl.writer import format_position, write_position

__all__ = [
    "ZONES",
    "CardSpec",
    "InlineToken",
    "Position",
    "Script",
    "Seat",
    "TokenScript",
    "format_position",
    "parse_position",
    "read_position",
    "write_position",
]

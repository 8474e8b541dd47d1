"""Drawing a seat's view of a game, from the same plain data that `--json` prints."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from apnap.api.sight import listed, player_name, spoken
from apnap.cli.terminal import styled
from apnap.engine.rules.commanders import TAX

Data = Mapping[str, Any]

_COLORS = {
    "white": "bright_yellow",
    "blue": "bright_blue",
    "black": "magenta",
    "red": "bright_red",
    "green": "green",
}
_STEPS = {
    "opening": "opening hands",
    "main1": "first main phase",
    "main2": "second main phase",
    "begin_combat": "beginning of combat",
    "end_combat": "end of combat",
    "end": "end step",
}
_LONGEST_PILE_SHOWN = 12


def board(view: Data, seats: Sequence[str]) -> RenderableType:
    """The other players above, then the viewer, then the stack. `seats` says who plays each."""
    players = view["players"]
    order = players[view["seat"] + 1 :] + players[: view["seat"] + 1]
    parts: list[RenderableType] = [_player(view, each, seats[each["seat"]]) for each in order]
    if view["effects"]:
        parts.append(_panel("Effects", Group(*map(_effect, view["effects"])), "dim"))
    if view["stack"]:
        parts.append(_panel("Stack, top first", Group(*map(_stack_item, view["stack"])), "yellow"))
    return Group(*parts)


def options(view: Data) -> RenderableType:
    choice = view["choice"]
    step = _STEPS.get(view["step"], view["step"].replace("_", " "))
    moment = f"Turn {view['turn']} ({player_name(view['active_player'])}), {step}"
    lines = [
        styled(moment if view["step"] != "opening" else step.capitalize(), "bold cyan"),
        styled(f"{player_name(choice['player'])}: {choice['prompt']}", "bold"),
    ]
    if choice["text"]:
        lines.append(styled(choice["text"], "italic dim"))
    for option in choice["options"]:
        lines.append(
            Text.assemble((f"{option['index']:>3}  ", "bold green"), styled(option["label"]))
        )
    return Group(*lines)


def log_line(line: str) -> Text:
    return styled(line, "bold") if line.startswith("Turn ") else styled(f"  {line}")


def card_panel(title: str, lines: Sequence[str]) -> RenderableType:
    return _panel(title, styled("\n".join(filter(None, lines))), "white")


def _panel(title: str, content: RenderableType, border: str) -> Panel:
    heading = styled(title, "bold not dim")
    return Panel(content, box.ROUNDED, title=heading, title_align="left", border_style=border)


def _player(view: Data, player: Data, who: str) -> Panel:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim", no_wrap=True, min_width=9)
    rows.add_column()
    for title, content in _rows(player):
        if content:
            rows.add_row(title, content)
    facts = [
        f"{player_name(player['seat'])} ({who})",
        "has lost" if player["has_lost"] else "",
        f"{player['life']} life",
        *[f"{count} {kind}" for kind, count in player["counters"].items()],
        *player["designations"],
        f"speed {player['speed']}" if player["speed"] else "",
        f"hand {player['hand']['count']}",
        f"library {player['library']['count']}",
    ]
    border = "cyan" if player["seat"] == view["active_player"] else "dim"
    shown = rows if rows.row_count else styled("No permanents", "dim")
    return _panel(" | ".join(filter(None, facts)), shown, border)


def _rows(player: Data) -> Iterator[tuple[str, Text]]:
    permanents = player["battlefield"]["cards"]
    creatures = [card for card in permanents if "creature" in card["types"]]
    others = [card for card in permanents if "creature" not in card["types"]]
    yield "Lands", _grouped([card for card in others if "land" in card["types"]], ", ")
    yield "Creatures", _grouped(creatures, "\n")
    yield "Others", _grouped([card for card in others if "land" not in card["types"]], "\n")
    yield "Mana", styled(player["mana_pool"] + player["restricted_mana"])
    yield "Graveyard", _pile(player["graveyard"])
    yield "Exile", _pile(player["exile"])
    yield "Command", _pile(player["command"])
    casts = [each for each in player["commanders"] if each["times_cast"]]
    yield "Tax", styled(", ".join(f"{c['name']} {{{TAX * c['times_cast']}}}" for c in casts))
    hits = [f"{each['damage']} from {each['name']}" for each in player["commander_damage"]]
    yield "Damage", styled(", ".join(hits))
    yield (
        "Dungeon",
        styled("{room}, in {name}".format(**player["dungeon"]) if player["dungeon"] else ""),
    )
    yield "Phased out", _grouped(player["phased_out"], "\n")
    yield "Sideboard", _grouped(player["sideboard"]["cards"], ", ")
    known = [card for card in player["library"]["cards"] if "position" in card]
    places = [f"{spoken(card)} is card {card['position'] + 1}" for card in known]
    yield "Library", styled(", ".join(places))
    yield "Hand", _grouped(player["hand"]["cards"], "\n")


def _pile(zone: Data) -> Text:
    names = [spoken(card) for card in reversed(zone["cards"][-_LONGEST_PILE_SHOWN:])]
    rest = zone["count"] - len(names)
    return styled(", ".join(names + [f"{rest} more"] * (rest > 0)), "dim")


def _grouped(cards: Sequence[Data], separator: str) -> Text:
    """Cards that read the same share an entry, which lists their ids."""

    def reading(card: Data) -> tuple[str, str]:
        return card["name"], details(card)

    entries = []
    for (name, more), group in groupby(sorted(cards, key=reading), key=reading):
        alike = list(group)
        ids = ", ".join(map(str, sorted(card["id"] for card in alike)))
        entry = Text(f"{len(alike)} " if len(alike) > 1 else "")
        entry += styled(name, _style_of(alike[0])) + Text(f" ({ids})", "dim")
        entries.append(entry + styled(f" {more}" if more else ""))
    return Text(separator).join(entries)


def _style_of(card: Data) -> str:
    colors = card.get("colors", [])
    color = _COLORS[colors[0]] if len(colors) == 1 else "yellow" if colors else "default"
    return f"{color} dim" if card.get("tapped") else color


def details(card: Data) -> str:
    is_permanent = "tapped" in card
    size = "" if card["power"] is None else f"{card['power']}/{card['toughness']}"
    notes = [f"{kind} counters: {count}" for kind, count in card["counters"].items()]
    if is_permanent:
        notes = [*card["keywords"], *notes, *_status(card)]
    cost = "" if is_permanent else card["cost"]
    return " ".join(filter(None, [cost, size, f"[{', '.join(notes)}]" if notes else ""]))


def _status(card: Data) -> Iterator[str]:
    yield from (flag.replace("_", " ") for flag in ("tapped", "summoning_sick") if card[flag])
    yield from card["designations"]
    if card["damage"]:
        yield f"{card['damage']} damage"
    for relation in ("attached_to", "attacking", "blocking"):
        if card[relation]:
            yield f"{relation.replace('_', ' ')} {spoken(card[relation])}"
    yield from (f"blocking {spoken(attacker)}" for attacker in card["also_blocking"])
    yield from (f"chosen {quality}: {chosen}" for quality, chosen in card["chosen"].items())


def _stack_item(item: Data) -> Text:
    facts = [player_name(item["controller"])]
    if item.get("x"):
        facts.append(f"X = {item['x']}")
    if item.get("targets"):
        facts.append(f"targeting {listed([spoken(target) for target in item['targets']])}")
    line = styled(spoken(item), _style_of(item)) + styled(f": {', '.join(facts)}")
    is_told = item.get("text") and {"instant", "sorcery"} & set(item.get("types", ["instant"]))
    return line + styled(f"\n  {item['text']}" if is_told else "", "italic dim")


def _effect(effect: Data) -> Text:
    affected = listed([spoken(each) for each in effect["affects"]])
    until = "" if effect["until"] == "never" else f" until {effect['until'].replace('_', ' ')}"
    return styled(f"{spoken(effect['source'])}{affected and ' on '}{affected}{until}")

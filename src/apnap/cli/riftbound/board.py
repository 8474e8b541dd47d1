"""A game's view, and what has just happened, as text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from apnap.cli.terminal import say

View = Mapping[str, Any]


def _thing(thing: View) -> str:
    facts = [f"cost {thing['cost']}"] if thing["cost"] else []
    facts += [] if thing["might"] is None else [f"might {thing['might']}"]
    facts += [*thing["keywords"], *thing["statuses"]]
    facts += ["not modelled"] * (not thing["is_modelled"] and thing["kind"] != "unknown")
    return str(thing["name"]) + f" ({', '.join(facts)})" * bool(facts)


def _show_things(title: str, things: Sequence[View]) -> None:
    counts = Counter(map(_thing, things))
    if counts:
        say(f"  {title}: {'; '.join(f'{n}x {t}' if n > 1 else t for t, n in counts.items())}")


def headline(view: View) -> str:
    parts = [f"Turn {view['turn']} ({view['turn_player']}), {view['phase']} phase"]
    parts += [view["state"].title()]
    parts += [f"{name}: {view[name]}" for name in ("priority", "focus", "winner") if view[name]]
    return " | ".join(parts)


def show_board(view: View) -> None:
    for player in view["players"]:
        pool = [f"{player['energy']} energy"] * bool(player["energy"]) + player["power"]
        facts = [f"{player['points']} of {view['victory_score']} points", f"deck {player['deck']}"]
        facts += [f"{player['xp']} XP"] * bool(player["xp"])
        facts += [f"pool: {' + '.join(pool)}"] * bool(pool)
        say(f"{player['name']}: {', '.join(facts)}", "bold")
        for zone in ("legend", "champion", "hand", "runes", "base", "trash", "banishment"):
            _show_things(zone, player[zone])
    for field in view["battlefields"]:
        facts = [f"{field['controller']}'s" if field["controller"] else "uncontrolled"]
        facts += [f"contested by {field['contested_by']}"] * bool(field["contested_by"])
        facts += [field["ongoing"]] * bool(field["ongoing"])
        facts += ["not modelled"] * (not field["is_modelled"])
        say(f"{field['name']}: {', '.join(facts)}", "bold")
        for name in (each["name"] for each in view["players"]):
            _show_things(name, [each for each in field["units"] if each["player"] == name])
        _show_things("facedown", field["facedown"])
    if view["chain"]:
        say("Chain, newest first", "bold")
    for item in view["chain"]:
        targets = f" -> {'; '.join(item['targets'])}" * bool(item["targets"])
        say(f"  {item['name']} ({item['player']}{', pending' * item['is_pending']}){targets}")
    say(headline(view), "bold cyan")


def show_notes(notes: Sequence[View]) -> None:
    for note in notes:
        say(f"  {note['text']} ({note['rule']})")


def action_line(action: View) -> str:
    return str(action["action"]) + f"  [{action['cost']}]" * bool(action["cost"])


def show_doubts(result: View) -> None:
    for name, reasons in result["might_add"].items():
        verb = "add to or forbid" if name in result["might_forbid"] else "add to"
        say(f"{name} might {verb} these: {'; '.join(reasons)}", "yellow")

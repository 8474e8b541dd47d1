"""Compare apnap with manabot's Rust engine: random games stepped from Python, per CPU second.

    python benchmarks/versus_manabot.py PYTHON BASELINE DECK [DECK]

PYTHON is an interpreter that has manabot, and BASELINE a script that it runs as
`BASELINE DECK DECK --seconds N` to print JSON with `turns_per_s`. The two engines
take turns, and the ratio is the median of the rounds', so that a machine's drift cancels out.
"""

import json
import statistics
import subprocess

import click

import apnap
from apnap.agents.benchmark import rates, stepped


def manabot(python: str, baseline: str, paths: list[str], seconds: float) -> dict[str, float]:
    command = [python, baseline, *paths, "--seconds", str(seconds)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        raise click.ClickException(f"{baseline} failed:\n{run.stderr}")
    return json.loads(run.stdout.splitlines()[-1])


@click.command(help=__doc__)
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.argument("baseline", type=click.Path(exists=True, dir_okay=False))
@click.argument("deck", type=click.Path(exists=True, dir_okay=False))
@click.argument("rival", type=click.Path(exists=True, dir_okay=False), required=False)
@click.option("--forge", metavar="DIR", help="Forge's res folder.")
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--seconds", default=2.0, show_default=True, help="CPU time for each measure.")
def main(
    python: str,
    baseline: str,
    deck: str,
    rival: str | None,
    forge: str | None,
    rounds: int,
    seconds: float,
) -> None:
    paths = [deck, rival or deck]
    try:
        cards = apnap.Cards.load(forge)
        decks = [apnap.Deck.load(path, cards) for path in paths]
        stepped(decks, 0)  # Cards are translated on first use.
    except apnap.Error as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Turns a CPU second, apnap {'compiled' if apnap.COMPILED else 'interpreted'}")
    click.echo(f"{'apnap':>10} {'manabot':>10} {'ratio':>7}")
    ratios = []
    for _ in range(rounds):
        ours = rates(stepped, decks, seconds)["turns_per_second"]
        theirs = manabot(python, baseline, paths, seconds)["turns_per_s"]
        ratios.append(ours / theirs)
        click.echo(f"{ours:>10,.0f} {theirs:>10,.0f} {ratios[-1]:>7.2f}")
    click.echo(f"Median ratio: {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()

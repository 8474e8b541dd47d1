"""Draw supported cards at random for an audit, and print them as printed, with no script.

APNAP_FORGE=path/to/res python scripts/draw_audit.py SEED [--count 200]

Cards are taken in the order of a hash of the seed and their name, so a draw changes little as more
cards come to be supported.
"""

import hashlib
import itertools

import click

import apnap

PRINTED = ("Name:", "ManaCost:", "Types:", "PT:", "Loyalty:", "Defense:", "Colors:", "Oracle:")


@click.command(help=__doc__)
@click.argument("seed", type=int)
@click.option("--count", default=200, help="How many cards.")
def main(seed: int, count: int) -> None:
    cards = apnap.Cards.load()
    if cards.forge is None:
        raise click.ClickException("APNAP_FORGE must name Forge's res folder")
    names = sorted(
        cards.forge.names(), key=lambda name: hashlib.sha256(f"{seed} {name}".encode()).digest()
    )
    supported = (name for name in names if not cards.missing(name))
    for number, name in enumerate(itertools.islice(supported, count), 1):
        lines = cards.forge.script(name).splitlines()
        facts = [line.partition(":")[2] for line in lines if line.startswith(PRINTED)]
        click.echo(f"{number}. {' | '.join(facts)}")


if __name__ == "__main__":
    main()

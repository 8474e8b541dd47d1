"""Random commands: some that a view offers, and some that make no sense."""

from dataclasses import replace

from apnap.beat.commands import VERBS, Command
from apnap.beat.views import draft_of, view_of
from apnap.core.errors import Illegal

KINDS = ("move", "attack", "hold", "block", "play", "answer", "dance")


def nonsense(chance, ids):
    def number():
        wild = [-1, -2, 0, 1, 127, 1 << 30, 1 << 62, -(1 << 62), chance.randrange(127)]
        return chance.choice(chance.choice([ids, ids, wild]))

    names = ("unit", "target", "hex", "card", "question", "option")
    return Command(
        chance.choice(KINDS),
        verb=chance.choice(VERBS),
        way=chance.choice([0, 0, 0, number()]),
        answers=tuple(number() for _ in range(chance.choice([0, 0, 1, 3]))),
        auto_pay=chance.random() < 0.5,
        **{name: number() for name in names},
    )


def random_play(chance, match, view):
    offer = chance.choice(view.offers)
    place, auto_pay = chance.choice([-1, *view.territory]), chance.random() < 0.5
    command = Command(
        "play", card=offer.card, verb=offer.verb, way=offer.way, hex=place, auto_pay=auto_pay
    )
    try:
        while (draft := draft_of(match, view.seat, command)).question is not None:
            answer = chance.choice(draft.question.options).answer
            command = replace(command, answers=(*draft.answers, answer))
    except Illegal:
        pass  # The command is sent all the same.
    return command


def random_commands(chance, match, seat):
    view = view_of(match, seat)
    things = [each.id for each in view.permanents + view.sides[seat].hand]
    commands = [nonsense(chance, [0, 1, *things])]
    if view.offers:
        commands.append(random_play(chance, match, view))
    if view.question and chance.random() < 0.8:
        answer = chance.choice(view.question.options).answer
        commands.append(Command("answer", question=view.question.id, option=answer))
    foes = [each.id for each in view.permanents if each.seat != seat and each.unit]
    for each in view.permanents:
        if each.unit and (plan := each.unit.plan) and chance.random() < 0.3:
            kind = "block" if plan.can_block else chance.choice(["attack"] * 4 + ["move"])
            target = chance.choice(plan.can_block or plan.in_reach or [1 - seat, *foes[:1]])
            commands.append(Command(kind, unit=each.id, target=target, hex=chance.randrange(127)))
    return commands


def run_riot(chance, match, beats, look_every=25):
    """Yields each tick's refusals."""
    while match.ending is None and match.world.clock.beat <= beats:
        for seat in (0, 1):
            if chance.randrange(look_every) == 0:
                for command in random_commands(chance, match, seat):
                    match.submit(seat, command)
        yield match.step()

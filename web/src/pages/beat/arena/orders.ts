import { useState } from "react";
import { nexusOf } from "../hexes";
import type { Line } from "../line";
import { find, hexOf, idsOn, ownUnits, standingOn } from "../things";
import type { Command, Permanent, Prompt, View } from "../wire";
import { usePlays } from "./plays";

export type Orders = ReturnType<typeof useOrders>;

/** What the player has selected, and what a click then means. */
export function useOrders(line: Line, view: View, autoPay: boolean) {
  const [chosen, select] = useState<number[]>([]);
  const plays = usePlays(line, view, autoPay);
  const { making } = plays;
  const selected = ownUnits(view).filter((each) => chosen.includes(each.id));
  const question = making ? making.needs === "answer" && making.question : view.question;

  function answer(option: number) {
    if (making) plays.answer(option);
    else if (question) line.command({ kind: "answer", question: question.id, option });
  }

  /** The hexes on which a click goes on with the play or the question. */
  const choices = new Map<number, () => void>();
  if (making?.needs === "place") {
    const isUnit = making.offer.needs_place === "unit";
    for (const hex of view.territory) {
      const isTaken = standingOn(view, hex).some((each) => Boolean(each.unit) === isUnit);
      if (!isTaken) choices.set(hex, () => plays.place(making.offer, hex));
    }
  } else if (making?.needs === "assent") {
    for (const id of making.targets) {
      const hex = hexOf(view, id);
      if (hex !== undefined) choices.set(hex, () => plays.send(making.play));
    }
  } else if (question) {
    for (const [hex, option] of optionsByHex(view, question))
      choices.set(hex, () => answer(option));
  }

  function order(hex: number) {
    const foe = foeOn(view, hex);
    const blockers = selected.filter((each) => foe !== undefined && canBlock(each).includes(foe));
    const commandFor = ({ id: unit }: Permanent): Command => {
      if (foe === undefined) return { kind: "move", unit, hex };
      return { kind: blockers.length > 0 ? "block" : "attack", unit, target: foe };
    };
    line.command(...(blockers.length > 0 ? blockers : selected).map(commandFor));
  }

  /** Through each attacker that it can block, and then none. */
  function cycleBlock(own: Permanent) {
    const attackers = canBlock(own);
    const target = attackers[attackers.indexOf(own.unit?.blocking ?? -1) + 1];
    if (attackers.length > 0) line.command({ kind: "block", unit: own.id, target });
  }

  function click(hex: number, how: { adds: boolean; isOrder: boolean }) {
    const own = standingOn(view, hex).find((each) => each.unit && each.seat === view.seat);
    const choose = choices.get(hex);
    if (making && how.isOrder) plays.drop();
    else if (choose && !how.isOrder) choose();
    else if (making) line.refuse("choose a lit hex, or press Esc");
    else if (!own || how.isOrder) order(hex);
    else if (how.adds) select(toggled(chosen, own.id));
    else {
      select([own.id]);
      cycleBlock(own);
    }
  }

  /** A second click on a card takes any place, pays in any way, or confirms. */
  function playCard(card: number) {
    const offers = view.offers.filter((each) => each.card === card);
    const same = making?.offer.card === card ? making : undefined;
    if (same?.needs === "place") plays.place(same.offer);
    else if (same?.needs === "answer" && same.unpaid) plays.payForMe();
    else if (same?.needs === "assent") plays.send(same.play);
    else if (offers.length > 0) plays.begin(offers);
    else
      line.draft(
        { kind: "play", card, verb: "cast", way: 0, answers: [], auto_pay: true },
        plays.drop,
      );
  }

  return {
    plays,
    question: question || undefined,
    choices,
    selected,
    answer,
    click,
    playCard,
    select: (ids: number[], adds: boolean) => select(adds ? [...chosen, ...ids] : ids),
    selectAll: () => select(ownUnits(view).map((each) => each.id)),
    hold: () => line.command(...selected.map(({ id }): Command => ({ kind: "hold", unit: id }))),
    cancel: () => (making ? plays.drop() : select([])),
  };
}

const canBlock = (own: Permanent) => own.unit?.plan?.can_block ?? [];

const toggled = (ids: number[], id: number) =>
  ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id];

function foeOn(view: View, hex: number) {
  if (hex === nexusOf(1 - view.seat)) return 1 - view.seat;
  const isFoe = ({ seat, unit, face }: Permanent) =>
    seat !== view.seat && (unit || view.faces[face]?.types.includes("planeswalker"));
  return standingOn(view, hex).find(isFoe)?.id;
}

/** Like lands are offered once, so in a payment any of them stands for the one that is. */
function optionsByHex(view: View, question: Prompt) {
  const found = new Map<number, number>();
  const isLike = (id: number, face: string | null) => {
    const source = find(view, id);
    return source?.face === face && source.seat === view.seat && !source.is_tapped && !source.unit;
  };
  const taken = view.permanents.flatMap(({ hex }) => hex ?? []);
  for (const hex of [nexusOf(0), nexusOf(1), ...taken]) {
    for (const id of idsOn(view, hex).reverse()) {
      const option =
        question.options.find((each) => each.id === id) ??
        question.options.find((each) => question.is_payment && isLike(id, each.face));
      if (option) found.set(hex, option.answer);
    }
  }
  return found;
}

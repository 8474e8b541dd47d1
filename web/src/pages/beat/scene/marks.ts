import type { Graphics } from "pixi.js";
import { clamp } from "../../../ui/values";
import { centreOf, cornersOf, type Point } from "../hexes";
import { hexOf } from "../things";
import type { View } from "../wire";
import { arrow, dial, path } from "./arrows";
import { GOLD, INK, LIT, liveryOf, SPELL } from "./paint";
import { ring } from "./units";

/** What the scene is to show. `lit` hexes are free places if `isPlacing`, and else targets. */
export interface Picture {
  view: View;
  selected: number[];
  lit: number[];
  isPlacing: boolean;
}

/** Paths go under the units, and arrows, rings and dials over them. */
export function drawMarks(
  [under, over]: [Graphics, Graphics],
  { view, selected, lit, isPlacing }: Picture,
  tick: number,
  whereNow: (id: number) => Point | undefined,
) {
  under.clear();
  over.clear();
  const centre = (hex: number) => centreOf(hex, view.seat);
  const where = (id: number | null) => {
    const hex = hexOf(view, id);
    return id === null || hex === undefined ? undefined : (whereNow(id) ?? centre(hex));
  };
  const units = view.permanents.flatMap(({ id, seat, unit }) => {
    const at = unit && where(id);
    return unit && at ? [{ ...unit, id, at, color: liveryOf(seat === view.seat).bright }] : [];
  });

  for (const hex of isPlacing ? [] : lit) {
    over.poly(cornersOf(centre(hex), 1.02), true).stroke({ color: LIT, width: 3, join: "round" });
  }
  for (const { id, at, plan } of units) {
    if (plan?.can_block.length) ring(over, at, GOLD);
    else if (selected.includes(id)) ring(over, at, INK);
  }
  for (const { at, color, plan, attacking, blocking, speed, walked } of units) {
    const steps = plan?.route.map(centre) ?? [];
    path(under, at, steps, speed - walked, color);
    const isPlanned = attacking === null;
    const isShown = !isPlanned || view.timing.phase === "open";
    const foe = isShown && where(attacking ?? plan?.target ?? null);
    if (foe) arrow(over, (isPlanned && steps.at(-1)) || at, foe, { color, isDashed: isPlanned });
    const blocked = where(blocking);
    if (blocked) arrow(over, at, blocked, { color: GOLD, isBlock: true });
  }
  for (const { seat, hex, began, due, targets } of view.stack) {
    const from = hex === null ? where(seat) : centre(hex);
    if (!from) continue;
    const share = clamp((tick - began) / Math.max(due - began, 1), 0.02, 1);
    dial(over, from, share, targets.length > 0 ? SPELL : liveryOf(seat === view.seat).bright);
    for (const to of targets.map(where))
      if (to) arrow(over, from, to, { color: SPELL, isDashed: true });
  }
}

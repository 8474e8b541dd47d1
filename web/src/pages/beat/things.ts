/** Looking things up in a view. A Nexus has its seat's number as its id. */

import type { Shapes } from "../../api/client";
import { LETTERS } from "../../cards/Mana";
import { between, COLUMN, centreOf, nexusOf, type Point, ROW } from "./hexes";
import type { Face, Permanent, View } from "./wire";

export const isNexus = (id: number) => id === 0 || id === 1;

export const find = (view: View, id: number | null) =>
  view.permanents.find((each) => each.id === id);

export const ownUnits = (view: View) =>
  view.permanents.filter((each) => each.unit && each.seat === view.seat);

export const hasCombat = (view: View) =>
  view.permanents.some((each) => each.unit && each.unit.attacking !== null);

/** What stands on a hex: the unit first, then the building under it. */
export const standingOn = (view: View, hex: number) =>
  view.permanents
    .filter((each) => each.hex === hex)
    .sort((one, other) => Number(!one.unit) - Number(!other.unit));

export function idsOn(view: View, hex: number) {
  const nexus = [0, 1].filter((seat) => nexusOf(seat) === hex);
  return [...nexus, ...standingOn(view, hex).map((each) => each.id)];
}

export function hexOf(view: View, id: number | null): number | undefined {
  if (id !== null && isNexus(id)) return nexusOf(id);
  return find(view, id)?.hex ?? undefined;
}

export function titleOf(view: View, id: number) {
  if (isNexus(id)) return id === view.seat ? "your Nexus" : "their Nexus";
  const thing = find(view, id) ?? view.stack.find((each) => each.id === id);
  return view.faces[thing?.face ?? ""]?.name ?? "a card";
}

export function describe(view: View, { id, seat, unit, is_tapped }: Permanent) {
  const size = unit ? ` ${unit.power}/${unit.toughness}` : "";
  const whose = seat === view.seat ? "your" : "their";
  return `${whose} ${titleOf(view, id)}${size}${is_tapped ? ", tapped" : ""}`;
}

/** A land has the colours of its mana. */
export function colorsOf(face: Face) {
  if (face.colors || !face.types.includes("land")) return face.colors;
  const made = [...face.text.matchAll(/\{([WUBRG])\}/g)].map((found) => found[1]);
  return [...new Set([...face.subtypes.map((each) => LETTERS[each]), ...made])].join("");
}

/** Where it is at a tick, which may be partway through a stride. */
export function placeOf(hex: number, unit: Shapes["Unit"], tick: number, seat: number): Point {
  const { stride, set_out, arrives } = unit;
  if (tick >= arrives || stride.at(-1) !== hex) return centreOf(hex, seat);
  const walked = (Math.max(tick - set_out, 0) / (arrives - set_out)) * (stride.length - 1);
  const [from = hex, to = hex] = stride.slice(Math.floor(walked));
  return between(centreOf(from, seat), centreOf(to, seat), walked % 1);
}

/** The hex of a unit that is passing a point. It holds that hex before it is seen to get there. */
export function hexOfWalker(view: View, { x, y }: Point, tick: number) {
  const isThere = ({ hex, unit }: Permanent) => {
    const at = unit && hex !== null && tick < unit.arrives && placeOf(hex, unit, tick, view.seat);
    return at && Math.abs(at.x - x) < 0.4 * COLUMN && Math.abs(at.y - y) < 0.4 * ROW;
  };
  return view.permanents.find(isThere)?.hex ?? undefined;
}

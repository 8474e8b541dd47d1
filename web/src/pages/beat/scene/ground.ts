import { Container, Graphics, type RenderLayer } from "pixi.js";
import { centreOf, cornersOf, HEXES, nexusOf, type Point, sideOf } from "../hexes";
import { colorsOf } from "../things";
import type { Face, Permanent, View } from "../wire";
import { INK, LIT, label, liveryOf, NIGHT, nameplate, OUTLINED, tintOf } from "./paint";

const NO_MANS_LAND = 0x191c25;

export function drawTiles(tiles: Graphics, view: View, lit: number[]) {
  tiles.clear();
  for (const hex of HEXES) {
    const side = sideOf(hex, view.seat);
    const color = side === 0 ? NO_MANS_LAND : liveryOf(side < 0).ground;
    const isHeld = view.territory.includes(hex);
    tiles.poly(cornersOf(centreOf(hex, view.seat), 0.95), true).fill(isHeld ? 0x1b2a45 : color);
    tiles.stroke({ color: INK, alpha: isHeld ? 0.12 : 0.05, width: 1 });
  }
  for (const hex of lit) {
    tiles.poly(cornersOf(centreOf(hex, view.seat), 0.9), true).fill({ color: LIT, alpha: 0.16 });
    tiles.stroke({ color: LIT, alpha: 0.8, width: 1.5 });
  }
}

/** Its rim shows around a unit that stands on it. */
export function drawBuilding(permanent: Permanent, face: Face, isOwn: boolean) {
  const tint = tintOf(colorsOf(face));
  const isBasic = face.types.includes("basic");
  const shape = new Graphics();
  shape
    .poly(cornersOf({ x: 0, y: 0 }, 0.88), true)
    .fill({ color: liveryOf(isOwn).body, alpha: 0.45 });
  shape.stroke({ color: tint, alpha: 0.55, width: 1.5 });
  const building: Container = new Container({
    children: [shape],
    alpha: permanent.is_tapped ? 0.35 : 1,
  });
  if (isBasic) block(shape, { x: 0, y: -3 }, 12, 10, tint);
  else block(shape, { x: 0, y: -15 }, face.types.includes("land") ? 10 : 6, 10, tint);
  const { loyalty } = permanent.counters;
  if (!isBasic) building.addChild(nameplate(face.name, 12, 54));
  if (loyalty !== undefined) building.addChild(label(`${loyalty}`, 14, 20, -7));
  return building;
}

/** A box seen from above and aside, with its roof about `top`. */
function block(shape: Graphics, { x, y }: Point, half: number, height: number, color: number) {
  const rise = half / 2;
  const wall = (side: number) => [
    x,
    y + rise,
    x + side,
    y,
    x + side,
    y + height,
    x,
    y + rise + height,
  ];
  shape.poly([x, y - 1.8 * rise, x + half, y, x, y + rise, x - half, y]).fill(color);
  shape.poly(wall(-half)).fill({ color, alpha: 0.62 });
  shape.poly(wall(half)).fill({ color, alpha: 0.34 });
}

export function drawNexus(view: View, seat: number, over: RenderLayer) {
  const { bright, body } = liveryOf(seat === view.seat);
  const life = view.sides[seat]?.life ?? 0;
  const shape = new Graphics();
  for (const [scale, alpha] of [
    [1.5, 0.05],
    [1.22, 0.08],
  ] as const) {
    shape.poly(cornersOf({ x: 0, y: 0 }, scale), true).fill({ color: bright, alpha });
  }
  shape
    .poly(cornersOf({ x: 0, y: 0 }, 0.95), true)
    .fill(body)
    .stroke({ color: bright, width: 2 });
  const facet = (points: number[], color: number, alpha: number) =>
    shape.poly(points).fill({ color, alpha });
  facet([0, -46, 18, -14, 0, 14, -18, -14], bright, life > 0 ? 1 : 0.15);
  facet([0, -46, -18, -14, -3, -8], INK, 0.55);
  facet([0, -46, 18, -14, -3, -8], INK, 0.15);
  facet([0, 14, 18, -14, -3, -8], NIGHT, 0.35);
  shape.roundRect(-19, 7, 38, 20, 10).fill(NIGHT).stroke({ color: bright, width: 1.5 });
  const children = [shape, over.attach(label(`${life}`, 15, 0, 17, OUTLINED))];
  return new Container({ children, position: centreOf(nexusOf(seat), view.seat) });
}

/** The name of what is being summoned or built. */
export const drawPromise = (face: Face) =>
  new Container({ children: [nameplate(face.name, 0, 64)] });

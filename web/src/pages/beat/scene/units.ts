import { Container, Graphics, GraphicsPath } from "pixi.js";
import type { Shapes } from "../../../api/client";
import { glyphOf } from "../glyphs";
import { between, centreOf, type Point } from "../hexes";
import type { Face, Permanent } from "../wire";
import { GOLD, INK, LIT, label, liveryOf, NIGHT, SPELL, WOUND } from "./paint";

type Unit = Shapes["Unit"];

const [HALF_WIDTH, HALF_HEIGHT] = [30, 21];
const MOST_GLYPHS = 3;

/** All that a unit's token shows. It is drawn again only when this changes. */
export function looksOf(
  permanent: Permanent,
  unit: Unit,
  face: Face,
  isOwn: boolean,
  worn: number,
) {
  const { power, toughness, damage, keywords, is_new } = unit;
  const [printedPower, printedToughness] = face.size ?? [power, toughness];
  const growth = power + toughness - printedPower - printedToughness;
  const { is_tapped, is_commander } = permanent;
  const size = `${power}/${toughness - damage}`;
  const ink = damage > 0 || growth < 0 ? WOUND : growth > 0 ? LIT : INK;
  return { name: face.name, size, ink, keywords, is_new, is_tapped, is_commander, isOwn, worn };
}

export function drawUnit(looks: ReturnType<typeof looksOf>) {
  const { bright, body } = liveryOf(looks.isOwn);
  const flies = looks.keywords.includes("flying");
  const shape = new Graphics();
  for (const side of flies ? [-1, 1] : []) {
    const wing = [26, -14, 43, -23, 39, -11, 35, -10, 36, -3, 26, 4];
    shape.poly(wing.map((each, index) => (index % 2 ? each : side * each))).fill(bright);
  }
  shape.roundRect(-HALF_WIDTH, -HALF_HEIGHT, 2 * HALF_WIDTH, 2 * HALF_HEIGHT, 9);
  shape.fill(body).stroke({ color: looks.is_commander ? GOLD : bright, width: 2 });
  shape
    .roundRect(2 - HALF_WIDTH, 2, 2 * HALF_WIDTH - 4, HALF_HEIGHT - 4, 7)
    .fill({ color: NIGHT, alpha: 0.6 });
  if (looks.is_commander) {
    shape.poly([-9, -21, -11, -31, -5, -26, 0, -33, 5, -26, 11, -31, 9, -21]).fill(GOLD);
  }
  if (looks.worn > 0) shape.circle(-27, -19, 4.5).fill(SPELL).stroke({ color: NIGHT, width: 1.5 });

  const glyphs = looks.keywords.flatMap((each) => (each !== "flying" && glyphOf(each)) || []);
  const shown = glyphs.slice(0, MOST_GLYPHS);
  const step = shown.length < MOST_GLYPHS ? 12.5 : 9;
  const marks = shown.map((path, place) => {
    const mark = new Graphics({ x: -26 + step * place, y: 11 - step / 2, scale: step / 26 });
    return mark
      .path(new GraphicsPath(path))
      .stroke({ color: GOLD, width: 3, join: "round", cap: "round" });
  });
  const size = label(looks.size, 15, 0, 10.5, { fill: looks.ink });
  size.scale.set(Math.min(1, (52 - step * shown.length) / size.width));
  size.x = shown.length > 0 ? HALF_WIDTH - 4 - size.width / 2 : 0;

  const figure = new Container({ children: [shape, nameplate(looks.name), size, ...marks] });
  if (looks.is_new)
    figure.addChild(label("zZ", 11, 25, -23, { stroke: { color: NIGHT, width: 3 } }));
  figure.y = flies ? -5 : 0;
  figure.angle = looks.is_tapped ? 9 : 0;
  figure.tint = looks.is_tapped ? 0xa0a0a0 : 0xffffff;
  const shadow = new Graphics().ellipse(0, 21, flies ? 20 : 29, 6).fill({ color: 0, alpha: 0.45 });
  return new Container({ children: [shadow, figure] });
}

/** Two lines at most, narrowed to fit. */
function nameplate(name: string) {
  const [first = "", ...rest] = (name.split(",")[0] ?? name).split(" ");
  const lines = [first, rest.join(" ").length > 14 ? rest.at(-1) : rest.join(" ")].filter(Boolean);
  const plate = label(lines.join("\n"), 9.5, 0, -9, {
    fontWeight: "600",
    lineHeight: 9.5,
    padding: 2,
  });
  plate.scale.x = Math.min(1, (2 * HALF_WIDTH - 6) / plate.width);
  return plate;
}

/** Where it is at a tick, which may be partway through a stride. */
export function placeOf(hex: number, unit: Unit, tick: number, seat: number): Point {
  const { stride, set_out, arrives } = unit;
  if (tick >= arrives || stride.at(-1) !== hex) return centreOf(hex, seat);
  const walked = (Math.max(tick - set_out, 0) / (arrives - set_out)) * (stride.length - 1);
  const [from = hex, to = hex] = stride.slice(Math.floor(walked));
  return between(centreOf(from, seat), centreOf(to, seat), walked % 1);
}

export function ring(lines: Graphics, { x, y }: Point, color: number) {
  const [across, down] = [HALF_WIDTH + 5, HALF_HEIGHT + 5];
  lines.roundRect(x - across, y - down, 2 * across, 2 * down, 13).stroke({ color, width: 2.5 });
}

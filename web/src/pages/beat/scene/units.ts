import { Container, Graphics, GraphicsPath, type RenderLayer } from "pixi.js";
import type { Shapes } from "../../../api/client";
import { glyphOf } from "../glyphs";
import type { Point } from "../hexes";
import type { Face, Permanent } from "../wire";
import { GOLD, INK, LIT, label, liveryOf, NIGHT, nameplate, OUTLINED, SPELL, WOUND } from "./paint";

type Unit = Shapes["Unit"];

const [HALF_WIDTH, HALF_HEIGHT] = [32, 22];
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
  const marks = { is_new, is_tapped, is_commander, isOwn, worn };
  const isSpent = is_tapped && unit.attacking === null;
  return { name: face.name, size, ink, keywords, isSpent, ...marks };
}

const plaque = (shape = new Graphics()) =>
  shape.roundRect(-HALF_WIDTH, -HALF_HEIGHT, 2 * HALF_WIDTH, 2 * HALF_HEIGHT, 9);

/** Its size is drawn in the layer `over`, where no arrow hides it. */
export function drawUnit(looks: ReturnType<typeof looksOf>, over: RenderLayer) {
  const { bright, body } = liveryOf(looks.isOwn);
  const flies = looks.keywords.includes("flying");
  const shape = new Graphics();
  for (const side of flies ? [-1, 1] : []) {
    const wing = [26, -14, 43, -23, 39, -11, 35, -10, 36, -3, 26, 4];
    shape.poly(wing.map((each, index) => (index % 2 ? each : side * each))).fill(bright);
  }
  plaque(shape)
    .fill(body)
    .stroke({ color: looks.is_commander ? GOLD : bright, width: 2 });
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
    const mark = new Graphics({ x: -28 + step * place, y: 11 - step / 2, scale: step / 26 });
    return mark
      .path(new GraphicsPath(path))
      .stroke({ color: GOLD, width: 3, join: "round", cap: "round" });
  });
  const size = label(looks.size, 16.5, 0, 11, {
    fill: looks.ink,
    ...OUTLINED,
  });
  size.scale.set(Math.min(1, (56 - step * shown.length) / size.width));
  size.x = shown.length > 0 ? HALF_WIDTH - 4 - size.width / 2 : 0;

  const figure = new Container({
    children: [shape, nameplate(looks.name, -9.5, 2 * HALF_WIDTH - 6), size, ...marks],
  });
  if (looks.is_new) figure.addChild(label("zZ", 11, 25, -23, OUTLINED));
  figure.y = flies ? -5 : 0;
  figure.angle = looks.is_tapped ? 7 : 0;
  if (looks.isSpent) figure.addChild(plaque().fill({ color: NIGHT, alpha: 0.45 }));
  over.attach(size);
  const shadow = new Graphics().ellipse(0, 21, flies ? 20 : 29, 6).fill({ color: 0, alpha: 0.45 });
  return new Container({ children: [shadow, figure] });
}

export function ring(lines: Graphics, { x, y }: Point, color: number) {
  const [across, down] = [HALF_WIDTH + 5, HALF_HEIGHT + 5];
  lines.roundRect(x - across, y - down, 2 * across, 2 * down, 13).stroke({ color, width: 2.5 });
}

import type { Graphics } from "pixi.js";
import { between, type Point } from "../hexes";
import { NIGHT } from "./paint";

const PIECES = 14;
const CLEARANCE = 17; // from the centre of a token

interface Style {
  color: number;
  /** It is known only to its player, or has yet to happen. */
  isDashed?: boolean;
  /** It ends in a bar. */
  isBlock?: boolean;
}

/** It bows to its left, so that two between the same units stay apart. */
export function arrow(
  lines: Graphics,
  from: Point,
  to: Point,
  { color, isDashed, isBlock }: Style,
) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 2 * CLEARANCE) return;
  const left = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const aside = ({ x, y }: Point, by: number) => ({ x: x + left.x * by, y: y + left.y * by });
  const start = aside(between(from, to, CLEARANCE / length), 9);
  const end = aside(between(to, from, CLEARANCE / length), 9);
  const bend = aside(between(from, to, 0.5), 9 + length / 8);
  const at = (share: number) =>
    between(between(start, bend, share), between(bend, end, share), share);

  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const tip = (on: number, off: number) => ({
    x: end.x + on * cos - off * sin,
    y: end.y + on * sin + off * cos,
  });
  const head = isBlock
    ? [tip(2, -10), tip(2, 10), tip(-4, 10), tip(-4, -10)]
    : [tip(5, 0), tip(-11, 9), tip(-11, -9)];
  const pieces = isDashed ? 2 * Math.ceil(length / 24) : PIECES;
  const shaft = (skipsOdd = false) => {
    for (let piece = 0; piece < pieces - 1; piece += skipsOdd ? 2 : 1) {
      const [one, next] = [at(piece / pieces), at((piece + 1) / pieces)];
      if (skipsOdd || piece === 0) lines.moveTo(one.x, one.y);
      lines.lineTo(next.x, next.y);
    }
  };
  shaft();
  lines.stroke({ color: NIGHT, alpha: 0.85, width: isDashed ? 7 : 9, cap: "round" });
  lines.poly(head, true).stroke({ color: NIGHT, alpha: 0.85, width: 4, join: "round" });
  shaft(isDashed);
  lines.stroke({ color, width: isDashed ? 3.5 : 5 });
  lines.poly(head).fill(color);
}

/** The `soon` first steps, which it can walk in this beat, are brighter. */
export function path(lines: Graphics, from: Point, steps: Point[], soon: number, color: number) {
  steps.forEach((to, step) => {
    const alpha = step < soon ? 0.9 : 0.4;
    for (const share of [0.25, 0.5, 0.75]) {
      const { x, y } = between(steps[step - 1] ?? from, to, share);
      lines.circle(x, y, 2);
    }
    lines.circle(to.x, to.y, 4).fill({ color, alpha });
  });
  const last = steps.at(-1);
  if (last) lines.ellipse(last.x, last.y, 13, 9).stroke({ color, width: 2, alpha: 0.8 });
}

export function dial(lines: Graphics, { x, y }: Point, share: number, color: number) {
  const radius = 21;
  lines.circle(x, y, radius).fill({ color, alpha: 0.1 + 0.3 * share });
  lines.stroke({ color, alpha: 0.3, width: 4 });
  lines.moveTo(x, y - radius).arc(x, y, radius, -Math.PI / 2, 2 * Math.PI * (share - 0.25));
  lines.stroke({ color, width: 4, cap: "round" });
}

/** The map as it is drawn. Each seat sees it turned so that its own Nexus is on the left. */

export interface Point {
  x: number;
  y: number;
}

const RADIUS = 6;
export const COLUMN = 78;
export const ROW = 52;
export const WIDTH = (2 * RADIUS + 1) * COLUMN + 8;
export const HEIGHT = (2 * RADIUS + 4 / 3) * ROW + 16;

const span = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);
const AXIAL = span.flatMap((r) =>
  span.filter((q) => Math.abs(q + r) <= RADIUS).map((q) => [q, r] as const),
);

export const HEXES = AXIAL.map((_, hex) => hex);

const hexAt = (q: number, r: number) => AXIAL.findIndex(([a, b]) => a === q && b === r);
const turned = (hex: number, seat: number) => (seat === 0 ? hex : HEXES.length - 1 - hex);
const axialOf = (hex: number, seat: number) => AXIAL[turned(hex, seat)] ?? [0, 0];

export const nexusOf = (seat: number) => hexAt(seat === 0 ? -5 : 5, 0);

export function centreOf(hex: number, seat: number): Point {
  const [q, r] = axialOf(hex, seat);
  return { x: WIDTH / 2 + COLUMN * (q + r / 2), y: HEIGHT / 2 + ROW * r };
}

/** Its row as a letter, and its place in the row. */
export function nameOf(hex: number, seat: number) {
  const [q, r] = axialOf(hex, seat);
  return `${"ABCDEFGHIJKLM"[r + RADIUS]}${q + RADIUS + 1 + Math.min(r, 0)}`;
}

/** -1 on the viewer's side, 1 on the opponent's, and 0 between them. */
export function sideOf(hex: number, seat: number) {
  const [q, r] = axialOf(hex, seat);
  return Math.abs(2 * q + r) < 2 ? 0 : Math.sign(2 * q + r);
}

/** The hex that an arrow key leads to, zigzagging so that up and down keep to a column. */
export function beside(hex: number, seat: number, key: string) {
  const [q, r] = axialOf(hex, seat);
  const odd = r & 1;
  const steps: Record<string, [number, number]> = {
    ArrowLeft: [q - 1, r],
    ArrowRight: [q + 1, r],
    ArrowUp: [q + 1 - odd, r - 1],
    ArrowDown: [q - odd, r + 1],
  };
  const step = steps[key];
  const found = step ? hexAt(...step) : -1;
  return found < 0 ? undefined : turned(found, seat);
}

export function cornersOf({ x, y }: Point, scale = 1): Point[] {
  const [across, third] = [(scale * COLUMN) / 2, (scale * ROW) / 3];
  return [
    { x, y: y - 2 * third },
    { x: x + across, y: y - third },
    { x: x + across, y: y + third },
    { x, y: y + 2 * third },
    { x: x - across, y: y + third },
    { x: x - across, y: y - third },
  ];
}

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

import { type Container, Text, type TextStyleOptions } from "pixi.js";

export const INK = 0xf2f4fa;
export const NIGHT = 0x0a0d14;
export const GOLD = 0xf5c655;
export const LIT = 0x6ef0c0;
export const SPELL = 0xc9a2ff;
export const WOUND = 0xff8d85;

export const OUTLINED = { stroke: { color: NIGHT, width: 3, join: "round" } } as const;

export interface Livery {
  bright: number;
  body: number;
  ground: number;
}

const OWN: Livery = { bright: 0x62b0ff, body: 0x1b4478, ground: 0x151e30 };
const OTHER: Livery = { bright: 0xff7566, body: 0x772a28, ground: 0x241a22 };

export const liveryOf = (isOwn: boolean) => (isOwn ? OWN : OTHER);

const MANA: Record<string, number> = {
  W: 0xefe3ad,
  U: 0x6fb0e6,
  B: 0xa892bd,
  R: 0xef8b70,
  G: 0x76c98d,
};

export const tintOf = (colors: string) =>
  colors.length > 1 ? 0xdcb158 : (MANA[colors] ?? 0xaeb1b8);

/** Centred on its place. */
export function label(text: string, fontSize: number, x = 0, y = 0, more: TextStyleOptions = {}) {
  const fontFamily = ["Inter", "system-ui", "sans-serif"];
  const style = { fontFamily, fontSize, fontWeight: "700", fill: INK, align: "center" } as const;
  return new Text({ text, style: { ...style, ...more }, anchor: 0.5, x, y });
}

/** Two lines at most, narrowed to fit. */
export function nameplate(name: string, y: number, width: number) {
  const [first = "", ...rest] = name.replace(/,.*| Token$/, "").split(" ");
  const second = rest.join(" ").length > 14 ? rest.at(-1) : rest.join(" ");
  const style = { fontWeight: "600", lineHeight: 10, padding: 2 } as const;
  const plate = label(second ? `${first}\n${second}` : first, second ? 10 : 11.5, 0, y, style);
  plate.scale.x = Math.min(1, width / plate.width);
  return plate;
}

/** Text is a picture, which must be made for the size at which it is shown. */
export function sharpen(thing: Container, resolution: number) {
  if (thing instanceof Text && thing.resolution !== resolution) thing.resolution = resolution;
  for (const child of thing.children) sharpen(child, resolution);
}

export const discard = (thing: Container) =>
  thing.destroy({ children: true, context: true, style: true });

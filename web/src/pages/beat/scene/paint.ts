import { Text, type TextStyleOptions } from "pixi.js";

export const INK = 0xf2f4fa;
export const NIGHT = 0x0a0d14;
export const GOLD = 0xf5c655;
export const LIT = 0x6ef0c0;
export const SPELL = 0xc9a2ff;
export const WOUND = 0xff8d85;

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

/** Centred on its place, and fine enough for a large window. */
export function label(text: string, fontSize: number, x = 0, y = 0, style: TextStyleOptions = {}) {
  const font = { fontFamily: ["Inter", "system-ui", "sans-serif"], fontWeight: "700" as const };
  const whole = { ...font, fontSize, fill: INK, align: "center" as const, ...style };
  return new Text({
    text,
    style: whole,
    anchor: 0.5,
    x,
    y,
    resolution: Math.max(2, 1.5 * devicePixelRatio),
  });
}

import type { Container } from "pixi.js";
import type { Point } from "../hexes";
import { discard, label, NIGHT } from "./paint";

interface Flourish {
  began: number;
  milliseconds: number;
  step: (share: number) => void;
  thing: Container;
}

/** Short animations, which go by the wall clock, and end by destroying what they moved. */
export class Flourishes {
  private running: Flourish[] = [];

  constructor(private readonly layer: Container) {}

  /** A number or a word that drifts up. `delay` is in milliseconds. */
  float(text: string, { x, y }: Point, fill: number, size: number, delay = 0) {
    const thing = label(text, size, x, y, {
      fill,
      stroke: { color: NIGHT, width: 5, join: "round" },
    });
    this.add(thing, 1300, delay, (share) => {
      thing.y = y - 12 - 34 * Math.sqrt(share);
      thing.alpha = Math.min(1, 3 * (1 - share));
    });
  }

  fade(thing: Container) {
    this.add(thing, 600, 0, (share) => {
      thing.alpha = 1 - share;
      thing.scale.set(1 - 0.35 * share);
    });
  }

  /** Says whether there was anything to move. */
  advance(now: number) {
    const all = this.running;
    this.running = all.filter(({ began, milliseconds }) => now < began + milliseconds);
    for (const { began, milliseconds, step, thing } of all) {
      thing.visible = now >= began;
      if (now >= began + milliseconds) discard(thing);
      else if (thing.visible) step((now - began) / milliseconds);
    }
    return all.length > 0;
  }

  private add(thing: Container, milliseconds: number, delay: number, step: Flourish["step"]) {
    this.layer.addChild(thing);
    this.running.push({ began: performance.now() + delay, milliseconds, step, thing });
  }
}

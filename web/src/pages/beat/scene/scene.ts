// The page may evaluate no strings, and this has Pixi do without.
import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, Graphics, type Renderer, RenderLayer } from "pixi.js";
import { clamp } from "../../../ui/values";
import { between, centreOf, HEIGHT, type Point, WIDTH } from "../hexes";
import { hexOf, placeOf } from "../things";
import type { Permanent, View } from "../wire";
import { Flourishes } from "./flourishes";
import { drawBuilding, drawNexus, drawPromise, drawTiles } from "./ground";
import { drawMarks, type Picture } from "./marks";
import { discard, LIT, sharpen, WOUND } from "./paint";
import { drawUnit, looksOf } from "./units";

const EASING_MILLISECONDS = 55;
const SOFT_FRAME_MILLISECONDS = 45; // with no graphics card
const FRESH_TICKS = 40; // News from longer ago is not acted out, as after a jump in a replay.
const IS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** WebGL without one is far slower than a plain canvas. */
function hasGraphicsCard() {
  const gl = document.createElement("canvas").getContext("webgl");
  const about = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = about ? gl?.getParameter(about.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** The map. It draws a frame only when something has changed or is moving. */
export class Scene {
  private readonly tiles = new Graphics();
  private readonly buildings = new Container();
  private readonly paths = new Graphics();
  private readonly units = new Container({ sortableChildren: true });
  private readonly arrows = new Graphics();
  private readonly sizes = new RenderLayer();
  private readonly top = new Container();
  private readonly stage = new Container({
    children: [
      this.tiles,
      this.buildings,
      this.paths,
      this.units,
      this.arrows,
      this.sizes,
      this.top,
    ],
  });
  private readonly flourishes = new Flourishes(this.top);
  private readonly pieces = new Map<number, { looks: string; token: Container }>();
  private readonly observer: ResizeObserver;
  private picture?: Picture;
  private drawn = { picture: undefined as Picture | undefined, tiles: "", tick: 0, at: 0 };
  private request = 0;

  static async open(holder: HTMLElement, tick: () => number) {
    const renderer = await autoDetectRenderer({
      preference: hasGraphicsCard() ? ["webgl", "canvas"] : ["canvas"],
      backgroundAlpha: 0,
      antialias: true,
      resolution: devicePixelRatio,
    });
    return new Scene(renderer, holder, tick);
  }

  private constructor(
    private readonly renderer: Renderer,
    holder: HTMLElement,
    private readonly tick: () => number,
  ) {
    holder.append(renderer.canvas);
    this.observer = new ResizeObserver(() => {
      const width = Math.max(holder.clientWidth, 1);
      renderer.resize(width, (width * HEIGHT) / WIDTH, devicePixelRatio);
      this.stage.scale.set(width / WIDTH);
      this.render();
    });
    this.observer.observe(holder);
    this.request = requestAnimationFrame(this.frame);
  }

  show(picture: Picture) {
    const { view, ...rest } = picture;
    const { view: shown, ...before } = this.picture ?? {};
    if (view !== shown || JSON.stringify(rest) !== JSON.stringify(before)) this.picture = picture;
  }

  close() {
    cancelAnimationFrame(this.request);
    this.observer.disconnect();
    discard(this.stage);
    this.renderer.destroy({ removeView: true });
  }

  private readonly frame = () => {
    this.request = requestAnimationFrame(this.frame);
    const { picture, drawn } = this;
    const [now, tick] = [performance.now(), this.tick()];
    const isEarly = this.renderer.name === "canvas" && now - drawn.at < SOFT_FRAME_MILLISECONDS;
    if (!picture || isEarly) return;
    const isNew = picture !== drawn.picture;
    if (isNew) this.rebuild(picture, drawn.picture?.view, tick);
    const hasMoved = this.moveUnits(picture.view, tick, now - drawn.at);
    const isChannelling = picture.view.stack.length > 0 && tick !== drawn.tick;
    const needsMarks = isNew || hasMoved || isChannelling;
    if (needsMarks) {
      const whereNow = (id: number) => this.pieces.get(id)?.token.position;
      drawMarks([this.paths, this.arrows], picture, tick, whereNow);
    }
    if (this.flourishes.advance(now) || needsMarks) this.render();
    Object.assign(drawn, { picture, tick, at: now });
  };

  private render() {
    sharpen(this.stage, Math.ceil(3 * this.stage.scale.x * devicePixelRatio) / 2);
    this.renderer.render(this.stage);
  }

  private rebuild({ view, lit, isPlacing }: Picture, before: View | undefined, tick: number) {
    const tiles = JSON.stringify([view.seat, view.territory, isPlacing && lit]);
    if (tiles !== this.drawn.tiles) drawTiles(this.tiles, view, isPlacing ? lit : []);
    this.drawn.tiles = tiles;

    const isSequel = before?.seat === view.seat && Math.abs(tick - this.drawn.tick) < FRESH_TICKS;
    const standing = view.permanents.filter((each) => each.hex !== null);
    const coming = view.stack.filter(({ hex, text }) => hex !== null && !text);
    const ids = new Set([0, 1, ...[...standing, ...coming].map((each) => each.id)]);
    for (const [id, { token }] of this.pieces) {
      if (ids.has(id) && before?.seat === view.seat) continue;
      this.pieces.delete(id);
      if (isSequel) this.flourishes.fade(token);
      else discard(token);
    }
    view.sides.forEach((side, seat) => {
      this.keep(seat, this.units, side.life, () => drawNexus(view, seat, this.sizes));
    });
    for (const permanent of standing) this.keepPermanent(view, permanent);
    for (const { id, hex, face } of coming) {
      const frame = view.faces[face];
      if (id === null || hex === null || !frame) continue;
      this.keep(id, this.top, face, () => drawPromise(frame), centreOf(hex, view.seat));
    }
    if (isSequel) this.actOut(view, before.news.at(-1)?.number ?? -1);
  }

  private keepPermanent(view: View, permanent: Permanent) {
    const { id, hex, unit, seat } = permanent;
    const [face, isOwn] = [view.faces[permanent.face], seat === view.seat];
    if (!face || hex === null) return;
    const at = centreOf(hex, view.seat);
    if (!unit) {
      this.keep(id, this.buildings, permanent, () =>
        drawBuilding(permanent, face, isOwn),
      ).position = at;
      return;
    }
    const worn = view.permanents.filter((each) => each.host === id).length;
    const looks = looksOf(permanent, unit, face, isOwn, worn);
    this.keep(id, this.units, looks, () => drawUnit(looks, this.sizes), at);
  }

  /** Its token, which is drawn again if its `looks` have changed. A new one starts `at`. */
  private keep(id: number, layer: Container, looks: unknown, draw: () => Container, at?: Point) {
    const [known, key] = [this.pieces.get(id), JSON.stringify(looks)];
    if (known?.looks === key) return known.token;
    const token = layer.addChild(draw());
    if (at) token.position = known?.token.position ?? at;
    token.zIndex = token.y;
    if (known) discard(known.token);
    this.pieces.set(id, { looks: key, token });
    return token;
  }

  /** Says whether any has moved. Easing hides the network's jitter. */
  private moveUnits(view: View, tick: number, milliseconds: number) {
    const pull = 1 - Math.exp(-milliseconds / EASING_MILLISECONDS);
    const { damage, end } = view.timing;
    const thrust = IS_CALM ? 0 : clamp((tick - damage) / (end - damage), 0, 1);
    let hasMoved = false;
    for (const { id, hex, unit } of view.permanents) {
      const token = this.pieces.get(id)?.token;
      if (!token || !unit || hex === null) continue;
      let goal = placeOf(hex, unit, tick, view.seat);
      const foe = hexOf(view, unit.attacking);
      if (foe !== undefined)
        goal = between(goal, centreOf(foe, view.seat), 0.3 * Math.sin(Math.PI * thrust));
      if (Math.hypot(goal.x - token.x, goal.y - token.y) < 0.2) continue;
      token.position = between(token.position, goal, pull);
      token.zIndex = token.y;
      hasMoved = true;
    }
    return hasMoved;
  }

  /** Blows that land together on one hex are summed. */
  private actOut(view: View, lastSeen: number) {
    const sums = new Map<string, { hex: number; isGain: boolean; amount: number }>();
    for (const { number, kind, hex, amount } of view.news) {
      if (number <= lastSeen || hex === null || (kind !== "damage" && kind !== "gain")) continue;
      const before = sums.get(`${kind} ${hex}`)?.amount ?? 0;
      sums.set(`${kind} ${hex}`, { hex, isGain: kind === "gain", amount: before + amount });
    }
    for (const { hex, isGain, amount } of sums.values()) {
      const at = centreOf(hex, view.seat);
      if (isGain) this.flourishes.float(`+${amount}`, at, LIT, 22, 300);
      else this.flourishes.float(`−${amount}`, at, WOUND, 26);
    }
  }
}

import { memo, use, useEffect, useRef, useState } from "react";
import { Problem } from "../../../ui/Loaded";
import {
  beside,
  COLUMN,
  centreOf,
  HEIGHT,
  HEXES,
  nameOf,
  nexusOf,
  type Point,
  ROW,
  WIDTH,
} from "../hexes";
import type { Line } from "../line";
import type { Scene } from "../scene/scene";
import { describe, idsOn, isNexus, ownUnits, standingOn, titleOf } from "../things";
import type { View } from "../wire";
import { Inspecting } from "./Inspector";
import type { Orders } from "./orders";

const LEAST_DRAG = 12;

const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;

function hexUnder({ target }: { target: EventTarget }) {
  const hex = target instanceof HTMLElement ? target.dataset.hex : undefined;
  return hex === undefined ? undefined : Number(hex);
}

/** Pixi draws the map. A button lies over each hex, for the pointer, the keys and screen readers. */
export function Board({ line, view, orders }: { line: Line; view: View; orders?: Orders }) {
  const inspect = use(Inspecting);
  const [holder, scene, error] = useScene(line);
  const [cursor, setCursor] = useState(nexusOf(view.seat));
  const box = useBox(view, orders);
  useEffect(() => {
    const selected = orders?.selected.map((each) => each.id) ?? [];
    const isPlacing = orders?.plays.making?.needs === "place";
    scene?.show({ view, selected, lit: [...(orders?.choices.keys() ?? [])], isPlacing });
  });

  const onHex =
    <Event extends { target: EventTarget }>(act: (hex: number, event: Event) => void) =>
    (event: Event) => {
      const hex = hexUnder(event);
      if (hex !== undefined) act(hex, event);
    };
  const look = (hex: number) => {
    const [top] = standingOn(view, hex);
    if (top) inspect({ face: top.face, id: top.id });
  };
  return (
    <div className="beat-board" style={{ "--shape": WIDTH / HEIGHT } as React.CSSProperties}>
      <div ref={holder} className="beat-canvas" />
      <Problem error={error} />
      <fieldset
        aria-label="Map"
        onPointerDown={box.begin}
        onPointerMove={box.drag}
        onPointerUp={box.end}
        onPointerOver={onHex(look)}
        onFocus={onHex((hex) => {
          setCursor(hex);
          look(hex);
        })}
        onClick={onHex((hex, event) =>
          orders?.click(hex, { adds: event.shiftKey, isOrder: false }),
        )}
        onContextMenu={onHex((hex, event) => {
          event.preventDefault();
          orders?.click(hex, { adds: false, isOrder: true });
        })}
        onDragOver={(event) => event.preventDefault()}
        onDrop={onHex((hex) => orders?.choices.get(hex)?.())}
        onKeyDown={onHex((hex, event) => {
          const next = beside(hex, view.seat, event.key);
          if (next === undefined) return;
          event.preventDefault();
          event.currentTarget.querySelector<HTMLElement>(`[data-hex="${next}"]`)?.focus();
        })}
      >
        {HEXES.map((hex) => (
          <Hex
            key={hex}
            hex={hex}
            seat={view.seat}
            label={labelOf(view, hex, orders)}
            isCursor={hex === cursor}
          />
        ))}
        {box.style && <div className="beat-box" style={box.style} />}
      </fieldset>
    </div>
  );
}

function labelOf(view: View, hex: number, orders?: Orders) {
  const nexus = idsOn(view, hex).filter(isNexus);
  const things = standingOn(view, hex).map((each) => {
    const isSelected = orders?.selected.includes(each);
    return describe(view, each) + (isSelected ? ", selected" : "");
  });
  const lit = orders?.choices.has(hex) ? ["lit"] : [];
  const parts = [...nexus.map((id) => titleOf(view, id)), ...things, ...lit];
  return [nameOf(hex, view.seat), ...parts].join("; ");
}

const Hex = memo((props: { hex: number; seat: number; label: string; isCursor: boolean }) => {
  const { x, y } = centreOf(props.hex, props.seat);
  const style = {
    left: percent(x - COLUMN / 2, WIDTH),
    top: percent(y - (2 * ROW) / 3, HEIGHT),
    width: percent(COLUMN, WIDTH),
    height: percent((4 * ROW) / 3, HEIGHT),
  };
  return (
    <button
      type="button"
      data-hex={props.hex}
      aria-label={props.label}
      tabIndex={props.isCursor ? 0 : -1}
      style={style}
    />
  );
});

/** Pixi is large, so it is fetched only when a map is shown. */
function useScene(line: Line) {
  const holder = useRef<HTMLDivElement>(null);
  const [scene, setScene] = useState<Scene>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const opening = import("../scene/scene").then(({ Scene }) => Scene.open(element, line.tick));
    opening.then(setScene, setError);
    return () => void opening.then((opened) => opened.close(), setError);
  }, [line]);
  return [holder, scene, error] as const;
}

/** Selecting by dragging. Once it is a drag it captures the pointer, so that no hex is clicked. */
function useBox(view: View, orders?: Orders) {
  const start = useRef<Point>(undefined);
  const [box, setBox] = useState<DOMRect>();
  const pointOf = ({ currentTarget, clientX, clientY }: React.PointerEvent) => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return { x: ((clientX - left) * WIDTH) / width, y: ((clientY - top) * WIDTH) / width };
  };
  return {
    begin(event: React.PointerEvent) {
      start.current = event.button === 0 && !orders?.plays.making ? pointOf(event) : undefined;
    },
    drag(event: React.PointerEvent) {
      if (!orders || !start.current || event.buttons !== 1) return;
      const [from, to] = [start.current, pointOf(event)];
      if (!box && Math.hypot(to.x - from.x, to.y - from.y) < LEAST_DRAG) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setBox(new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y));
    },
    end(event: React.PointerEvent) {
      start.current = undefined;
      if (!box) return;
      const inside = ownUnits(view).filter(({ hex }) => {
        const { x, y } = hex === null ? { x: Infinity, y: 0 } : centreOf(hex, view.seat);
        const [across, down] = [COLUMN / 3, ROW / 3];
        const isAcross = x > box.left - across && x < box.right + across;
        return isAcross && y > box.top - down && y < box.bottom + down;
      });
      orders?.select(
        inside.map((each) => each.id),
        event.shiftKey,
      );
      setBox(undefined);
    },
    style: box && {
      left: percent(box.left, WIDTH),
      top: percent(box.top, HEIGHT),
      width: percent(Math.abs(box.width), WIDTH),
      height: percent(Math.abs(box.height), HEIGHT),
    },
  };
}

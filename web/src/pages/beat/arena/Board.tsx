import { memo, use, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useRemembered } from "../../../ui/hooks";
import { IconButton } from "../../../ui/Icon";
import { Problem } from "../../../ui/Loaded";
import { beside, COLUMN, centreOf, HEIGHT, HEXES, nameOf, nexusOf, ROW, WIDTH } from "../hexes";
import type { Line } from "../line";
import type { Scene } from "../scene/scene";
import { describe, hexOfWalker, idsOn, isNexus, standingOn, titleOf } from "../things";
import type { View } from "../wire";
import { covering, pointOf, useBox } from "./box";
import { Inspecting } from "./Inspector";
import type { Orders } from "./orders";

const ZOOMS = [1, 1.45, 2.2];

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
  const click = (isOrder: boolean) =>
    onHex((under, event: React.MouseEvent) => {
      event.preventDefault();
      const isPointed = (event.detail > 0 || isOrder) && orders?.plays.making?.needs !== "place";
      const walker = isPointed ? hexOfWalker(view, pointOf(event), line.tick()) : undefined;
      orders?.click(walker ?? under, { adds: event.shiftKey, isOrder });
    });
  const look = (hex: number) => {
    const [top] = standingOn(view, hex);
    if (top) inspect({ face: top.face, id: top.id });
  };
  return (
    <Zoomable>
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
        onClick={click(false)}
        onContextMenu={click(true)}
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
    </Zoomable>
  );
}

/** The whole map fits, unless it is enlarged and scrolls. */
function Zoomable({ children }: { children: React.ReactNode }) {
  const [level, setLevel] = useRemembered("beat-zoom", 0);
  const frame = useRef<HTMLDivElement>(null);
  const zoom = ZOOMS[level] ?? 1;
  useLayoutEffect(() => {
    const it = frame.current;
    if (zoom === 1 || !it) return;
    it.scrollTo((it.scrollWidth - it.clientWidth) / 2, (it.scrollHeight - it.clientHeight) / 2);
  }, [zoom]);
  const style = { "--shape": WIDTH / HEIGHT, "--zoom": zoom } as React.CSSProperties;
  return (
    <>
      <div ref={frame} className="beat-frame" style={{ overflow: zoom > 1 ? "auto" : "hidden" }}>
        <div className="beat-board" style={style}>
          {children}
        </div>
      </div>
      <div className="beat-zoom">
        <IconButton
          icon="minus"
          label="Zoom out"
          disabled={zoom === 1}
          onClick={() => setLevel(level - 1)}
        />
        <IconButton
          icon="plus"
          label="Zoom in"
          disabled={zoom === ZOOMS.at(-1)}
          onClick={() => setLevel(level + 1)}
        />
      </div>
    </>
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
  return (
    <button
      type="button"
      data-hex={props.hex}
      aria-label={props.label}
      tabIndex={props.isCursor ? 0 : -1}
      style={covering(new DOMRect(x - COLUMN / 2, y - (2 * ROW) / 3, COLUMN, (4 * ROW) / 3))}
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

import { useRef, useState } from "react";
import { COLUMN, centreOf, HEIGHT, type Point, ROW, WIDTH } from "../hexes";
import { ownUnits } from "../things";
import type { View } from "../wire";
import type { Orders } from "./orders";

const LEAST_DRAG = 12;

/** Where the pointer is on the map, for an event of the element that covers it. */
export function pointOf({ currentTarget, clientX, clientY }: React.MouseEvent): Point {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  return { x: ((clientX - left) * WIDTH) / width, y: ((clientY - top) * WIDTH) / width };
}

/** The style of an element that covers a part of the map. */
export const covering = ({ left, top, right, bottom }: DOMRect) => ({
  left: `${(100 * left) / WIDTH}%`,
  top: `${(100 * top) / HEIGHT}%`,
  width: `${(100 * (right - left)) / WIDTH}%`,
  height: `${(100 * (bottom - top)) / HEIGHT}%`,
});

/** Selecting by dragging. Once it is a drag it captures the pointer, so that no hex is clicked. */
export function useBox(view: View, orders?: Orders) {
  const start = useRef<Point>(undefined);
  const [box, setBox] = useState<DOMRect>();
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
    style: box && covering(box),
  };
}

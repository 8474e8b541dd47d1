import type { ReactNode } from "react";
import { useWidth } from "../ui/hooks";
import { percent } from "../ui/words";
import "./charts.css";

const MARGIN = { left: 38, right: 10, top: 8, bottom: 22 };
const LEAST_BETWEEN_TICKS = 34;

export interface Scales {
  x: (value: number) => number;
  y: (rate: number) => number;
}

interface Props {
  label: string;
  height: number;
  from: number;
  to: number;
  ticks: (readonly [value: number, title: string])[];
  onPick?: (value: number) => void;
  children: (scales: Scales) => ReactNode;
}

/** Axes for rates from 0 to 1, as wide as there is room for. */
export function Plot({ label, height, from, to, ticks, onPick, children }: Props) {
  const [ref, width] = useWidth();
  const room = Math.max(width - MARGIN.left - MARGIN.right, 1);
  const x = (value: number) => MARGIN.left + (room * (value - from)) / (to - from || 1);
  const y = (rate: number) => MARGIN.top + (1 - rate) * (height - MARGIN.top - MARGIN.bottom);
  let last = -Infinity;
  const shown = ticks.filter(([value]) => {
    const fits = x(value) - last >= LEAST_BETWEEN_TICKS;
    if (fits) last = x(value);
    return fits;
  });
  const pick = (event: React.PointerEvent) => {
    const left = event.currentTarget.getBoundingClientRect().left + MARGIN.left;
    if (event.buttons === 1) onPick?.(from + ((event.clientX - left) / room) * (to - from));
  };
  return (
    <div ref={ref} className={onPick ? "plot pickable" : "plot"} style={{ height }}>
      {width > 0 && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={label}
          onPointerDown={pick}
          onPointerMove={pick}
        >
          {(height > 150 ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1]).map((rate) => (
            <g key={rate}>
              <line className="grid" x1={x(from)} x2={x(to)} y1={y(rate)} y2={y(rate)} />
              <text x={MARGIN.left - 6} y={y(rate) + 4} textAnchor="end">
                {percent(rate, 0)}
              </text>
            </g>
          ))}
          {shown.map(([value, title]) => (
            <text key={value} x={x(value)} y={height - 5} textAnchor="middle">
              {title}
            </text>
          ))}
          {children({ x, y })}
        </svg>
      )}
    </div>
  );
}

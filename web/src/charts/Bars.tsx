import { percent, span } from "../ui/words";
import "./charts.css";

interface RateProps {
  rate: number | null;
  interval?: readonly number[];
  color?: string;
}

const stretch = (from: number, to: number) => ({ left: percent(from), width: percent(to - from) });

/** A share from 0 to 1, with whiskers for its interval. */
export function RateBar({ rate, interval, color = "var(--accent)" }: RateProps) {
  const [low = 0, high = 0] = interval ?? [];
  const label = percent(rate) + (interval ? `, from ${span(interval)}` : "");
  return (
    <span className="rate-bar" role="img" aria-label={label} title={label} style={{ color }}>
      <span className="fill" style={stretch(0, rate ?? 0)} />
      {interval && <span className="whiskers" style={stretch(low, high)} />}
    </span>
  );
}

/** A change and its interval, on a scale from `-reach` to `reach`. */
export function ChangeBar(props: { change: number; interval: readonly number[]; reach: number }) {
  const at = (value: number) => 0.5 + value / (2 * props.reach);
  const [low = 0, high = 0] = props.interval;
  const tone = low > 0 ? "good" : high < 0 ? "bad" : "muted";
  return (
    <span className={`change-bar ${tone}`} aria-hidden="true">
      <span className="whiskers" style={stretch(at(low), at(high))} />
      <span className="dot" style={{ left: percent(at(props.change)) }} />
    </span>
  );
}

export function Legend({ entries }: { entries: (readonly [title: string, color: string])[] }) {
  return (
    <ul className="legend">
      {entries.map(([title, color]) => (
        <li key={title}>
          <span style={{ background: color }} />
          {title}
        </li>
      ))}
    </ul>
  );
}

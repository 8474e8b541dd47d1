import { clamp } from "../../../ui/values";
import { type Line, useTick } from "../line";
import type { Pulse, View } from "../wire";

const TICKS_A_SECOND = 20;

export const secondsOf = (ticks: number, pulse: Pulse) =>
  Math.max(ticks, 0) / (TICKS_A_SECOND * pulse.pace);

export function Timer({ line, view, pulse }: { line: Line; view: View; pulse: Pulse }) {
  const tick = useTick(line);
  const { beat, phase, began, reveal, tricks, damage, end } = view.timing;
  const phases = [
    { name: "open", title: "Open play", from: began, to: reveal },
    { name: "blocks", title: "Blocks", from: reveal, to: tricks },
    { name: "tricks", title: "Tricks", from: tricks, to: damage },
    { name: "damage", title: "Damage", from: damage, to: end },
  ];
  const current = phases.find(({ name }) => name === phase);
  const left = secondsOf((current?.to ?? end) - Math.max(tick, current?.from ?? 0), pulse);
  return (
    <div className="beat-timer">
      <p role="status" aria-label="Phase">
        <span className="muted small">Beat {beat}</span> <strong>{current?.title}</strong>
      </p>
      <ol aria-hidden key={beat}>
        {phases.map(({ name, title, from, to }) => (
          <li
            key={name}
            data-phase={name}
            aria-current={name === phase}
            style={{ flex: to - from }}
          >
            <i style={{ scale: `${clamp((tick - from) / (to - from), 0, 1)} 1` }} />
            {name !== "damage" && <span>{title}</span>}
          </li>
        ))}
      </ol>
      <p role="timer" className={phase === "open" && left < 2.5 ? "urgent" : ""}>
        <strong>{left.toFixed(1)}</strong>
        <span className="muted small">{phase === "open" ? "to the reveal" : "left"}</span>
      </p>
    </div>
  );
}

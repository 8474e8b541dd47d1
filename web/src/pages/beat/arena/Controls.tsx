import { useKeys } from "../../../ui/hooks";
import type { Line } from "../line";
import type { Pulse } from "../wire";
import { PACES } from "../words";

interface Props {
  line: Line;
  pulse: Pulse;
}

export function PauseButton({ line, pulse }: Props) {
  const isPaused = pulse.hold === "paused";
  const isOff = !isPaused && pulse.hold !== null;
  const toggle = () => line.send({ kind: isPaused ? "resume" : "pause" });
  useKeys({ " ": isOff ? undefined : toggle });
  return (
    <button type="button" className="beat-pause" disabled={isOff} onClick={toggle}>
      {isPaused ? "Resume" : "Pause"}
    </button>
  );
}

export function PaceSelect({ line, pulse }: Props) {
  const pace = String(pulse.pace);
  const isListed = PACES.some(([each]) => each === pace);
  return (
    <select
      aria-label="Pace"
      value={pace}
      onChange={({ target }) => {
        line.send({ kind: "pace", pace: Number(target.value) });
        target.blur(); // It would swallow the game's keys.
      }}
    >
      {[...PACES, ...(isListed ? [] : [[pace, `${pace}× pace`]])].map(([each, title]) => (
        <option key={each} value={each}>
          {title}
        </option>
      ))}
    </select>
  );
}

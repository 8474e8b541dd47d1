import type { Shapes } from "../../api/client";
import { capital, numbered } from "../../ui/words";

export function Cited({ rules }: { rules: readonly string[] }) {
  return rules.length > 0 && <span className="muted code"> ({rules.join(", ")})</span>;
}

/** Steps, each with what it brings about and by which clause. */
export function Moves({ moves }: { moves: Shapes["RiftMove"][] }) {
  return numbered(moves).map(([{ step, notes }, place]) => (
    <div key={place} className="rift-move">
      <strong>{step}</strong>
      <ol>
        {numbered(notes).map(([{ text, rule }, each]) => (
          <li key={each}>
            {capital(text)}
            <Cited rules={[rule]} />
          </li>
        ))}
      </ol>
    </div>
  ));
}

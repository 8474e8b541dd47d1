import type { Shapes } from "../../../api/client";
import { Symbols } from "../../../cards/Mana";
import { clamp } from "../../../ui/values";
import { numbered } from "../../../ui/words";
import { nexusOf } from "../hexes";
import { type Line, useTick } from "../line";
import { titleOf } from "../things";
import type { View } from "../wire";
import { usePointing } from "./Inspector";
import type { Orders } from "./orders";

export function Stack({ line, view, orders }: { line: Line; view: View; orders?: Orders }) {
  const pointing = usePointing();
  const tick = useTick(line);
  return (
    <section className="beat-stack stack tight" aria-label="Stack">
      <h3>Stack</h3>
      {view.stack.length === 0 && <p className="muted small">Nothing is channelling.</p>}
      {numbered(view.stack)
        .reverse()
        .map(([{ id, face, seat, text, targets, began, due, is_asking }, place]) => {
          const option = orders?.question?.options.find((it) => id !== null && it.id === id);
          const share = clamp((tick - began) / Math.max(due - began, 1), 0, 1);
          return (
            <button
              key={`${id} ${place}`}
              type="button"
              className={`${seat === view.seat ? "own" : "other"} ${option ? "lit" : ""}`}
              onClick={() => option && orders?.answer(option.answer)}
              {...pointing(face)}
            >
              <strong>{view.faces[face]?.name}</strong>
              <span className="muted">
                <Symbols text={text} />
              </span>
              {targets.length > 0 && (
                <span>→ {targets.map((it) => titleOf(view, it)).join(", ")}</span>
              )}
              {is_asking && <span className="warn">Waiting for a choice</span>}
              <i style={{ scale: `${share} 1` }} />
            </button>
          );
        })}
    </section>
  );
}

function told(view: View, { kind, name, seat, hex, amount }: Shapes["Happening"]) {
  const who = seat === view.seat ? "You" : "They";
  const card = name || "a hidden card";
  if (kind === "cast") return `${who} cast ${card}`;
  if (kind === "activated") return `${who} used ${card}`;
  if (kind === "died") return `${name || "A unit"} died`;
  if (kind === "countered") return `${name || "A spell"} was countered`;
  if (kind === "gain") return `${who} gained ${amount} life`;
  return kind === "damage" && hex === nexusOf(seat) ? `${who} lost ${amount} life` : undefined;
}

export function Log({ view }: { view: View }) {
  return (
    <section className="beat-log stack tight" aria-label="Log">
      <h3>Log</h3>
      <ol className="small">
        {view.news.toReversed().map(
          (item) =>
            told(view, item) && (
              <li key={item.number} className={item.seat === view.seat ? "own" : "other"}>
                {told(view, item)}
              </li>
            ),
        )}
      </ol>
    </section>
  );
}

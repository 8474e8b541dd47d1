import { useLayoutEffect, useRef } from "react";
import { Card } from "../../cards/Card";
import { Symbols } from "../../cards/Mana";
import { Panel, Scroll } from "../../ui/Page";
import { numbered } from "../../ui/words";
import type { Frame } from "./queries";
import { everything, printed } from "./things";

const MOST_LINES = 500;

export function Log({ lines }: { lines: string[] }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (lines.length) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [lines]);
  return (
    <Panel title="Log">
      <Scroll ref={scroller} label="What has happened" className="log small">
        {lines.length === 0 && <p className="muted">Nothing has happened yet.</p>}
        {numbered(lines)
          .slice(-MOST_LINES)
          .map(([line, place]) => (
            <p key={place} className={/^Turn \d+:/.test(line) ? "heading" : undefined}>
              <Symbols text={line} />
            </p>
          ))}
      </Scroll>
    </Panel>
  );
}

/** The card that was last pointed at or focused. */
export function Inspector({ frame, id }: { frame: Frame; id: number | null }) {
  const thing = everything(frame.view).find((each) => id !== null && each.id === id);
  if (!thing) return null;
  return (
    <section className="inspector" aria-label="The card in focus">
      <Card card={printed(thing, frame.texts[`${id}`] ?? "")} hasPicture={!thing.token} />
    </section>
  );
}

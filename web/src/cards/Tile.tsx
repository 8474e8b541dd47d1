import { Cost, tint } from "./Mana";
import "./tiles.css";

export interface Tiled {
  name: string | null;
  tapped: boolean;
  token: boolean;
  power: number | null;
  toughness: number | null;
  counters: Record<string, number>;
}

/** Things with the same key, as one, in the order in which they first come. */
export function alike<Thing>(things: Thing[], keyOf: (thing: Thing) => string) {
  const groups = new Map<string, { key: string; first: Thing; all: Thing[]; count: number }>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key) ?? { key, first: thing, all: [], count: 0 };
    group.count = group.all.push(thing);
    groups.set(key, group);
  }
  return [...groups.values()];
}

interface Props {
  thing: Tiled;
  count?: number;
  colors?: string;
  cost?: string | null;
  notes?: string[];
  /** What options and the log call it by. */
  number?: number | null;
}

/** A card on a board, small enough for many. */
export function Tile({ thing, count = 1, colors = "", cost, notes = [], number }: Props) {
  const counters = Object.entries(thing.counters).map(([kind, many]) => `${many} × ${kind}`);
  const said = [...notes, ...counters];
  return (
    <span
      className={`tile${thing.tapped ? " tapped" : ""}${thing.token ? " token" : ""}`}
      style={tint(colors)}
    >
      <span className="tile-name">
        {count > 1 && <b>{count} × </b>}
        {thing.name} {count === 1 && number != null && <small>({number})</small>}
      </span>
      {said.length > 0 && <span className="tile-notes">{said.join(", ")}</span>}
      <span className="tile-foot">
        {thing.tapped ? <i>tapped</i> : <Cost cost={cost ?? ""} />}
        {thing.power !== null && (
          <b>
            {thing.power}/{thing.toughness}
          </b>
        )}
      </span>
    </span>
  );
}

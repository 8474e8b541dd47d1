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

import { Symbols } from "../../../cards/Mana";
import { Tile } from "../../../cards/Tile";
import { Scroll } from "../../../ui/Page";
import { alike } from "../../../ui/values";
import { capital, numbered, stepName } from "../../../ui/words";
import { ending, type Outline } from "./outline";
import { Circle } from "./Rows";

const ZONES = ["stack", "battlefield", "hand", "command", "graveyard", "exile"] as const;

export function NodeBoard({
  outline,
  node,
  properties,
}: {
  outline: Outline;
  node: number;
  properties: string[];
}) {
  const { nodes, piles, objects } = outline.tree;
  const end = ending(outline, node);
  const mana = outline.word("mana_pool", node);
  return (
    <Scroll label="The board at this node" className="node-board stack">
      <div>
        <strong>
          {nodes.is_own_turn[node] ? "Turn" : "After turn"} {nodes.turn[node]},{" "}
          {stepName(outline.word("step", node))}
        </strong>
        <p className="muted small">
          {nodes.life[node]} life · opponent {nodes.opponent_life[node]} · library{" "}
          {nodes.library[node]}
          {mana && (
            <>
              {" "}
              · <Symbols text={mana} />
            </>
          )}
        </p>
      </div>
      {end && <p className={`notice small ${end.tone}`}>{capital(end.words)}</p>}
      <ul className="small">
        {numbered(outline.word("properties", node).split(" ")).map(([status, place]) => (
          <li key={place}>
            <Circle status={status} label={status} /> {capital(properties[place] ?? "")}
          </li>
        ))}
      </ul>
      {ZONES.map((zone) => {
        const cards = (piles[nodes[zone][node] ?? 0] ?? []).flatMap(
          (index) => objects[index] ?? [],
        );
        return (
          cards.length > 0 && (
            <section key={zone} className="stack tight" aria-label={capital(zone)}>
              <h3>
                {zone} · {cards.length}
              </h3>
              <div className="tiles">
                {alike(cards).map(({ key, first, count }) => (
                  <Tile key={key} thing={first} count={count} />
                ))}
              </div>
            </section>
          )
        );
      })}
    </Scroll>
  );
}

import { useQuery } from "@tanstack/react-query";
import { api, result, type Shapes } from "../../api/client";
import { COLOR_NAMES } from "../../cards/ColorPicker";
import { Colors } from "../../cards/Mana";
import { Legend, RateBar } from "../../charts/Bars";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { percent } from "../../ui/words";
import { at } from "./queries";

type Props = { statistics: Shapes["DeckStatistics"] };

export function Statistics({ id }: { id: string }) {
  const query = useQuery({
    queryKey: ["deck", id, "statistics"],
    queryFn: () => result(api.GET("/api/decks/{deck}/statistics", at(id))),
  });
  return (
    <Loaded query={query}>
      {(statistics) => (
        <div className="deck-statistics">
          <Curve statistics={statistics} />
          <ColorTable statistics={statistics} />
          <LandDrops statistics={statistics} />
        </div>
      )}
    </Loaded>
  );
}

function Curve({ statistics: { curve, mean_mana_value: mean } }: Props) {
  const tallest = Math.max(1, ...curve.map((point) => point.creatures + point.others));
  const height = (cards: number) => `${(4.5 * cards) / tallest}rem`;
  return (
    <Panel
      title="Curve"
      actions={mean !== null && <span className="muted small">mean {mean.toFixed(2)}</span>}
    >
      <ol className="curve">
        {curve.map(({ mana_value: value, creatures, others }) => {
          const title = value === curve.length - 1 ? `${value}+` : `${value}`;
          return (
            <li
              key={value}
              aria-label={`Mana value ${title}: ${creatures} creatures, ${others} others`}
            >
              <strong>{creatures + others || ""}</strong>
              <span style={{ height: height(others), background: "var(--second)" }} />
              <span style={{ height: height(creatures), background: "var(--accent)" }} />
              <small>{title}</small>
            </li>
          );
        })}
      </ol>
      <Legend
        entries={[
          ["Creatures", "var(--accent)"],
          ["Other spells", "var(--second)"],
        ]}
      />
    </Panel>
  );
}

function ColorTable({ statistics: { colors, sources, lands } }: Props) {
  const used = Object.keys(COLOR_NAMES).filter((letter) => colors[letter]);
  return (
    <Panel title="Colours" actions={<span className="muted small">{lands} lands</span>}>
      <table className="compact">
        <thead>
          <tr>
            <th>
              <span className="unseen">Colour</span>
            </th>
            <th className="number">Cards</th>
            <th className="number">Symbols</th>
            <th className="number" title="Lands, and other sources">
              Sources
            </th>
          </tr>
        </thead>
        <tbody>
          {used.map((letter) => (
            <tr key={letter}>
              <th scope="row">
                <Colors colors={letter} />
              </th>
              <td className="number">{colors[letter]?.cards ?? 0}</td>
              <td className="number">{colors[letter]?.symbols ?? 0}</td>
              <td className="number">
                {sources[letter]?.lands ?? 0}
                {sources[letter]?.others ? ` + ${sources[letter].others}` : ""}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

function LandDrops({ statistics: { odds } }: Props) {
  return (
    <Panel title="Every land drop" actions={<span className="muted small">on the play</span>}>
      <ol className="stack tight small">
        {odds.land_drops.map(({ turn, on_the_play: { probability } }) => (
          <li key={turn} className="odds">
            <span className="muted">Turn {turn}</span>
            <RateBar rate={probability} />
            <span className="number">{percent(probability, 0)}</span>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

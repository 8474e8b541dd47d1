import { api, type Shapes, verdict } from "../../api/client";
import { RateBar } from "../../charts/Bars";
import { atRun } from "../../runs/queries";
import { RunPage } from "../../runs/RunState";
import { useParameter } from "../../ui/hooks";
import { Limits } from "../../ui/Limits";
import { Notes } from "../../ui/Loaded";
import { Panel, Scroll } from "../../ui/Page";
import { count, numbered, percent, plural, span } from "../../ui/words";
import { PlayedGames } from "./PlayedGames";

type Tournament = Shapes["Tournament"];

const load = (run: number) => verdict(api.GET("/api/matches/{run}", atRun(run)));

export function Results({ id }: { id: number }) {
  const [chosen, choose] = useParameter("match", "0");
  return (
    <RunPage id={id} back={["/matches", "Matches"]} load={load}>
      {({ reason, limits, result }) => {
        const match = result.meetings[Number(chosen)] ? Number(chosen) : 0;
        const names = (result.meetings[match] ?? []).map(
          (entrant) => result.standings[entrant]?.name ?? "",
        );
        return (
          <>
            <p className="muted">
              {plural(result.games, "game")}, seed {result.seed}, piloted by{" "}
              {[...new Set(result.agents)].join(" and ")}. A draw is half a win, and intervals are
              at 95%.
            </p>
            <Notes notes={reason ? [reason] : []} />
            <div className={result.standings.length > 5 ? "stack loose" : "halves"}>
              <Matrix tournament={result} match={match} choose={(next) => choose(`${next}`)} />
              <Standings standings={result.standings} />
            </div>
            <PlayedGames key={match} run={id} match={match} names={names} />
            <Limits limits={limits} />
          </>
        );
      }}
    </RunPage>
  );
}

function shade(score: number | null) {
  const lead = (score ?? 0.5) - 0.5;
  const color = lead > 0 ? "var(--second)" : "var(--bad)";
  return `color-mix(in srgb, ${color} ${Math.round(Math.abs(lead) * 85)}%, var(--sunken))`;
}

function Matrix({
  tournament,
  match,
  choose,
}: {
  tournament: Tournament;
  match: number;
  choose: (match: number) => void;
}) {
  const { standings, matrix, meetings } = tournament;
  return (
    <Panel
      title="Matrix"
      actions={<span className="muted small">The row's score. Choose one for its games.</span>}
    >
      <div className="scroll">
        <table className="matrix">
          <thead>
            <tr>
              <td />
              {standings.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map(({ name }, row) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {numbered(matrix[row] ?? []).map(([cell, column]) => {
                  const meeting = meetings.findIndex(
                    (pair) => pair.includes(row) && pair.includes(column),
                  );
                  return (
                    <td key={column}>
                      {cell && (
                        <button
                          type="button"
                          aria-label={`${name} against ${standings[column]?.name}: ${percent(cell.score)}, from ${span(cell.interval)}`}
                          aria-pressed={meeting === match}
                          style={{ background: shade(cell.score) }}
                          onClick={() => choose(meeting)}
                        >
                          <strong>{percent(cell.score, 0)}</strong>
                          <small>
                            {cell.interval.map((end) => Math.round(100 * end)).join("–")}
                          </small>
                        </button>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

function Standings({ standings }: Pick<Tournament, "standings">) {
  return (
    <Panel title="Standings">
      <Scroll label="The table of standings">
        <table className="standings">
          <thead>
            <tr>
              <th>Deck</th>
              <th colSpan={2}>Score</th>
              <th className="number" title="Wins, draws and losses">
                W–D–L
              </th>
              <th className="number">Elo</th>
            </tr>
          </thead>
          <tbody>
            {standings
              .toSorted((a, b) => b.rating - a.rating)
              .map((each) => (
                <tr key={each.name}>
                  <th scope="row">{each.name}</th>
                  <td className="number">{percent(each.score)}</td>
                  <td className="bar">
                    <RateBar rate={each.score} interval={each.interval} />
                  </td>
                  <td className="number">
                    {[each.wins, each.draws, each.losses].map(count).join("–")}
                  </td>
                  <td
                    className="number"
                    title={span(each.rating_interval, (end) => end.toFixed(0))}
                  >
                    {each.rating.toFixed(0)}
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      </Scroll>
    </Panel>
  );
}

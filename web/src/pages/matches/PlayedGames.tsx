import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, result, type Shapes } from "../../api/client";
import { Segments } from "../../ui/Fields";
import { Loaded, Problem } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { count, plural, spaced } from "../../ui/words";

const AT_ONCE = 24;

const kindOf = (game: Shapes["PlayedGame"]) => `${game.winner ?? "other"}`;

export function PlayedGames({
  run,
  match,
  names,
}: {
  run: number;
  match: number;
  names: string[];
}) {
  const [, navigate] = useLocation();
  const [kind, setKind] = useState("all");
  const [most, setMost] = useState(AT_ONCE);
  const query = useQuery({
    queryKey: ["played", run, match],
    queryFn: () =>
      result(api.GET("/api/matches/{run}/{match}/games", { params: { path: { run, match } } })),
    staleTime: Infinity,
  });
  const open = useMutation({
    mutationFn: (number: number) =>
      result(
        api.POST("/api/matches/{run}/{match}/games/{number}", {
          params: { path: { run, match, number } },
        }),
      ),
    onSuccess: ({ id }) => navigate(`/games/${id}`),
  });
  const kinds = [
    ["all", "All"],
    ...names.map((name, side) => [`${side}`, `${name} won`] as const),
    ["other", "Neither"],
  ] as const;
  return (
    <Panel
      title={names.join(" against ")}
      actions={<Segments label="Games" choices={kinds} value={kind} onChange={setKind} />}
    >
      <Problem error={open.error} />
      <Loaded query={query}>
        {({ games }) => {
          const wanted = games.filter((game) => kind === "all" || kindOf(game) === kind);
          if (wanted.length === 0) return <p className="empty">No game ended that way.</p>;
          return (
            <>
              <ul className="played">
                {wanted.slice(0, most).map((game) => (
                  <li key={game.number}>
                    <button
                      type="button"
                      className={`side-${kindOf(game)}`}
                      onClick={() => open.isPending || open.mutate(game.number)}
                    >
                      <span>
                        <span className="muted">Game {game.number + 1} </span>
                        {game.winner === null
                          ? game.is_error
                            ? "Error"
                            : "Draw"
                          : names[game.winner]}
                      </span>
                      <small className="muted">
                        {game.winner !== null &&
                          `on the ${game.sides[0] === game.winner ? "play" : "draw"}, `}
                        {plural(game.turns, "turn")}, {spaced(game.ending)}
                      </small>
                    </button>
                  </li>
                ))}
              </ul>
              {wanted.length > most && (
                <button type="button" onClick={() => setMost(most * 4)}>
                  Show more of the {count(wanted.length)} games
                </button>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}

import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, refresh, result, type Shapes } from "../../api/client";
import { spaced } from "../../ui/words";

export type Game = Shapes["Game"];
export type Frame = Shapes["Frame"];

export const at = (game: number) => ({ params: { path: { game } } });

export const ownSeat = (game: Shapes["GameSummary"]) => game.seats?.indexOf("human") ?? -1;

export function standing({ outcome, names, turn }: Shapes["GameSummary"]) {
  if (!outcome) return `In turn ${turn}`;
  const who = outcome.winner === null ? "A draw" : `${names[outcome.winner]} won`;
  return `${who} in turn ${turn} (${spaced(outcome.reason)})`;
}

/** Makes a game, and goes to it. */
export function useNewGame<Asked = void>(make: (asked: Asked) => Promise<Shapes["GameSummary"]>) {
  const [, navigate] = useLocation();
  return useMutation({ mutationFn: make, onSuccess: ({ id }) => navigate(`/games/${id}`) });
}

export function useAct(game: Game) {
  return useMutation({
    mutationFn: (action: Omit<Shapes["Action"], "revision">) =>
      result(
        api.POST("/api/games/{game}/moves", {
          ...at(game.id),
          body: { ...action, revision: game.revision },
        }),
      ),
    onSettled: () => refresh("game", game.id),
  });
}

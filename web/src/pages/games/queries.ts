import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, refresh, result, type Shapes } from "../../api/client";
import { spaced } from "../../ui/words";

export type Game = Shapes["Game"];
export type Frame = Shapes["Frame"];

export const at = (game: number) => ({ params: { path: { game } } });

export const ownSeat = (game: Shapes["GameSummary"]) => game.seats?.indexOf("human") ?? -1;

/** What each seat is called: by its deck, unless that does not tell them apart. */
export const seatNames = ({ names }: Shapes["GameSummary"]) =>
  new Set(names).size < names.length ? names.map((_, seat) => `Player ${seat}`) : names;

export function standing(game: Shapes["GameSummary"]) {
  const { outcome, turn } = game;
  if (!outcome) return `In turn ${turn}`;
  const who = outcome.winner === null ? "A draw" : `${seatNames(game)[outcome.winner]} won`;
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

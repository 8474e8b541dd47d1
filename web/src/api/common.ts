import { useQuery } from "@tanstack/react-query";
import { api, result } from "./client";

export function useAbout() {
  return useQuery({
    queryKey: ["about"],
    queryFn: () => result(api.GET("/api/about")),
    staleTime: Infinity,
  });
}

export function useDecks() {
  return useQuery({
    queryKey: ["decks"],
    queryFn: async () => (await result(api.GET("/api/decks"))).decks,
  });
}

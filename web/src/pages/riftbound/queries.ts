import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, result, type Shapes, verdict } from "../../api/client";
import { capital } from "../../ui/words";

export type View = Shapes["RiftView"];
export type Listing = Shapes["RiftActions"];

export const stateName = (view: View) => view.state.split(" ").map(capital).join(" ");

export function useRiftbound() {
  return useQuery({
    queryKey: ["riftbound"],
    queryFn: () => result(api.GET("/api/riftbound")),
    staleTime: Infinity,
  });
}

/** The last position stays on the page until the next has come. */
export function useActions(position: string) {
  return useQuery({
    queryKey: ["riftbound", "actions", position],
    queryFn: () => verdict(api.POST("/api/riftbound/actions", { body: { position } })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

export function useQuestion(position: string) {
  return useMutation({
    mutationFn: (step: string) =>
      verdict(api.POST("/api/riftbound/may", { body: { position, step } })),
  });
}

export function useReview(position: string) {
  return useQuery({
    queryKey: ["riftbound", "review", position],
    queryFn: () => verdict(api.POST("/api/riftbound/review", { body: { position } })),
    staleTime: Infinity,
  });
}

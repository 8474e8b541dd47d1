import { useMutation, useQuery } from "@tanstack/react-query";
import { api, refresh, result, type Shapes } from "../api/client";

export type Run = Shapes["Run"];

const POLLING_MILLISECONDS = 300;

export const atRun = (run: number) => ({ params: { path: { run } } });

export const isLive = (run: Run) => ["queued", "running", "stopping"].includes(run.status);

export function useRuns(kind: Run["kind"]) {
  return useQuery({
    queryKey: ["runs", kind],
    queryFn: async () => (await result(api.GET("/api/runs", { params: { query: { kind } } }))).runs,
    refetchInterval: ({ state }) => Boolean(state.data?.some(isLive)) && POLLING_MILLISECONDS,
  });
}

export function useRun(run: number) {
  return useQuery({
    queryKey: ["runs", run],
    queryFn: () => result(api.GET("/api/runs/{run}", atRun(run))),
    refetchInterval: ({ state }) =>
      Boolean(state.data && isLive(state.data)) && POLLING_MILLISECONDS,
  });
}

export function useStart<Asked = void>(
  start: (asked: Asked) => Promise<Run>,
  then?: (run: Run) => void,
) {
  return useMutation({
    mutationFn: start,
    onSuccess: async (run) => {
      await refresh("runs");
      then?.(run);
    },
  });
}

/** What a run came to, which never changes once it is there. */
export function useOutcome<Outcome>(run: Run | undefined, load: (run: number) => Promise<Outcome>) {
  return useQuery({
    queryKey: ["outcome", run?.kind, run?.id],
    queryFn: () => load(run?.id ?? 0),
    enabled: run?.status === "done",
    staleTime: Infinity,
  });
}

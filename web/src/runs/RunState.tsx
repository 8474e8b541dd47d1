import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, Refused, refresh, result } from "../api/client";
import { Loaded, Notes, Problem } from "../ui/Loaded";
import { NoSuchPage, Page } from "../ui/Page";
import { count } from "../ui/words";
import { atRun, isLive, type Run, useOutcome, useRun } from "./queries";

const ENDINGS: Partial<Record<Run["status"], string>> = {
  cancelled: "This run was cancelled.",
  interrupted: "This run did not finish: the server that had it was stopped.",
};

/** How far a run is, or why it has no result. */
export function RunState({ run }: { run: Run }) {
  if (isLive(run)) return <Progress run={run} />;
  const ending = ENDINGS[run.status];
  if (ending) return <Notes notes={[ending]} />;
  return <Problem error={run.problem && new Refused(run.problem)} />;
}

function Progress({ run }: { run: Run }) {
  const cancel = useMutation({
    mutationFn: () => result(api.POST("/api/runs/{run}/cancel", atRun(run.id))),
    onSuccess: () => refresh("runs"),
  });
  const { title = "Starting", done = 0, total = 0 } = run.progress ?? {};
  const doing = { queued: "Waiting for other runs", stopping: "Finishing the games in hand" };
  const label = run.status === "queued" || run.status === "stopping" ? doing[run.status] : title;
  return (
    <div className="panel stack tight">
      <div className="row">
        <strong className="grow" role="status">
          {label}
        </strong>
        {total > 0 && <span className="muted number">{`${count(done)} of ${count(total)}`}</span>}
        <button type="button" onClick={() => cancel.mutate()}>
          {run.status === "stopping" ? "Stop now" : "Cancel"}
        </button>
      </div>
      <progress aria-label={label} max={total || undefined} value={total ? done : undefined} />
      <Problem error={cancel.error} />
    </div>
  );
}

interface ResultProps<Outcome> {
  run: Run;
  load: (run: number) => Promise<Outcome>;
  children: (outcome: Outcome, run: Run) => ReactNode;
}

export function RunResult<Outcome>({ run, load, children }: ResultProps<Outcome>) {
  const outcome = useOutcome(run, load);
  if (run.status !== "done") return <RunState run={run} />;
  return <Loaded query={outcome}>{(data) => children(data, run)}</Loaded>;
}

interface PageProps<Outcome> extends Omit<ResultProps<Outcome>, "run"> {
  id: number;
  back: [string, string];
  actions?: (run: Run) => ReactNode;
}

export function RunPage<Outcome>({ id, back, actions, ...rest }: PageProps<Outcome>) {
  const query = useRun(id);
  if (!Number.isInteger(id)) return <NoSuchPage />;
  const run = query.data;
  return (
    <Page
      title={run?.title ?? "Run"}
      back={back}
      actions={run?.status === "done" && actions?.(run)}
    >
      <Loaded query={query}>{(loaded) => <RunResult run={loaded} {...rest} />}</Loaded>
    </Page>
  );
}

import { Link } from "wouter";
import { api, refresh, result } from "../api/client";
import { DeleteButton } from "../ui/Dialog";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/Page";
import { moment } from "../ui/words";
import { atRun, type Run, useRuns } from "./queries";

export async function deleteRun(run: number) {
  await result(api.DELETE("/api/runs/{run}", atRun(run)));
  await refresh("runs");
}

export function RunList({ kind, path }: { kind: Run["kind"]; path: string }) {
  return (
    <Panel title="Runs">
      <Loaded query={useRuns(kind)}>
        {(runs) =>
          runs.length === 0 ? (
            <p className="empty">Your runs will be kept here.</p>
          ) : (
            <ul className="entries">
              {runs.map((run) => (
                <li key={run.id}>
                  <div className="grow">
                    <Link href={`${path}/${run.id}`}>{run.title}</Link>
                    <p className="muted small">{moment(run.saved)}</p>
                  </div>
                  {run.status !== "done" && (
                    <span className={`badge ${run.problem ? "bad" : "warn"}`}>{run.status}</span>
                  )}
                  <DeleteButton name={run.title} remove={() => deleteRun(run.id)} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

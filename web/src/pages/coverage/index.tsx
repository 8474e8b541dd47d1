import type { ReactNode } from "react";
import { api, result, verdict } from "../../api/client";
import { useAbout } from "../../api/common";
import { atRun, isLive, type Run, useRuns, useStart } from "../../runs/queries";
import { RunResult } from "../../runs/RunState";
import { Segments } from "../../ui/Fields";
import { useParameter } from "../../ui/hooks";
import { Loaded, Notes, Problem } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { moment } from "../../ui/words";
import { Ledger } from "./Ledger";
import { Sets } from "./Sets";
import "./coverage.css";

export default function Coverage() {
  const [tab, setTab] = useParameter("tab", "cards");
  const tabs = (
    <Segments
      label="Show"
      choices={[
        ["cards", "Cards and sets"],
        ["rules", "Rules"],
      ]}
      value={tab}
      onChange={setTab}
    />
  );
  return (
    <Page title="Coverage" lead="What the engine models, and where it stops." actions={tabs}>
      {tab === "rules" ? (
        <Measured
          key="ledger"
          kind="ledger"
          action="Run the cases"
          invitation="A clause counts as tested once a case that cites it has passed, here and on these cards."
          load={(run) => verdict(api.GET("/api/ledger/{run}", atRun(run)))}
        >
          {({ reason, result: ledger }) => (
            <>
              <Notes notes={ledger.cases.failed || ledger.cases.unsupported ? [reason] : []} />
              <Ledger ledger={ledger} />
            </>
          )}
        </Measured>
      ) : (
        <Measured
          key="coverage"
          kind="coverage"
          action="Read every card"
          invitation="A card counts as supported if every piece of it translates. Reading all of Forge's takes a minute or so."
          load={(run) => result(api.GET("/api/coverage/{run}", atRun(run)))}
        >
          {(coverage) => <Sets coverage={coverage} />}
        </Measured>
      )}
    </Page>
  );
}

interface Props<Outcome> {
  kind: Extract<Run["kind"], "coverage" | "ledger">;
  action: string;
  invitation: string;
  load: (run: number) => Promise<Outcome>;
  children: (outcome: Outcome) => ReactNode;
}

/** The latest measurement of these cards, or the offer to make one. */
function Measured<Outcome>({ kind, action, invitation, load, children }: Props<Outcome>) {
  const cardData = useAbout().data?.card_data;
  const start = useStart(() => result(api.POST(`/api/${kind}`)));
  const begin = () => start.isPending || start.mutate();
  return (
    <Loaded query={useRuns(kind)}>
      {(runs) => {
        const run = runs.find(({ about }) => about.card_data === cardData);
        return (
          <>
            <Problem error={start.error} />
            {run && (
              <RunResult run={run} load={load}>
                {children}
              </RunResult>
            )}
            {run?.status === "done" ? (
              <p className="row muted small">
                Measured on {moment(run.saved)}, with {cardData}.
                <button type="button" onClick={begin}>
                  Measure again
                </button>
              </p>
            ) : (
              !(run && isLive(run)) && (
                <div className="empty stack">
                  <p>{invitation}</p>
                  <p>
                    <button type="button" className="primary" onClick={begin}>
                      {action}
                    </button>
                  </p>
                </div>
              )
            )}
          </>
        );
      }}
    </Loaded>
  );
}

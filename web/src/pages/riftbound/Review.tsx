import type { Shapes } from "../../api/client";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { capital, numbered } from "../../ui/words";
import { Cited } from "./Moves";
import { Assumptions } from "./Practice";
import { useReview } from "./queries";

type Finding = Shapes["RiftFinding"];

const KINDS: Record<Finding["kind"], [title: string, tone: string]> = {
  rule_error: ["Rule error", "bad"],
  missed_window: ["Missed window", "warn"],
  not_enough_log: ["The log is not enough", "muted"],
  not_modelled: ["Not modelled", "muted"],
};

/** The log, with each finding under its line. */
export function Review({ position }: { position: string }) {
  return (
    <Loaded query={useReview(position)}>
      {({ reason, limits, result: { findings } }) => (
        <>
          <Panel title="The log">
            <p role="status">{reason}</p>
            <ol className="rift-log">
              {numbered(position.trimEnd().split("\n")).map(([text, place]) => (
                <li key={place} className="stack tight">
                  <code>{text}</code>
                  {numbered(findings.filter(({ line }) => line === place + 1)).map(([each, at]) => (
                    <Mark key={at} finding={each} />
                  ))}
                </li>
              ))}
            </ol>
          </Panel>
          <Assumptions limits={limits} />
        </>
      )}
    </Loaded>
  );
}

function Mark({ finding }: { finding: Finding }) {
  const [title, tone] = KINDS[finding.kind];
  return (
    <div className={`notice ${tone}`}>
      <strong>{finding.after_error ? `${title}, after an error` : title}</strong>
      <p>
        {capital(finding.message)}
        <Cited rules={finding.rules} />
        {finding.options.map((option) => `\n• ${option}`)}
      </p>
    </div>
  );
}

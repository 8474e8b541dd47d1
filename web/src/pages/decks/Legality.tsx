import { Link } from "wouter";
import type { Shapes } from "../../api/client";
import { RateBar } from "../../charts/Bars";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { capital, plural } from "../../ui/words";
import { useCheck } from "./queries";

const NO_LIST = "no list";

/** The check, in a line. */
export function Standing({ id }: { id: string }) {
  const check = useCheck(id).data;
  if (!check?.support.total) return null;
  const lacking = check.support.total - check.support.supported;
  const legal = Object.keys(check.formats).filter((name) => check.formats[name]?.legal);
  return (
    <>
      <span className={`badge ${lacking ? "bad" : "good"}`}>
        {lacking ? `${plural(lacking, "card")} not modelled` : "fully modelled"}
      </span>
      {legal.map((name) => (
        <span key={name} className="badge">
          {capital(name)}
        </span>
      ))}
    </>
  );
}

export function Legality({ id }: { id: string }) {
  return (
    <Loaded query={useCheck(id)}>
      {({ formats, support }) => (
        <>
          <Panel title="Engine support">
            <p>
              The engine plays {support.supported} of {plural(support.total, "card")} exactly.
            </p>
            <RateBar rate={support.supported / (support.total || 1)} color="var(--good)" />
            <ul className="entries">
              {Object.entries(support.unsupported).map(([card, pieces]) => (
                <li key={card}>
                  <p className="grow">
                    <strong>{card}</strong> <span className="muted">{pieces.join("; ")}</span>
                  </p>
                  <Link
                    className="button"
                    href={`/decks/${id}?${new URLSearchParams({ tab: "swaps", card })}`}
                  >
                    Swap
                  </Link>
                </li>
              ))}
            </ul>
          </Panel>
          <Panel title="Formats">
            <ul className="entries">
              {Object.entries(formats).map(([name, found]) => (
                <Format key={name} name={name} found={found} />
              ))}
            </ul>
          </Panel>
        </>
      )}
    </Loaded>
  );
}

function Format({ name, found }: { name: string; found: Shapes["Legality"] }) {
  const [word, tone] = found.legal
    ? ["legal", "good"]
    : found.legal === null
      ? ["unknown", "warn"]
      : ["illegal", "bad"];
  const hasList = found.list.source !== NO_LIST;
  const lines = [...found.problems, ...found.notes].map(
    ({ message, rule }) => `${capital(message)} (CR ${rule})`,
  );
  if (hasList && found.unknown.length)
    lines.push(
      `${plural(found.unknown.length, "card")} unknown to this list`,
      found.unknown.join("; "),
    );
  const [first, ...others] = lines;
  return (
    <li className="format">
      <strong>{capital(name)}</strong>
      <span className={`badge ${tone}`}>{word}</span>
      <div className="stack tight small">
        {first && <p>{first}</p>}
        {others.length > 0 && (
          <details>
            <summary>More</summary>
            {others.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </details>
        )}
        <p className="muted">
          {hasList
            ? `By ${found.list.source}${found.list.date ? `, dated ${found.list.date}` : ""}`
            : "There is no list, so bans and sets are not checked"}
        </p>
      </div>
    </li>
  );
}

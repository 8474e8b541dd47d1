import { useState } from "react";
import type { Shapes } from "../../api/client";
import { Legend, RateBar } from "../../charts/Bars";
import { SelectField, TextField } from "../../ui/Fields";
import { useParameter } from "../../ui/hooks";
import { Panel } from "../../ui/Page";
import { capital, count, percent, spaced } from "../../ui/words";
import { Paged } from "./Paged";

type Clause = Shapes["Clause"];

const TONES = {
  tested: "good",
  partial: "warn",
  not_modelled: "bad",
  not_run: "muted",
  not_applicable: "muted",
} as const;
const STANDINGS = Object.keys(TONES) as Clause["status"][];
const CHAPTERS: Record<string, string> = {
  1: "Concepts",
  2: "Parts of a card",
  3: "Card types",
  4: "Zones",
  5: "The turn",
  6: "Spells and effects",
  7: "Further rules",
  8: "Multiplayer",
  9: "Variants",
};

const colorOf = (standing: Clause["status"]) =>
  standing === "not_applicable" ? "var(--strong-line)" : `var(--${TONES[standing]})`;

export function Ledger({ ledger: { core, parts, clauses } }: { ledger: Shapes["Ledger"] }) {
  const [linked] = useParameter("clause");
  const [typed, setTyped] = useState(linked);
  const [standing, setStanding] = useState("");
  const words = typed.trim().toLowerCase();
  const isWanted = ({ clause, status, note, cases }: Clause) =>
    (standing ? status === standing : words || status !== "not_applicable") &&
    (/^\d/.test(words)
      ? clause.startsWith(words)
      : [note, ...cases.map(({ title }) => title)].join(" ").toLowerCase().includes(words));
  return (
    <div className="with-aside">
      <Panel title="Clauses">
        <div className="fields">
          <TextField
            label="Number, or words of a case"
            type="search"
            placeholder="613.8, or trample"
            value={typed}
            onChange={setTyped}
          />
          <SelectField
            label="Standing"
            value={standing}
            onChange={setStanding}
            choices={[
              ["", words ? "Any" : "Any that applies"],
              ...STANDINGS.map((each) => [each, capital(spaced(each))] as const),
            ]}
          />
        </div>
        <Paged items={clauses.filter(isWanted)}>
          {(some) => (
            <ul className="entries">
              {some.map((each) => (
                <Entry key={each.clause} entry={each} />
              ))}
            </ul>
          )}
        </Paged>
      </Panel>
      <div className="stack loose">
        <Panel title="Core rules tested" className="tight">
          <p className="figure">{percent(core.share)}</p>
          <RateBar rate={core.share} color="var(--good)" />
          <p className="muted small">
            {count(core.tested)} of the {count(core.applicable)} that apply, in chapters 1 to 6 and
            sections 704 to 707.
          </p>
        </Panel>
        <Panel title="Chapters">
          {parts.map((part) => (
            <button
              key={part.part}
              type="button"
              className="plain"
              onClick={() => setTyped(part.part)}
            >
              <span className="row apart small">
                <span>
                  {part.part}. {CHAPTERS[part.part]}
                </span>
                <span className="muted">
                  {part.tested} of {part.applicable}
                </span>
              </span>
              <span className="shares">
                {STANDINGS.map((each) => (
                  <span key={each} style={{ flex: part[each], background: colorOf(each) }} />
                ))}
              </span>
            </button>
          ))}
          <Legend entries={STANDINGS.map((each) => [spaced(each), colorOf(each)])} />
        </Panel>
      </div>
    </div>
  );
}

function Entry({ entry: { clause, status, note, cases } }: { entry: Clause }) {
  return (
    <li className="clause">
      <strong>{clause}</strong>
      <span className={`badge ${TONES[status]}`}>{spaced(status)}</span>
      <div className="small">
        {note && <p className="muted">{capital(note)}</p>}
        {cases.map(({ id, title, status: outcome }) => (
          <p key={id} title={id}>
            {capital(title)}{" "}
            {outcome !== "passed" && (
              <span className={outcome === "failed" ? "bad" : "muted"}>({outcome})</span>
            )}
          </p>
        ))}
      </div>
    </li>
  );
}

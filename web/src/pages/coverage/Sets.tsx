import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, result, type Shapes } from "../../api/client";
import { RateBar } from "../../charts/Bars";
import { Dialog } from "../../ui/Dialog";
import { TextField } from "../../ui/Fields";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { count, percent, plural } from "../../ui/words";
import { Paged } from "./Paged";

type CardSet = Shapes["SetShare"];

const share = ({ supported, total }: { supported: number; total: number }) =>
  total ? supported / total : null;

export function Sets({ coverage }: { coverage: Shapes["Coverage"] }) {
  const sets = coverage.groups.filter(({ total }) => total > 0);
  return (
    <>
      <div className="figures">
        <Panel title="Supported cards" className="tight">
          <p className="figure">{percent(share(coverage))}</p>
          <RateBar rate={share(coverage)} color="var(--good)" />
          <p className="muted small">
            {count(coverage.supported)} of {count(coverage.total)}.
            {coverage.supported < coverage.total && " The rest are refused, with the reason."}
          </p>
        </Panel>
        {sets.length > 0 && (
          <Panel title="Whole sets" className="tight">
            <p className="figure">
              {count(sets.filter((set) => set.supported === set.total).length)}
            </p>
            <p className="muted small">of {count(sets.length)} sets have every card supported.</p>
          </Panel>
        )}
      </div>
      {sets.length === 0 && (
        <p className="empty">
          Sets come with Forge's cards, which <code>apnap cards fetch</code> brings.
        </p>
      )}
      <div className="halves">
        {sets.length > 0 && <SetTable sets={sets} />}
        {coverage.missing.length > 0 && <Missing pieces={coverage.missing} />}
      </div>
    </>
  );
}

function SetTable({ sets }: { sets: CardSet[] }) {
  const [typed, setTyped] = useState("");
  const [open, setOpen] = useState<CardSet>();
  const wanted = sets
    .filter(({ code, name }) =>
      `${code} ${name}`.toLowerCase().includes(typed.trim().toLowerCase()),
    )
    .sort((a, b) => b.date.localeCompare(a.date));
  return (
    <Panel title="Sets, newest first">
      <TextField label="Name or code" type="search" value={typed} onChange={setTyped} />
      <Paged items={wanted}>
        {(some) => (
          <ul className="entries">
            {some.map((set) => (
              <li key={`${set.code} ${set.name}`}>
                <button type="button" className="plain grow" onClick={() => setOpen(set)}>
                  {set.name} <span className="muted small">{set.code}</span>
                </button>
                <RateBar
                  rate={share(set)}
                  color={set.supported === set.total ? "var(--good)" : "var(--accent)"}
                />
                <span className="number tally small">
                  {set.supported} of {set.total}
                </span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
      {open && (
        <Dialog title={open.name} onClose={() => setOpen(undefined)}>
          {() => <Lacking code={open.code} />}
        </Dialog>
      )}
    </Panel>
  );
}

function Lacking({ code }: { code: string }) {
  const query = useQuery({
    queryKey: ["set", code],
    queryFn: () => result(api.GET("/api/sets/{code}", { params: { path: { code } } })),
  });
  return (
    <Loaded query={query}>
      {({ total, supported, unsupported }) => (
        <>
          <p>
            {supported} of its {plural(total, "card")} are supported.
          </p>
          {Object.entries(unsupported).map(([name, pieces]) => (
            <p key={name} className="small">
              <strong>{name}</strong> <span className="muted">{pieces.join("; ")}</span>
            </p>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Missing({ pieces }: { pieces: Shapes["MissingPiece"][] }) {
  return (
    <Panel title="Missing pieces, by the cards they would unlock">
      <Paged items={pieces}>
        {(some) => (
          <ul className="entries">
            {some.map(({ piece, unlocks, needed_by, example }) => (
              <li key={piece}>
                <p className="grow piece">
                  {piece} <span className="muted small">as in {example}</span>
                </p>
                <span className="number small">
                  {unlocks} <span className="muted">of {needed_by}</span>
                </span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  );
}

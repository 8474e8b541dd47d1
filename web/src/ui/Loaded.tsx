import type { ReactNode } from "react";
import { Refused } from "../api/client";
import { capital, numbered } from "./words";

const TITLES: Record<string, string> = {
  illegal: "The rules forbid that",
  unsupported: "Not modelled",
};

/** The service's words, in which a command stands between backticks. */
function Message({ text }: { text: string }) {
  const parts = numbered(text.split(/`(apnap [^`]+)`/));
  return (
    <p>{parts.map(([part, place]) => (place % 2 ? <code key={place}>{part}</code> : part))}</p>
  );
}

export function Problem({ error }: { error: Error | null | undefined }) {
  if (!error) return null;
  const verdict = error instanceof Refused ? error.verdict : undefined;
  const rules = verdict?.rules.length ? ` (rule ${verdict.rules.join(", ")})` : "";
  return (
    <div className="notice bad" role="alert">
      <strong>{TITLES[verdict?.outcome ?? ""] ?? "That did not work"}</strong>
      <Message
        text={(/^\S*[.:_]/.test(error.message) ? error.message : capital(error.message)) + rules}
      />
    </div>
  );
}

export function Notes({ notes }: { notes: readonly string[] | undefined }) {
  if (!notes?.length) return null;
  return (
    <div className="notice warn" role="status">
      <Message text={notes.map(capital).join("\n")} />
    </div>
  );
}

export function Loading() {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null };
  children: (data: Data) => ReactNode;
}

/** What a query has brought, or why it has not. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  return (
    <>
      <Problem error={query.error} />
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Shapes } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { TextField } from "../../ui/Fields";
import { useKeys } from "../../ui/hooks";
import { Notes, Problem } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { alike } from "../../ui/values";
import { capital, numbered } from "../../ui/words";
import { Cited, Moves } from "./Moves";
import { type Listing, stateName, useQuestion, type View } from "./queries";

type Action = Shapes["RiftAction"];
type Answer = NonNullable<ReturnType<typeof useQuestion>["data"]>;

interface Props {
  position: string;
  listing: Listing;
  reason: string;
  /** The listing is of this position, and not still of the last. */
  isCurrent: boolean;
  take: (lines: string[]) => void;
  actions: ReactNode;
}

const grouped = (actions: Action[]) => alike(actions, ({ group }) => group).map(({ all }) => all);

/** Choosing only asks about a step. It is taken when its answer is confirmed. */
export function Choices({ position, listing, reason, isCurrent, take, actions }: Props) {
  const question = useQuestion(position);
  const [typed, setTyped] = useState("");
  const [opened, setOpened] = useState<{ within: Listing; ways: Action[] }>();
  const ways = opened?.within === listing ? opened.ways : undefined;
  const menu = ways?.map((way) => [way]) ?? grouped(listing.actions);
  const ask = (step: string) => isCurrent && question.mutate(step);
  const pick = (group: Action[]) => {
    if (group.length > 1) setOpened({ within: listing, ways: group });
    else if (group[0]) ask(group[0].step);
  };
  const back = ways && (() => setOpened(undefined));
  const digits = menu.slice(0, 9).map((group, place) => [place + 1, () => pick(group)]);
  useKeys({ ...Object.fromEntries(digits), Escape: back });

  // The option that had the focus may be gone with its list.
  const list = useRef<HTMLOListElement>(null);
  const shown = ways ?? listing;
  useEffect(() => {
    if (shown && document.activeElement === document.body) {
      list.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [shown]);
  // An answer holds only for the position that it was asked in.
  const { reset } = question;
  useEffect(() => (position ? reset : undefined), [position, reset]);

  const doubts = Object.entries(listing.might_add).map(([name, reasons]) => {
    const effect = listing.might_forbid.includes(name) ? "add to or forbid" : "add to";
    return `${name} might ${effect} these: ${reasons.join("; ")}`;
  });
  return (
    <Panel
      title={listing.view.winner ? "No more actions" : `${listing.player} may`}
      actions={actions}
    >
      <p role="status">{capital(reason)}</p>
      <Notes notes={doubts} />
      <ol ref={list} className="rift-options scroll" aria-label="Actions">
        {numbered(menu).map(([group, place]) => (
          <Option key={group[0]?.step} group={group} place={place} pick={() => pick(group)} />
        ))}
      </ol>
      {back && (
        <button type="button" aria-keyshortcuts="Escape" onClick={back}>
          All actions
        </button>
      )}
      <form
        className="row rift-question"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) ask(typed.trim());
        }}
      >
        <TextField
          label="Or type a step, for either player"
          placeholder="PLAYER play CARD; target UNIT"
          maxLength={2000}
          value={typed}
          onChange={setTyped}
        />
        <button type="submit">Ask</button>
      </form>
      <Problem error={question.error} />
      {question.data && (
        <Dialog title={question.variables} onClose={reset}>
          {(close) => (
            <Outcome
              key={question.submittedAt}
              answer={question.data}
              ask={ask}
              close={close}
              take={(lines) => {
                close();
                setTyped("");
                take(lines);
              }}
            />
          )}
        </Dialog>
      )}
    </Panel>
  );
}

function Option({ group, place, pick }: { group: Action[]; place: number; pick: () => void }) {
  const [first] = group;
  const isOne = group.length === 1;
  return (
    <li>
      <button type="button" onClick={pick}>
        <kbd>{place + 1}</kbd>
        <span className="grow">{isOne ? first?.action : `${first?.group}…`}</span>
        <span className="muted small">{isOne ? first?.cost : `${group.length} ways`}</span>
      </button>
    </li>
  );
}

const OUTCOMES: Record<Answer["outcome"], [title: string, tone: string]> = {
  supported: ["Legal", "good"],
  illegal: ["Illegal", "bad"],
  invalid_input: ["Not understood", "bad"],
  unsupported: ["Not modelled", "warn"],
  decision_required: ["A choice comes first", "warn"],
};

function standing(view: View) {
  if (view.winner) return `${view.winner} has won`;
  const next = view.decision ? `${view.decision.player} chooses` : `${view.priority} has priority`;
  return `the state is ${stateName(view)}, and ${next}`;
}

interface OutcomeProps {
  answer: Answer;
  ask: (step: string) => void;
  take: (lines: string[]) => void;
  close: () => void;
}

function Outcome({ answer, ask, take, close }: OutcomeProps) {
  const { lines, moves, options, view, next_unsupported: gap } = answer.result;
  const [title, tone] = OUTCOMES[answer.outcome];
  // The dialog opens after its children have mounted, and only then can they take the focus.
  const last = useRef<HTMLButtonElement>(null);
  useEffect(() => queueMicrotask(() => last.current?.focus()), []);
  return (
    <>
      <div className={`notice ${tone}`} role="status">
        <strong>{title}</strong>
        <p>
          {capital(answer.reason)}
          <Cited rules={answer.rules} />
        </p>
      </div>
      <Notes notes={gap ? [`What happens next is left open: ${gap}`] : []} />
      {moves.length > 0 && (
        <section className="stack tight" aria-label="What happens next">
          <h3>What happens next</h3>
          <Moves moves={moves} />
          {view && <p className="muted">Then {standing(view)}.</p>}
        </section>
      )}
      <ul className="rift-options scroll" aria-label="Ways">
        {options.map((option) => (
          <li key={option}>
            <button type="button" onClick={() => ask(option)}>
              {option}
            </button>
          </li>
        ))}
      </ul>
      <div className="row end">
        {lines.length > 0 ? (
          <button ref={last} type="button" className="primary" onClick={() => take(lines)}>
            Take this step
          </button>
        ) : (
          <button ref={last} type="button" onClick={close}>
            Back
          </button>
        )}
      </div>
    </>
  );
}

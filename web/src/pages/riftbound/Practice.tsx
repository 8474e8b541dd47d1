import type { Shapes } from "../../api/client";
import { useKeys } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Limits } from "../../ui/Limits";
import { Loaded, Notes } from "../../ui/Loaded";
import { Panel, Scroll } from "../../ui/Page";
import { capital, numbered } from "../../ui/words";
import { Board } from "./Board";
import { Choices } from "./Choices";
import { Moves } from "./Moves";
import { stateName, useActions, type View } from "./queries";

interface Props {
  position: string;
  take: (lines: string[]) => void;
  undo: (() => void) | undefined;
}

export function Practice({ position, take, undo }: Props) {
  const query = useActions(position);
  useKeys({ u: undo });
  const undoing = (
    <button type="button" aria-keyshortcuts="u" aria-disabled={!undo} onClick={undo}>
      <Icon name="undo" />
      Undo
    </button>
  );
  return (
    <>
      <Loaded query={query}>
        {({ reason, limits, result: listing }) => (
          <>
            <Timing view={listing.view} />
            <div className="rift-table" aria-busy={query.isPlaceholderData}>
              <div className="stack">
                <Chain items={listing.view.chain} />
                <Choices
                  position={position}
                  listing={listing}
                  reason={reason}
                  isCurrent={!query.isPlaceholderData}
                  take={take}
                  actions={undoing}
                />
              </div>
              <div className="stack">
                <Board view={listing.view} />
                <History moves={listing.moves} />
              </div>
            </div>
            <Assumptions limits={limits} />
          </>
        )}
      </Loaded>
      {query.error && (
        <p className="row muted">
          Edit the position to mend it. If it is the log of a game, Review marks its rule errors.
          {undo && undoing}
        </p>
      )}
    </>
  );
}

const STATES: Record<View["state"], string> = {
  "neutral open": "Anything may be played",
  "neutral closed": "Reactions only",
  "showdown open": "Actions and Reactions",
  "showdown closed": "Reactions only",
};

function Timing({ view }: { view: View }) {
  const waiting = view.decision ? `${view.decision.player} must choose first` : "May act now";
  const focusing = view.chain.length ? "Waits for the chain" : "May start a chain";
  const facts = [
    ["Turn", `${view.turn}, ${view.turn_player}`, `${capital(view.phase)} phase`],
    ["State", stateName(view), STATES[view.state]],
    view.winner
      ? ["Winner", view.winner, "The game is over"]
      : ["Priority", view.priority ?? "Nobody", waiting],
    ["Focus", view.focus ?? "Nobody", view.focus ? focusing : "Only in a showdown"],
  ];
  return (
    <section className="panel" aria-label="Timing" aria-live="polite">
      <dl className="rift-timing">
        {facts.map(([name, value, hint]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
            <dd className="muted small">{hint}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Chain({ items }: { items: View["chain"] }) {
  return (
    <Panel
      title="Chain"
      actions={items.length > 1 && <span className="muted small">Newest first</span>}
    >
      {items.length === 0 ? (
        <p className="muted">Empty</p>
      ) : (
        <ol className="rift-chain">
          {items.map(({ name, player, is_pending, targets }) => (
            <li key={name} className={is_pending ? "pending" : undefined}>
              <div className="row apart">
                <strong>{name}</strong>
                <span className="badge">{is_pending ? "pending" : "finalized"}</span>
              </div>
              <span className="muted small">
                {player}
                {targets.length > 0 && `, targeting ${targets.join(" + ")}`}
              </span>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}

function History({ moves }: { moves: Shapes["RiftMove"][] }) {
  if (moves.length === 0) return null;
  return (
    <Panel title="Steps" actions={<span className="muted small">Newest first</span>}>
      <Scroll label="What has happened" className="rift-history stack tight">
        {numbered(moves)
          .reverse()
          .map(([move, place]) => (
            <Moves key={place} moves={[move]} />
          ))}
      </Scroll>
    </Panel>
  );
}

const ASSUMED = {
  assumed_idle: "Not modelled, and taken to do nothing from where they are",
  treated_as_blank: "Treated as having no text",
};

export function Assumptions({ limits }: { limits: Record<string, unknown> }) {
  const notes = Object.entries(ASSUMED).flatMap(([name, words]) => {
    const cards = limits[name];
    return Array.isArray(cards) ? [`${words}: ${cards.join("; ")}`] : [];
  });
  return (
    <>
      <Notes notes={notes} />
      <Limits limits={limits} />
    </>
  );
}

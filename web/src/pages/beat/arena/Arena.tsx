import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { Icon } from "../../../ui/Icon";
import { Loading } from "../../../ui/Loaded";
import { capital } from "../../../ui/words";
import type { Heard, Line } from "../line";
import type { Pulse, View } from "../wire";
import { Board } from "./Board";
import { Abilities, Blocks } from "./Choices";
import { Inspecting, Inspector, type Subject } from "./Inspector";
import type { Orders } from "./orders";
import { SidePanel } from "./SidePanel";
import { Log, Stack } from "./Stack";
import { Timer } from "./Timer";
import "./arena.css";
import "./panels.css";

const REFUSAL_MILLISECONDS = 3500;

interface Props {
  line: Line;
  heard: Heard;
  view: View;
  pulse: Pulse;
  /** A replay has none. */
  orders?: Orders;
  /** Of the viewer, and of the opponent. */
  titles: [string, string];
  /** A guest has no way into it. */
  hasLobby: boolean;
  controls: ReactNode;
  overlay: ReactNode;
  bar: ReactNode;
  hand: ReactNode;
}

export function Arena(props: Props) {
  const { line, heard, view, pulse, orders, titles } = props;
  const [subject, inspect] = useState<Subject>();
  useEffect(() => {
    document.title = "War Beat · apnap";
  }, []);
  return (
    <Inspecting value={inspect}>
      <div className="beat-arena" data-phase={view.timing.phase}>
        <header>
          <h1 className="unseen">War Beat</h1>
          {props.hasLobby && (
            <Link className="button quiet" href="/beat" aria-label="Lobby" title="Lobby">
              <Icon name="back" />
            </Link>
          )}
          <Timer line={line} view={view} pulse={pulse} />
          <div className="row">{props.controls}</div>
        </header>
        <aside className="own">
          <SidePanel view={view} seat={view.seat} title={titles[0]} />
          {orders && <Blocks line={line} view={view} />}
          {orders && <Abilities view={view} orders={orders} />}
          <Inspector view={view} subject={subject} />
        </aside>
        <div className="beat-field">
          <Board line={line} view={view} orders={orders} />
          {heard.isConnected || pulse.hold === "over" ? props.overlay : <Trouble heard={heard} />}
          <Refusal refusal={heard.refusal} />
        </div>
        <aside className="other">
          <SidePanel view={view} seat={1 - view.seat} title={titles[1]} />
          <Stack line={line} view={view} orders={orders} />
          <Log view={view} />
        </aside>
        <footer>
          {props.bar}
          {props.hand}
        </footer>
      </div>
    </Inspecting>
  );
}

/** Until the first view. */
export function Waiting({ heard, error }: { heard: Heard; error?: Error | null }) {
  const farewell = heard.farewell ?? error?.message;
  return (
    <div className="beat-arena empty-handed">
      {farewell ? <Trouble heard={{ ...heard, farewell }} /> : <Loading />}
    </div>
  );
}

function Trouble({ heard }: { heard: Heard }) {
  return (
    <div className="beat-veil">
      <div className="beat-card stack" role="alert">
        <h2>{heard.farewell ? "Disconnected" : "Reconnecting…"}</h2>
        <p>{heard.farewell ? `${capital(heard.farewell)}.` : "The match waits for you."}</p>
        {heard.farewell && (
          <div className="row">
            <button type="button" onClick={() => location.reload()}>
              Try again
            </button>
            <Link className="button" href="/beat">
              Lobby
            </Link>
          </div>
        )}
      </div>
    </div>
  );
}

function Refusal({ refusal }: { refusal: Heard["refusal"] }) {
  const [past, setPast] = useState<Heard["refusal"]>();
  useEffect(() => {
    const timer = setTimeout(() => setPast(refusal), REFUSAL_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [refusal]);
  if (!refusal || refusal === past) return null;
  return (
    <p className="beat-refusal" role="alert">
      {capital(refusal.reason)}.
    </p>
  );
}

import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Shapes } from "../../../api/client";
import { plural } from "../../../ui/words";
import type { Line } from "../line";
import type { Pulse, View } from "../wire";
import { endingOf } from "../words";

type Seat = Shapes["BeatSeat"];

const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

interface Props {
  line: Line;
  view: View;
  pulse: Pulse;
  seat?: Seat;
}

/** Why time stands, and the way on. */
export function Holds({ line, view, pulse, seat }: Props) {
  const resume = () => line.send({ kind: "resume" });
  switch (pulse.hold) {
    case "lesson":
      return pulse.lesson && <Lesson line={line} lesson={pulse.lesson} />;
    case "paused":
      return (
        <div className="beat-notice row">
          {pulse.tick > 1 ? "Paused. You can still give orders." : "Look over your hand first."}
          <button type="button" className="primary" onClick={resume}>
            {pulse.tick > 1 ? "Play on" : "Start"}
          </button>
        </div>
      );
    case "invitation":
      return (
        <Veil title="Waiting for your opponent">
          {seat?.invitation && <Invite code={seat.invitation} />}
        </Veil>
      );
    case "away":
      return (
        <Veil title="Your opponent has dropped out">
          <p>The match waits for them to come back. If you play on, they can still rejoin.</p>
          <button type="button" onClick={resume}>
            Play on without them
          </button>
        </Veil>
      );
    case "countdown":
      return (
        <p className="beat-countdown" role="status" aria-label="Starting in three seconds">
          <b>3</b>
          <b>2</b>
          <b>1</b>
        </p>
      );
    case "over":
      return <Ending view={view} seat={seat} />;
    default:
      return null;
  }
}

function Veil({
  title,
  mood = "",
  children,
}: {
  title: string;
  mood?: string;
  children: ReactNode;
}) {
  return (
    <div className={`beat-veil ${mood}`}>
      <section className="beat-card stack" role="status" aria-label={title}>
        <h2>{title}</h2>
        {children}
      </section>
    </div>
  );
}

function Lesson({ line, lesson }: { line: Line; lesson: Shapes["Lesson"] }) {
  return (
    <section className="beat-lesson beat-card stack tight" aria-label="Guide" aria-live="polite">
      <h2>{lesson.title}</h2>
      <p>{lesson.text}</p>
      <div className="row apart">
        <button type="button" className="quiet" onClick={() => line.send({ kind: "end_guide" })}>
          End the guide
        </button>
        <button
          type="button"
          className={lesson.is_task ? "quiet" : "primary"}
          onClick={() => line.send({ kind: "next_lesson" })}
        >
          {lesson.is_task ? "Skip this" : "Got it"}
        </button>
      </div>
    </section>
  );
}

function Invite({ code }: { code: string }) {
  const link = `${location.origin}/beat/play/invitation/${code}`;
  const [isCopied, setCopied] = useState(false);
  return (
    <>
      <p>Send them this link. It works once, and they need no token.</p>
      <div className="row">
        <input
          className="grow"
          aria-label="Invitation"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        {window.isSecureContext && (
          <button
            type="button"
            className="primary"
            onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
          >
            {isCopied ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      {IS_LOCAL && (
        <p className="muted small">
          It leads only to this machine. For another, start <code>apnap serve</code> with{" "}
          <code>--host 0.0.0.0</code>, and put this machine's address in the link.
        </p>
      )}
    </>
  );
}

function Ending({ view, seat }: { view: View; seat?: Seat }) {
  if (!view.ending) return null;
  const { winner } = view.ending;
  const title = winner === null ? "Draw" : winner === view.seat ? "Victory" : "Defeat";
  const isHost = view.seat === 0;
  return (
    <Veil title={title} mood={`over ${title.toLowerCase()}`}>
      <p>
        {endingOf(view.ending)} It took {plural(view.timing.beat, "beat")}.
      </p>
      <div className="row">
        {isHost && seat?.replay != null && (
          <Link className="button primary" href={`/beat/play/replay/${seat.replay}`}>
            Watch the replay
          </Link>
        )}
        {seat && (
          <a className="button" href={`/api/guest/beat/seats/${seat.key}/file`}>
            Download it
          </a>
        )}
        {isHost && (
          <Link className="button" href="/beat">
            New match
          </Link>
        )}
      </div>
    </Veil>
  );
}

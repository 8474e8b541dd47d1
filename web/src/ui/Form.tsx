import type { ReactNode } from "react";
import { Problem } from "./Loaded";

interface Props {
  action: string;
  onSubmit: () => void;
  /** The mutation that it starts. */
  sending: { isPending: boolean; error: Error | null };
  /** Why it cannot be sent yet. */
  obstacle?: string;
  children?: ReactNode;
}

export function Form({ action, onSubmit, sending, obstacle, children }: Props) {
  const isHeld = sending.isPending || Boolean(obstacle);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isHeld) onSubmit();
      }}
    >
      {children}
      <Problem error={sending.error} />
      <div className="row end">
        <span className="muted small" role="status">
          {sending.isPending ? "Working…" : obstacle}
        </span>
        {/* A button that is really disabled would lose the keyboard's focus. */}
        <button type="submit" className="primary" aria-disabled={isHeld}>
          {action}
        </button>
      </div>
    </form>
  );
}

import { type ReactNode, useState } from "react";
import { useAbout } from "../api/common";
import { Dialog } from "../ui/Dialog";
import { numbered } from "../ui/words";
import { Card, type Face, Support } from "./Card";
import { Symbols } from "./Mana";

interface DialogProps {
  card: Face;
  onClose: () => void;
  children?: (close: () => void) => ReactNode;
}

export function CardDialog({ card, onClose, children }: DialogProps) {
  const hasPictures = useAbout().data?.has_pictures;
  return (
    <Dialog title={card.name} onClose={onClose}>
      {(close) => (
        <div className="card-details">
          <Card card={card} />
          <div className="stack">
            {hasPictures &&
              numbered(card.text.split("\n")).map(([line, place]) => (
                <p key={place} className="small">
                  <Symbols text={line} />
                </p>
              ))}
            <Support card={card} />
            {children?.(close)}
          </div>
        </div>
      )}
    </Dialog>
  );
}

export function Gallery({ lines }: { lines: { card: Face; count?: number }[] }) {
  const [open, setOpen] = useState<Face>();
  return (
    <>
      <ul className="gallery">
        {lines.map(({ card, count }) => (
          <li key={card.name}>
            <button
              type="button"
              className="plain"
              aria-label={card.name}
              onClick={() => setOpen(card)}
            >
              <Card card={card} />
            </button>
            <span className="row apart small muted">
              {count && `${count} ×`}
              {!card.supported && <span className="badge bad">not modelled</span>}
            </span>
          </li>
        ))}
      </ul>
      {open && <CardDialog card={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

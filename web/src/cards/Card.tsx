import { useState } from "react";
import type { Shapes } from "../api/client";
import { useAbout } from "../api/common";
import { numbered } from "../ui/words";
import { Cost, Symbols, tint } from "./Mana";

export type Face = Shapes["Face"];
export type Printed = Pick<Face, "name" | "cost" | "type_line" | "text" | "size" | "colors">;

/** A text frame, under the card's picture if the catalog has one. */
export function Card({ card, hasPicture = true }: { card: Printed; hasPicture?: boolean }) {
  const hasPictures = useAbout().data?.has_pictures;
  return (
    <span className="card" style={tint(card.colors)}>
      <TextFrame card={card} />
      {hasPictures && hasPicture && <Picture key={card.name} name={card.name} />}
    </span>
  );
}

export function TextFrame({ card }: { card: Printed }) {
  return (
    <span className="card-frame">
      <span className="card-bar">
        <strong>{card.name}</strong>
        <Cost cost={card.cost} />
      </span>
      <span className="card-type">{card.type_line.replace(" - ", " — ")}</span>
      <span className={card.text.length > 260 ? "card-text long" : "card-text"}>
        {numbered(card.text.split("\n").filter(Boolean)).map(([line, place]) => (
          <span key={place}>
            <Symbols text={line} />
          </span>
        ))}
      </span>
      {card.size && <span className="card-size">{card.size}</span>}
    </span>
  );
}

/** Scryfall's terms ask that it be shown whole: never cropped, covered or stretched. */
function Picture({ name }: { name: string }) {
  const [state, setState] = useState<"loading" | "shown" | "absent">("loading");
  if (state === "absent") return null;
  return (
    <img
      className={state}
      src={`/api/cards/picture?${new URLSearchParams({ name })}`}
      alt=""
      loading="lazy"
      onLoad={() => setState("shown")}
      onError={() => setState("absent")}
    />
  );
}

export function Support({ card }: { card: Face }) {
  if (card.supported) return <p className="good small">The engine plays this card.</p>;
  return (
    <p className="small">
      <strong className="bad">Not modelled: </strong>
      {card.missing.join("; ")}
    </p>
  );
}

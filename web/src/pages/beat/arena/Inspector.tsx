import { createContext, use } from "react";
import { TextFrame } from "../../../cards/Card";
import { tint } from "../../../cards/Mana";
import { capital, plural } from "../../../ui/words";
import { glyphOf } from "../glyphs";
import { colorsOf, find, standingOn, titleOf } from "../things";
import type { Face, Permanent, View } from "../wire";

/** With an `id`, it may be on the map. */
export interface Subject {
  face: string;
  id?: number | null;
}

export const Inspecting = createContext<(subject: Subject) => void>(() => {});

/** Gives an element the handlers by which pointing at it shows a card. */
export function usePointing() {
  const inspect = use(Inspecting);
  return (face: string | null | undefined, id?: number | null) => {
    const show = () => face && inspect({ face, id });
    return { onPointerEnter: show, onFocus: show };
  };
}

/** A basic land has no text. */
const manaOf = (face: Face) =>
  face.types.includes("land")
    ? [...colorsOf(face)].map((each) => `{T}: Add {${each}}`).join("\n")
    : "";

export function Frame({ face }: { face: Face }) {
  const types = [face.types.map(capital).join(" "), face.subtypes.join(" ")];
  const printed = {
    ...face,
    text: face.text || manaOf(face),
    type_line: types.filter(Boolean).join(" - "),
    size: face.size?.join("/") ?? "",
  };
  return (
    <span className="card" style={tint(colorsOf(face))}>
      <TextFrame card={printed} />
      {face.notes.length > 0 && (
        <span className="beat-loses" role="img" aria-label="It differs from print">
          !
        </span>
      )}
    </span>
  );
}

export function Inspector({ view, subject }: { view: View; subject?: Subject }) {
  const face = subject && view.faces[subject.face];
  if (!face) return <p className="beat-inspector muted small">Point at a card to read it.</p>;
  const permanent = find(view, subject.id ?? null);
  return (
    <section className="beat-inspector stack tight" aria-label="Card">
      <Frame face={face} />
      {permanent && <Condition view={view} permanent={permanent} />}
      {face.notes.map((note) => (
        <p key={note} className="warn small">
          {note}
        </p>
      ))}
    </section>
  );
}

function Condition({ view, permanent }: { view: View; permanent: Permanent }) {
  const { id, hex, unit, counters, is_tapped, is_commander } = permanent;
  const attached = view.permanents.filter((each) => each.host === id);
  const under = hex === null || !unit ? [] : standingOn(view, hex).slice(1);
  const facts = [
    unit && `Now ${unit.power}/${unit.toughness}`,
    unit && `${plural(unit.speed, "hex", "hexes")} a beat`,
    unit?.damage && `${unit.damage} damage`,
    unit?.is_new && "just arrived",
    is_tapped && "tapped",
    is_commander && "commander",
    ...Object.entries(counters).map(([kind, count]) => plural(count, `${kind} counter`)),
    ...attached.map((each) => `with ${titleOf(view, each.id)}`),
    ...under.map((each) => `on ${titleOf(view, each.id)}`),
  ];
  return (
    <>
      <p className="small">{capital(facts.filter(Boolean).join(" · "))}</p>
      <ul className="beat-keywords small">
        {unit?.keywords.map((keyword) => (
          <li key={keyword}>
            {glyphOf(keyword) && (
              <svg className="icon" viewBox="0 0 24 24" width={14} height={14} aria-hidden="true">
                <path d={glyphOf(keyword)} />
              </svg>
            )}
            {keyword}
          </li>
        ))}
      </ul>
    </>
  );
}

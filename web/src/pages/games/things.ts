import type { Shapes } from "../../api/client";
import type { Printed } from "../../cards/Card";
import { LETTERS } from "../../cards/Mana";
import { capital, spaced } from "../../ui/words";

export type Thing = Shapes["Thing"];

/** A land is tinted by its basic types. */
export const colorsOf = ({ colors, subtypes, types }: Thing) =>
  (types.includes("land") ? subtypes : colors).map((each) => LETTERS[each] ?? "").join("");

export const spoken = ({ player, name }: Shapes["Identity"]) =>
  player === null ? (name ?? "a card") : `Player ${player}`;

export function notesOn(thing: Thing): string[] {
  const { attacking, blocking, attached_to: host } = thing;
  const notes = [
    ...(thing.power === null ? [] : thing.keywords.map(spaced)),
    attacking && (attacking.player === null ? `attacks ${spoken(attacking)}` : "attacking"),
    blocking && `blocks ${spoken(blocking)}`,
    host && `on ${spoken(host)}`,
    thing.damage > 0 && `${thing.damage} damage`,
    thing.summoning_sick && "summoning sick",
    thing.position !== null && `card ${thing.position + 1}`,
    thing.x > 0 && `X = ${thing.x}`,
    thing.targets.length > 0 && `→ ${thing.targets.map(spoken).join(", ")}`,
    ...Object.entries(thing.chosen).map(([quality, chosen]) => `${quality}: ${chosen}`),
    ...thing.designations,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function printed(thing: Thing, text: string): Printed {
  const types = thing.types.map(capital).join(" ") || "Ability";
  const gained = thing.keywords.map(spaced).filter((word) => !text.toLowerCase().includes(word));
  return {
    name: thing.name ?? "",
    cost: thing.cost ?? "",
    colors: colorsOf(thing),
    type_line: [types, thing.subtypes.join(" ")].filter(Boolean).join(" - "),
    text: [text || thing.text, capital(gained.join(", "))].join("\n"),
    size: thing.power === null ? "" : `${thing.power}/${thing.toughness}`,
  };
}

export function everything({ players, stack }: Shapes["View"]): Thing[] {
  const zones = ["battlefield", "hand", "library", "graveyard", "exile", "command"] as const;
  return [
    ...stack,
    ...players.flatMap((player) => [
      ...player.phased_out,
      ...zones.flatMap((zone) => player[zone].cards),
    ]),
  ];
}

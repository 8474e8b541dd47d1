import type { Shapes } from "../../api/client";
import type { Choices } from "../../ui/Fields";

export type Opponent = Shapes["BeatMatch"]["opponent"];

export const OPPONENTS: Record<Opponent, string> = {
  reader: "Reader",
  "all-in": "All-in",
  turtle: "Turtle",
  person: "Another person",
  guide: "Sparring partner",
};

export const PACES: Choices<string> = [0.5, 0.75, 1, 1.5, 2, 4, 16].map((pace) => [
  String(pace),
  `${pace}× pace`,
]);

const ENDINGS: Record<string, string> = {
  life: "A Nexus fell.",
  commander_damage: "A commander dealt 21 damage.",
  concession: "It was conceded.",
  empty_library: "A library ran out.",
  poison: "Poison did it.",
  effect: "A card ended it.",
  beat_limit: "The last beat has passed.",
  loop: "It went into an endless loop.",
  object_limit: "There were too many objects.",
};

export const endingOf = ({ reason }: Shapes["MatchEnd"]) => ENDINGS[reason] ?? "";

export function standingOf({ ending, names }: Pick<Shapes["BeatReplay"], "ending" | "names">) {
  if (!ending) return "Unfinished";
  return ending.winner === null ? "A draw" : `${names[ending.winner]} won`;
}

export const versus = (names: string[]) => names.join(" against ");

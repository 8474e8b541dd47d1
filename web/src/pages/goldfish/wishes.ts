import type { Shapes } from "../../api/client";

/** A property that is being written. */
export interface Wish {
  key: number;
  english: string;
  /** Its code, and the deck and the English that the code was made or last checked for. */
  compiled?: { property: Shapes["Property"]; deck: string; english: string };
  /** Changes to the code that have not been checked yet. */
  edit?: { when: string; code: string };
}

export const MOST_WISHES = 16;

export function obstacleTo({ compiled, edit, english }: Wish, deck: string): string | undefined {
  if (edit) return "has changes that are not checked yet";
  if (!compiled) return "is not compiled yet";
  if (compiled.property.problem) return "has no valid code";
  if (compiled.property.confidence === null) return undefined;
  if (compiled.english !== english) return "has changed since it was compiled";
  return compiled.deck === deck ? undefined : "was compiled for another deck";
}

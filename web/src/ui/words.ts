export const count = (value: number) => value.toLocaleString("en");

export const plural = (value: number, noun: string, many = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : many}`;

export const percent = (rate: number | null | undefined, digits = 1) =>
  rate == null ? "–" : `${(100 * rate).toFixed(digits)}%`;

/** A change of a rate, in percentage points. */
export const points = (change: number, digits = 1) => {
  const size = Math.abs(100 * change).toFixed(digits);
  return Number(size) === 0 ? size : `${change < 0 ? "−" : "+"}${size}`;
};

export const span = (ends: readonly number[], show: (end: number) => string = percent) =>
  ends.map((end) => show(end)).join(" to ");

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const spaced = (name: string) => name.replaceAll("_", " ");

export const moment = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const listIn = (text: string, separator: RegExp) =>
  text
    .split(separator)
    .map((each) => each.trim())
    .filter(Boolean);

const STEPS: Record<string, string> = {
  opening: "opening hands",
  main1: "first main phase",
  main2: "second main phase",
  begin_combat: "beginning of combat",
  end_combat: "end of combat",
  end: "end step",
};

export const stepName = (step: string) => STEPS[step] ?? spaced(step);

/** Gives each item a key, for a list that is only ever replaced whole. */
export const numbered = <Item>(items: readonly Item[]) =>
  items.map((item, place) => [item, place] as const);

/** The keys to this browser's seats, by match or by invitation. The server lists none. */

const STORE = "apnap.beat-seats";
const MOST_KEPT = 40;

function kept(): [name: string, key: string][] {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "[]");
  } catch {
    return [];
  }
}

export const keyFor = (name: string) => kept().find(([each]) => each === name)?.[1];

export function keepKey(name: string, key: string) {
  try {
    localStorage.setItem(STORE, JSON.stringify([[name, key], ...kept()].slice(0, MOST_KEPT)));
  } catch {
    // With storage off or full, the page's address still leads to the seat.
  }
}

export const seatPath = (key: string) => `/beat/play/${key}`;

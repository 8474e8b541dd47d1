export const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(value, most));

/** Things with the same key, as one, in the order in which they first come. */
export function alike<Thing>(things: Thing[], keyOf: (thing: Thing) => string = JSON.stringify) {
  const groups = new Map<string, { key: string; first: Thing; all: Thing[]; count: number }>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key) ?? { key, first: thing, all: [], count: 0 };
    group.count = group.all.push(thing);
    groups.set(key, group);
  }
  return [...groups.values()];
}

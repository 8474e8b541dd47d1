import { type ReactNode, useState } from "react";
import { count } from "../../ui/words";

const AT_FIRST = 20;

/** The first of many items, and a button for more. */
export function Paged<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (some: Item[]) => ReactNode;
}) {
  const [most, setMost] = useState(AT_FIRST);
  if (items.length === 0) return <p className="empty">Nothing matches.</p>;
  return (
    <>
      {children(items.slice(0, most))}
      {items.length > most && (
        <button type="button" onClick={() => setMost(most * 4)}>
          Show more of the {count(items.length)}
        </button>
      )}
    </>
  );
}

import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef } from "react";
import { Symbols } from "../../../cards/Mana";
import { Icon } from "../../../ui/Icon";
import { clamp } from "../../../ui/values";
import { numbered, plural } from "../../../ui/words";
import { ending, NONE, type Outline, type Row } from "./outline";

const ROW_HEIGHT = 28;
const ROWS_A_PAGE = 14;
const INDENT = 16;
// More than are ever in sight. A row takes over the elements of the one that had its slot.
const SLOTS = 32;

export function Circle({ status, label }: { status: string; label?: string }) {
  return (
    <span
      className={`circle ${status}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
      title={label}
    />
  );
}

interface Props {
  outline: Outline;
  rows: Row[];
  selected: number;
  select: (node: number) => void;
  setOpen: (nodes: number[], isOpen: boolean) => void;
}

/** Only the rows in sight are in the page. */
export function Rows({ outline, rows, selected, select, setOpen }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const place = useMemo(() => rows.findIndex((row) => row.node === selected), [rows, selected]);
  useEffect(() => {
    if (place >= 0) list.scrollToIndex(place);
  }, [list, place]);

  const onKeyDown = (event: React.KeyboardEvent) => {
    const row = rows[place];
    const goTo = (to: number) => select(rows[clamp(to, 0, rows.length - 1)]?.node ?? 0);
    const actions: Record<string, () => void> = {
      ArrowDown: () => goTo(place + 1),
      ArrowUp: () => goTo(place - 1),
      PageDown: () => goTo(place + ROWS_A_PAGE),
      PageUp: () => goTo(place - ROWS_A_PAGE),
      Home: () => goTo(0),
      End: () => goTo(rows.length),
      Enter: () => setOpen([selected], !row?.isOpen),
      ArrowRight: () => (row?.isOpen ? goTo(place + 1) : setOpen([selected], true)),
      ArrowLeft: () => {
        if (row?.isOpen) setOpen([selected], false);
        else if (outline.holder(selected) !== NONE) select(outline.holder(selected));
      },
    };
    if (!actions[event.key] || event.altKey) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  return (
    <div
      ref={scroller}
      className="tree scroll"
      role="tree"
      aria-label="Lines of play"
      aria-activedescendant={`node-${selected}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const onClick = () => {
            if (row.node === selected || !row.isOpen) setOpen([row.node], !row.isOpen);
            select(row.node);
          };
          return (
            <TreeRow
              key={index % SLOTS}
              {...{ outline, row, start, onClick }}
              isSelected={row.node === selected}
            />
          );
        })}
      </div>
    </div>
  );
}

interface RowProps {
  outline: Outline;
  row: Row;
  start: number;
  isSelected: boolean;
  onClick: () => void;
}

function TreeRow({ outline, row, start, isSelected, onClick }: RowProps) {
  const { node, level, isHead, hasRows, isOpen } = row;
  const isFolded = isHead && !isOpen;
  const end = ending(outline, isFolded ? (outline.end[node] ?? node) : node);
  const others = outline.sideLines(node).length;
  const more =
    isFolded && hasRows
      ? plural(outline.weight[node] ?? 0, "node")
      : others > 0 && plural(others, "other move");
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys
    <div
      id={`node-${node}`}
      role="treeitem"
      tabIndex={-1}
      aria-level={level}
      aria-selected={isSelected}
      aria-expanded={hasRows ? isOpen : undefined}
      className={outline.isWinning(node) ? "winning" : undefined}
      style={{ translate: `0 ${start}px`, height: ROW_HEIGHT, paddingLeft: (level - 1) * INDENT }}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[role=tree]")?.focus();
        onClick();
      }}
    >
      <span className="twist">{hasRows && <Icon name="forward" size={14} />}</span>
      {numbered(outline.word("properties", node).split(" ")).map(([status, place]) => (
        <Circle key={place} status={status} label={`Property ${place + 1} ${status}`} />
      ))}
      <span className="muted turn">
        T{outline.tree.nodes.turn[outline.parent(node)] ?? outline.tree.nodes.turn[node]}
      </span>
      {isHead && <span className="muted">↳</span>}
      <span className="move">
        <Symbols text={outline.word("move", node) || "The game begins"} />
      </span>
      {outline.isWinning(node) && <span className="unseen">on the winning line</span>}
      {more && <span className="muted small more">{more}</span>}
      {end && (
        <span className={`small why ${end.tone}`} title={end.words}>
          {end.words}
        </span>
      )}
    </div>
  );
}

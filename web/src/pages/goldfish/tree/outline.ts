import type { Shapes } from "../../../api/client";

export const NONE = -1;

export interface Row {
  node: number;
  level: number;
  /** It begins a side line, which is folded under it. */
  isHead: boolean;
  hasRows: boolean;
  isOpen: boolean;
}

/**
 * A search tree, read as a game is annotated: a main line, with the side lines folded under it.
 * From each node the line goes on with the winning child, or else the largest, so that it nests
 * only logarithmically deep. Parents come before their children, so nothing needs recursion.
 */
export class Outline {
  readonly size: number;
  readonly children: number[][];
  /** By node: how many it has below it with itself, its next in line, and its line's last. */
  readonly weight: Int32Array;
  readonly next: Int32Array;
  readonly end: Int32Array;

  constructor(readonly tree: Shapes["Tree"]) {
    this.size = tree.nodes.parent.length;
    this.children = Array.from({ length: this.size }, () => []);
    this.weight = new Int32Array(this.size).fill(1);
    this.next = new Int32Array(this.size).fill(NONE);
    this.end = new Int32Array(this.size);
    for (let node = 1; node < this.size; node++) this.children[this.parent(node)]?.push(node);
    for (let node = this.size - 1; node >= 0; node--) {
      let [next, best, weight] = [NONE, 0, 1];
      for (const child of this.children[node] ?? []) {
        const size = this.weight[child] ?? 1;
        const rank = this.isWinning(child) ? Infinity : size;
        weight += size;
        if (rank > best) [next, best] = [child, rank];
      }
      this.weight[node] = weight;
      this.next[node] = next;
      this.end[node] = this.end[next] ?? node;
    }
  }

  parent = (node: number) => this.tree.nodes.parent[node] ?? NONE;
  isWinning = (node: number) => this.tree.nodes.is_winning[node] === 1;
  isHead = (node: number) => node > 0 && this.next[this.parent(node)] !== node;
  sideLines = (node: number) => this.children[node]?.filter(this.isHead) ?? [];

  word(column: "move" | "step" | "properties" | "fate" | "reason" | "mana_pool", node: number) {
    return this.tree.words[this.tree.nodes[column][node] ?? NONE] ?? "";
  }

  /** The row that a node's row is folded under. */
  holder(node: number) {
    if (this.isHead(node)) return this.parent(node);
    let above = node;
    while (above > 0 && !this.isHead(above)) above = this.parent(above);
    return above > 0 ? above : NONE;
  }

  rows(isOpen: (node: number) => boolean): Row[] {
    const rows: Row[] = [];
    const waiting = [{ node: 0, level: 1 }];
    for (let top = waiting.pop(); top; top = waiting.pop()) {
      const { node, level } = top;
      const [isHead, sides, next] = [
        this.isHead(node),
        this.sideLines(node),
        this.next[node] ?? NONE,
      ];
      const hasRows = sides.length > 0 || (isHead && next !== NONE);
      const row = { node, level, isHead, hasRows, isOpen: hasRows && isOpen(node) };
      rows.push(row);
      if (next !== NONE && (row.isOpen || !isHead))
        waiting.push({ node: next, level: level + Number(isHead) });
      if (row.isOpen)
        for (const side of sides.reverse()) waiting.push({ node: side, level: level + 1 });
    }
    return rows;
  }
}

const FATES: Record<string, [words: string, tone: string]> = {
  won: ["every property is met", "good"],
  open: ["not searched to its end", "warn"],
  repeated: ["", "muted"],
};

/** How a node's line ended there, if it did. */
export function ending(outline: Outline, node: number) {
  const fate = outline.word("fate", node);
  if (fate === "searched" || (fate === "open" && outline.next[node] !== NONE)) return undefined;
  const [words, tone] = FATES[fate] ?? ["", "bad"];
  return { words: words || outline.word("reason", node) || fate, tone };
}

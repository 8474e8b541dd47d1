import { useMemo } from "react";
import { useWidth } from "../../../ui/hooks";
import { ending, type Outline } from "./outline";

const HEIGHT = 120;
const TONES = ["winning", "good", "warn", "bad", "muted", "inner"] as const;

/** Each node's place in an icicle plot: as wide as its leaves are many, under its parent. */
function layOut(outline: Outline) {
  const [left, leaves, depth] = [0, 0, 0].map(() => new Int32Array(outline.size)) as [
    Int32Array,
    Int32Array,
    Int32Array,
  ];
  for (let node = outline.size - 1; node >= 0; node--) {
    leaves[node] =
      outline.children[node]?.reduce((sum, child) => sum + (leaves[child] ?? 0), 0) || 1;
  }
  outline.children.forEach((children, node) => {
    let edge = left[node] ?? 0;
    for (const child of children) {
      left[child] = edge;
      depth[child] = (depth[node] ?? 0) + 1;
      edge += leaves[child] ?? 0;
    }
  });
  const [across, down] = [leaves[0] ?? 1, depth.reduce((a, b) => Math.max(a, b)) + 1];
  return (node: number) => ({
    x: (left[node] ?? 0) / across,
    y: (depth[node] ?? 0) / down,
    width: (leaves[node] ?? 0) / across,
    height: 1 / down,
  });
}

interface Props {
  outline: Outline;
  selected: number;
  onPick: (node: number) => void;
}

/** The whole tree at a glance. It is drawn once, in a layer for each tone, which CSS colours. */
export function Overview({ outline, selected, onPick }: Props) {
  const [ref, width] = useWidth();
  const boxOf = useMemo(() => layOut(outline), [outline]);
  const paths = useMemo(() => {
    const drawn = new Map<string, Set<string>>(TONES.map((tone) => [tone, new Set()]));
    for (let node = 0; node < outline.size && width > 0; node++) {
      const tone = outline.isWinning(node) ? "winning" : (ending(outline, node)?.tone ?? "inner");
      const box = boxOf(node);
      // Whole pixels, so that the many nodes within one are drawn once.
      const across = Math.max(Math.round(box.width * width) - 1, tone === "winning" ? 3 : 1);
      const down = Math.max(box.height * HEIGHT - 1, 1).toFixed(1);
      drawn
        .get(tone)
        ?.add(
          `M${Math.round(box.x * width)} ${(box.y * HEIGHT).toFixed(1)}h${across}v${down}h-${across}z`,
        );
    }
    return [...drawn]
      .reverse()
      .map(([tone, boxes]) => <path key={tone} className={tone} d={[...boxes].join("")} />);
  }, [outline, boxOf, width]);

  const pick = (event: React.PointerEvent) => {
    const bounds = event.currentTarget.getBoundingClientRect();
    const [x, y] = [(event.clientX - bounds.left) / width, (event.clientY - bounds.top) / HEIGHT];
    const isHit = (node: number) => {
      const box = boxOf(node);
      return box.y <= y && box.x <= x && x < box.x + box.width;
    };
    let node = 0;
    for (
      let below: number | undefined = 0;
      below !== undefined;
      below = outline.children[node]?.find(isHit)
    )
      node = below;
    onPick(node);
  };
  const box = boxOf(selected);
  return (
    <div ref={ref} className="overview" style={{ height: HEIGHT }} onPointerDown={pick}>
      <svg width={width} height={HEIGHT} role="img" aria-label="A map of the whole tree">
        {paths}
      </svg>
      <span
        style={{
          left: box.x * width,
          top: box.y * HEIGHT,
          width: box.width * width,
          height: box.height * HEIGHT,
        }}
      />
    </div>
  );
}

import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, result, type Shapes } from "../../../api/client";
import { Segments } from "../../../ui/Fields";
import { useParameter } from "../../../ui/hooks";
import { Loaded } from "../../../ui/Loaded";
import { Panel } from "../../../ui/Page";
import { plural } from "../../../ui/words";
import { NodeBoard } from "./NodeBoard";
import { Overview } from "./Overview";
import { NONE, Outline } from "./outline";
import { Circle, Rows } from "./Rows";
import "./tree.css";

const OUTCOMES: Record<string, string> = { win: "A win", loss: "A loss", timeout: "A time-out" };

export function Trees({ run, result: goldfish }: { run: number; result: Shapes["Goldfish"] }) {
  const [chosen, choose] = useParameter("tree", "0");
  const tree = goldfish.trees[Number(chosen)] ? Number(chosen) : 0;
  const query = useQuery({
    queryKey: ["tree", run, tree],
    queryFn: () =>
      result(api.GET("/api/goldfish/{run}/trees/{tree}", { params: { path: { run, tree } } })),
    staleTime: Infinity,
    structuralSharing: false,
  });
  const choices = goldfish.trees.map(({ deck, outcome }, place) => {
    const whose = goldfish.versus ? ` of ${(deck ? goldfish.versus : goldfish).deck}` : "";
    return [`${place}`, (OUTCOMES[outcome] ?? outcome) + whose] as const;
  });
  const properties = goldfish.properties.map(({ text, when }) => text || when);
  return (
    <Panel
      title="Search tree"
      actions={<Segments label="Game" choices={choices} value={`${tree}`} onChange={choose} />}
    >
      <Loaded query={query}>
        {(data) => <Viewer key={tree} tree={data} properties={properties} />}
      </Loaded>
    </Panel>
  );
}

function Viewer({ tree, properties }: { tree: Shapes["Tree"]; properties: string[] }) {
  const outline = useMemo(() => new Outline(tree), [tree]);
  const [selected, select] = useState(0);
  // `toggled` are the rows that differ from the rest.
  const [folding, setFolding] = useState({ allOpen: false, toggled: new Set<number>() });
  const rows = useMemo(
    () => outline.rows((node) => folding.allOpen !== folding.toggled.has(node)),
    [outline, folding],
  );

  const setOpen = (nodes: number[], isOpen: boolean) =>
    setFolding((before) => {
      const toggled = new Set(before.toggled);
      for (const node of nodes) toggled[isOpen === before.allOpen ? "delete" : "add"](node);
      return toggled.size === before.toggled.size ? before : { ...before, toggled };
    });
  const reveal = (node: number) => {
    const holders = [];
    for (let up = outline.holder(node); up !== NONE; up = outline.holder(up)) holders.push(up);
    setOpen(holders, true);
    select(node);
  };
  const foldAll = (allOpen: boolean) => {
    setFolding({ allOpen, toggled: new Set() });
    if (!allOpen) select(0);
  };

  return (
    <>
      {outline.children.some((each) => each.length > 1) && (
        <Overview outline={outline} selected={selected} onPick={reveal} />
      )}
      <div className="row">
        <p className="row grow muted small key">
          {plural(outline.size, "node")}
          {["met", "open", "dead"].map((status) => (
            <span key={status}>
              <Circle status={status} /> {status}
            </span>
          ))}
        </p>
        {outline.isWinning(0) && (
          <button type="button" onClick={() => reveal(outline.end[0] ?? 0)}>
            Go to the win
          </button>
        )}
        <button type="button" onClick={() => foldAll(true)}>
          Unfold all
        </button>
        <button type="button" onClick={() => foldAll(false)}>
          Fold all
        </button>
      </div>
      <div className="tree-viewer">
        <Rows {...{ outline, rows, selected, select, setOpen }} />
        <NodeBoard outline={outline} node={selected} properties={properties} />
      </div>
    </>
  );
}

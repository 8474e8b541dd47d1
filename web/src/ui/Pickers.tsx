import type { Shapes } from "../api/client";
import { useAbout, useDecks } from "../api/common";
import { type Bound, SelectField } from "./Fields";
import { capital } from "./words";

export type Agent = Shapes["About"]["agents"][number];

const AGENTS: Record<Agent, string> = {
  heuristic: "Heuristic (fast)",
  mcts: "MCTS (strong, slow)",
  alphabeta: "Alpha-beta (slow)",
  random: "Random",
  first: "First option",
};

export function AgentPicker(props: Bound<Agent>) {
  const agents = useAbout().data?.agents ?? [];
  return <SelectField {...props} choices={agents.map((each) => [each, AGENTS[each]] as const)} />;
}

/** With `none`, the first choice is no deck. */
export function DeckPicker({ none, ...props }: Bound<string> & { none?: string }) {
  const decks = useDecks().data ?? [];
  const choices = decks.map(({ id, name }) => [id, name] as const);
  const isKnown = decks.some(({ id }) => id === props.value);
  const first = none ? [["", none] as const] : [];
  const gone = isKnown || (none && !props.value) ? [] : [[props.value, "Choose a deck"] as const];
  return <SelectField {...props} choices={[...gone, ...first, ...choices]} />;
}

export function FormatPicker({ none, ...props }: Bound<string> & { none: string }) {
  const formats = (useAbout().data?.formats ?? []).map((each) => [each, capital(each)] as const);
  return <SelectField {...props} choices={[["", none], ...formats]} />;
}

import { useState } from "react";
import { Link } from "wouter";
import type { Shapes } from "../../api/client";
import type { Face } from "../../cards/Card";
import { CardDialog } from "../../cards/Gallery";
import { Cost } from "../../cards/Mana";
import { IconButton } from "../../ui/Icon";
import { Panel } from "../../ui/Page";
import { type Change, type Deck, ZONES, type Zone } from "./queries";

type Line = Shapes["DeckLine"];

export interface ListProps {
  deck: Deck;
  change: Change | undefined;
  glance: (card: Face) => void;
}

// A card of several types goes under the first of them here.
const TYPES = {
  creature: "Creatures",
  land: "Lands",
  planeswalker: "Planeswalkers",
  instant: "Instants",
  sorcery: "Sorceries",
  artifact: "Artifacts",
  enchantment: "Enchantments",
};
const SPELLS = Object.values(TYPES).filter((title) => title !== TYPES.land);
const GROUPS = [
  ZONES.commanders,
  ...SPELLS,
  "Others",
  TYPES.land,
  ZONES.sideboard,
  ZONES.maybeboard,
];

function groupOf({ zone, card }: Line) {
  if (zone !== "main") return ZONES[zone];
  return Object.entries(TYPES).find(([type]) => card.types.includes(type))?.[1] ?? "Others";
}

const inOrder = (a: Line, b: Line) =>
  a.card.mana_value - b.card.mana_value || a.card.name.localeCompare(b.card.name);

const grouped = (all: Line[]) =>
  GROUPS.map((title) => ({
    title,
    lines: all.filter((line) => groupOf(line) === title).sort(inOrder),
  })).filter(({ lines }) => lines.length);

export const asListed = (all: Line[]) => grouped(all).flatMap(({ lines }) => lines);

export function CardList({ deck, change, glance }: ListProps) {
  const [open, setOpen] = useState<Line>();
  const groups = grouped(deck.lines);
  if (groups.length === 0)
    return <p className="empty">No cards yet. Search above, or paste a list under Text.</p>;
  return (
    <Panel>
      <div className="deck-list">
        {groups.map(({ title, lines }) => (
          <section key={title} aria-label={title}>
            <h3>
              {title} · {lines.reduce((total, line) => total + line.count, 0)}
            </h3>
            <ul>
              {lines.map((line) => (
                <Row
                  key={line.card.name}
                  {...{ line, change, glance }}
                  open={() => setOpen(line)}
                />
              ))}
            </ul>
          </section>
        ))}
      </div>
      {open && (
        <CardDialog card={open.card} onClose={() => setOpen(undefined)}>
          {(close) => <Moves deck={deck} line={open} change={change} close={close} />}
        </CardDialog>
      )}
    </Panel>
  );
}

function Row({
  line,
  change,
  glance,
  open,
}: Omit<ListProps, "deck"> & { line: Line; open: () => void }) {
  const { zone, card, count } = line;
  const add = (more: number) => () => change?.([{ zone, card: card.name, more }]);
  return (
    <li onPointerEnter={() => glance(card)} onFocus={() => glance(card)}>
      <span className="copies">{count}</span>
      <button type="button" className="plain grow" onClick={open}>
        {card.name}
      </button>
      {!card.supported && <span className="badge bad">not modelled</span>}
      <Cost cost={card.cost} />
      {change && (
        <span className="steppers">
          <IconButton icon="minus" label={`One fewer ${card.name}`} onClick={add(-1)} />
          <IconButton icon="plus" label={`One more ${card.name}`} onClick={add(1)} />
        </span>
      )}
    </li>
  );
}

function Moves({
  deck,
  line,
  change,
  close,
}: Omit<ListProps, "glance"> & { line: Line; close: () => void }) {
  const card = line.card.name;
  const moveTo = (zone: Zone) => {
    change?.([
      { zone: line.zone, card, more: -1 },
      { zone, card, more: 1 },
    ]);
    close();
  };
  const others = (Object.keys(ZONES) as Zone[]).filter((zone) => change && zone !== line.zone);
  return (
    <div className="stack tight">
      <Link
        className="button"
        href={`/decks/${deck.id}?${new URLSearchParams({ tab: "swaps", card })}`}
      >
        Find a substitute
      </Link>
      {others.map((zone) => (
        <button key={zone} type="button" onClick={() => moveTo(zone)}>
          Move one to {ZONES[zone].toLowerCase()}
        </button>
      ))}
    </div>
  );
}

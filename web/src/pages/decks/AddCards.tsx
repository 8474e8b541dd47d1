import { useState } from "react";
import { Cost } from "../../cards/Mana";
import { Search } from "../../cards/Search";
import { Segments } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { Panel } from "../../ui/Page";
import type { ListProps } from "./CardList";
import { type Change, ZONES, type Zone } from "./queries";

const CHOICES = (["main", "sideboard", "commanders"] as const).map(
  (zone) => [zone, ZONES[zone]] as const,
);

export function AddCards({ deck, change, glance }: ListProps & { change: Change }) {
  const [zone, setZone] = useState<Zone>("main");
  const held = (name: string) =>
    deck.lines.find((line) => line.zone === zone && line.card.name === name)?.count;
  return (
    <Panel
      title="Add cards"
      actions={<Segments label="Add to" choices={CHOICES} value={zone} onChange={setZone} />}
    >
      <Search>
        {(cards) => (
          <ul className="found scroll">
            {cards.map((card) => (
              <li key={card.name}>
                <button
                  type="button"
                  aria-label={`Add ${card.name}`}
                  onClick={() => change([{ zone, card: card.name, more: 1 }])}
                  onFocus={() => glance(card)}
                  onPointerEnter={() => glance(card)}
                >
                  <Icon name="plus" size={15} />
                  {card.name}
                  <span className="muted small grow type">{card.type_line}</span>
                  {!card.supported && <span className="badge bad">not modelled</span>}
                  {held(card.name) && <span className="badge good">{held(card.name)} in</span>}
                  <Cost cost={card.cost} />
                </button>
              </li>
            ))}
          </ul>
        )}
      </Search>
    </Panel>
  );
}

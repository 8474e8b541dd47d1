import { useKeys } from "../../../ui/hooks";
import type { View } from "../wire";
import { Frame, usePointing } from "./Inspector";
import type { Orders } from "./orders";

export function Hand({ view, orders }: { view: View; orders?: Orders }) {
  const pointing = usePointing();
  const { command = [], hand = [], commander_tax: tax = 0 } = view.sides[view.seat] ?? {};
  const cards = [
    ...command.map((card, place) => ({ ...card, isHero: true, key: place === 0 ? "c" : "" })),
    ...hand.map((card, place) => ({
      ...card,
      isHero: false,
      key: place < 9 ? `${place + 1}` : "",
    })),
  ];
  useKeys(Object.fromEntries(cards.map(({ id, key }) => [key, () => orders?.playCard(id)])));
  return (
    <ul className="beat-hand" aria-label="Hand">
      {cards.map(({ id, face, isHero, key }) => {
        const frame = view.faces[face];
        const canPlay = view.offers.some((each) => each.card === id);
        return (
          <li key={id} className={isHero ? "hero" : ""}>
            <button
              type="button"
              aria-label={`${frame?.name}${canPlay ? ", playable" : ""}`}
              aria-pressed={orders?.plays.making?.offer.card === id}
              className={canPlay ? "playable" : ""}
              draggable={canPlay && orders !== undefined}
              onClick={() => orders?.playCard(id)}
              onDragStart={() => orders?.plays.begin(view.offers.filter((it) => it.card === id))}
              {...pointing(face)}
            >
              {frame && <Frame face={frame} />}
              <span className="beat-tag">
                {orders && key && <kbd>{key.toUpperCase()}</kbd>}
                {isHero && `Hero${tax ? ` +${tax}` : ""}`}
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

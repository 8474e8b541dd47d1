import { Symbols } from "../../../cards/Mana";
import type { Line } from "../line";
import { find, ownUnits, titleOf } from "../things";
import type { View } from "../wire";
import { usePointing } from "./Inspector";
import type { Orders } from "./orders";

/** Each attacker that can be blocked, with a switch for each unit that could. */
export function Blocks({ line, view }: { line: Line; view: View }) {
  const pointing = usePointing();
  const own = ownUnits(view);
  const attackers = [...new Set(own.flatMap((each) => each.unit?.plan?.can_block ?? []))];
  if (attackers.length === 0) return null;
  return (
    <section className="beat-blocks stack tight" aria-label="Blocks">
      <h3>Blocks</h3>
      {attackers.map((id) => {
        const { unit, face } = find(view, id) ?? {};
        const able = own.filter((each) => each.unit?.plan?.can_block.includes(id));
        return (
          <fieldset key={id} className="row">
            <legend {...pointing(face, id)}>
              {titleOf(view, id)} {unit?.power}/{unit?.toughness} →{" "}
              {titleOf(view, unit?.attacking ?? -1)}
              {unit && unit.least_blockers > 1 && ` (takes ${unit.least_blockers})`}
            </legend>
            {able.map((each) => {
              const isOn = each.unit?.blocking === id;
              const target = isOn ? undefined : id;
              return (
                <button
                  key={each.id}
                  type="button"
                  aria-pressed={isOn}
                  onClick={() => line.command({ kind: "block", unit: each.id, target })}
                  {...pointing(each.face, each.id)}
                >
                  {titleOf(view, each.id)} {each.unit?.power}/{each.unit?.toughness}
                </button>
              );
            })}
          </fieldset>
        );
      })}
    </section>
  );
}

/** Every play that is not of a card in the hand, with those of the selected units first. */
export function Abilities({ view, orders }: { view: View; orders: Orders }) {
  const pointing = usePointing();
  const { hand = [], command = [] } = view.sides[view.seat] ?? {};
  const elsewhere = view.sides.flatMap((side) => [...side.graveyard, ...side.exile]);
  const rank = (card: number) => Number(!orders.selected.some((each) => each.id === card));
  const offers = view.offers
    .filter(({ card }) => ![...hand, ...command].some((each) => each.id === card))
    .sort((one, other) => rank(one.card) - rank(other.card));
  if (offers.length === 0) return null;
  return (
    <section className="beat-abilities stack tight" aria-label="Abilities">
      <h3>Abilities</h3>
      {offers.map((offer) => {
        const { card, verb, way, label } = offer;
        const face = (find(view, card) ?? elsewhere.find((each) => each.id === card))?.face;
        return (
          <button
            key={`${card} ${verb} ${way}`}
            type="button"
            onClick={() => orders.plays.begin([offer])}
            {...pointing(face, card)}
          >
            <strong>{face && view.faces[face]?.name}</strong> <Symbols text={label} />
          </button>
        );
      })}
    </section>
  );
}

import type { Shapes } from "../../../api/client";
import { Symbols } from "../../../cards/Mana";
import { DialogButton } from "../../../ui/Dialog";
import type { View } from "../wire";
import { Frame } from "./Inspector";

const LETHAL_FROM_A_COMMANDER = 21;

export function SidePanel({ view, seat, title }: { view: View; seat: number; title: string }) {
  const side = view.sides[seat];
  if (!side) return null;
  const isOwn = seat === view.seat;
  return (
    <section className="beat-side" aria-label={title}>
      <div className="beat-who">
        <div>
          <h2>{side.name}</h2>
          <p className="muted small">{title}</p>
        </div>
        <strong role="img" aria-label={`${side.life} life`}>
          {side.life}
        </strong>
      </div>
      <dl>
        <Count name="Mana" value={side.mana} />
        <Count name="Hand" value={side.hand_size} />
        <Count name="Library" value={side.library_size} />
      </dl>
      <div className="row small">
        {side.has_land_drop && <span className="badge good">land to play</span>}
        {side.pool && <Symbols text={side.pool} />}
        {side.poison > 0 && <span className="badge warn">{side.poison} poison</span>}
        {side.commander_damage > 0 && (
          <span className="badge warn">
            {side.commander_damage}/{LETHAL_FROM_A_COMMANDER} commander damage
          </span>
        )}
        <Pile view={view} name="Graveyard" cards={side.graveyard} />
        <Pile view={view} name="Exile" cards={side.exile} />
        {!isOwn && <Pile view={view} name="Command" cards={side.command} />}
        {!isOwn && <Pile view={view} name="Known" cards={side.hand} />}
      </div>
    </section>
  );
}

function Count({ name, value }: { name: string; value: number }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Pile({ view, name, cards }: { view: View; name: string; cards: Shapes["Held"][] }) {
  if (cards.length === 0) return null;
  return (
    <DialogButton className="quiet" label={`${name} ${cards.length}`} title={name}>
      {() => (
        <ul className="gallery">
          {cards.map(({ id, face }) => (
            <li key={id}>{view.faces[face] && <Frame face={view.faces[face]} />}</li>
          ))}
        </ul>
      )}
    </DialogButton>
  );
}

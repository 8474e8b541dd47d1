import type { Shapes } from "../../api/client";
import { Panel } from "../../ui/Page";
import { alike } from "../../ui/values";
import { capital } from "../../ui/words";
import type { View } from "./queries";

type Thing = Shapes["RiftThing"];

const ZONES = ["legend", "champion", "hand", "runes", "base", "trash", "banishment"] as const;

/** Both seats are the user's, so every card that the position names is shown. */
export function Board({ view }: { view: View }) {
  const [first, second] = view.players.map((player) => (
    <Player key={player.name} player={player} view={view} />
  ));
  return (
    <>
      {first}
      <div className="rift-battlefields">
        {view.battlefields.map((field) => (
          <Battlefield key={field.name} field={field} view={view} />
        ))}
      </div>
      {second}
    </>
  );
}

function Player({ player, view }: { player: Shapes["RiftPlayer"]; view: View }) {
  const pool = [...(player.energy ? [`${player.energy} energy`] : []), ...player.power];
  const facts = [
    `${player.points} of ${view.victory_score} points`,
    `deck ${player.deck}`,
    player.xp > 0 && `${player.xp} XP`,
    pool.length > 0 && `pool: ${pool.join(" + ")}`,
  ];
  const marks = (
    <div className="row">
      {view.priority === player.name && <span className="badge rift-priority">priority</span>}
      {view.focus === player.name && <span className="badge rift-focus">focus</span>}
      <span className="muted small">{facts.filter(Boolean).join(" · ")}</span>
    </div>
  );
  return (
    <Panel title={player.name} actions={marks}>
      <dl className="rift-zones">
        {ZONES.map((zone) => (
          <Zone key={zone} title={capital(zone)} things={player[zone]} />
        ))}
      </dl>
    </Panel>
  );
}

function Battlefield({ field, view }: { field: Shapes["RiftBattlefield"]; view: View }) {
  const marks = (
    <div className="row">
      {!field.is_modelled && <span className="badge warn">not modelled</span>}
      {field.ongoing && <span className="badge rift-focus">{field.ongoing}</span>}
      <span className="muted small">
        {field.controller ? `controlled by ${field.controller}` : "uncontrolled"}
        {field.contested_by && `, contested by ${field.contested_by}`}
      </span>
    </div>
  );
  return (
    <Panel title={field.name} actions={marks} className={field.ongoing ? "rift-ongoing" : ""}>
      <dl className="rift-zones">
        {view.players.map(({ name }) => (
          <Zone key={name} title={name} things={field.units.filter((u) => u.player === name)} />
        ))}
        <Zone title="Facedown" things={field.facedown} />
      </dl>
    </Panel>
  );
}

function Zone({ title, things }: { title: string; things: Thing[] }) {
  if (things.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      <dd>
        <ul className="rift-things">
          {alike(things).map(({ key, first, count }) => (
            <Chip key={key} thing={first} copies={count} />
          ))}
        </ul>
      </dd>
    </>
  );
}

function Chip({ thing, copies }: { thing: Thing; copies: number }) {
  const facts = [
    thing.cost && `cost ${thing.cost}`,
    thing.might !== null && `might ${thing.might}`,
    ...thing.keywords,
    ...thing.statuses,
  ].filter(Boolean);
  return (
    <li data-domain={thing.domains[0]} data-exhausted={thing.statuses.includes("exhausted")}>
      <strong>{copies > 1 ? `${copies}× ${thing.name}` : thing.name}</strong>{" "}
      {facts.length > 0 && <span className="muted small">{facts.join(" · ")}</span>}
      {!thing.is_modelled && thing.kind !== "unknown" && (
        <span className="warn small">not modelled</span>
      )}
    </li>
  );
}

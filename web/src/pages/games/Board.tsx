import type { Shapes } from "../../api/client";
import { Symbols } from "../../cards/Mana";
import { Tile } from "../../cards/Tile";
import { alike } from "../../ui/values";
import { capital, numbered, spaced, stepName } from "../../ui/words";
import { type Frame, type Game, seatNames } from "./queries";
import { colorsOf, notesOn, spoken, type Thing } from "./things";

interface Props {
  game: Game;
  frame: Frame;
  inspect: (id: number | null) => void;
  choose: ((index: number) => void) | undefined;
}

const PHASES: [title: string, steps: string[]][] = [
  ["Begin", ["untap", "upkeep", "draw"]],
  ["Main", ["main1"]],
  [
    "Combat",
    [
      "begin_combat",
      "declare_attackers",
      "declare_blockers",
      "first_strike_damage",
      "combat_damage",
      "end_combat",
    ],
  ],
  ["Main 2", ["main2"]],
  ["End", ["end", "cleanup"]],
];

/** The viewer sits at the bottom, and the creatures of all face the middle. */
export function Board(props: Props) {
  const { seat, players, turn, step, active_player: active, stack, effects } = props.frame.view;
  const own = players[seat];
  return (
    <section className="panel board" aria-label="Board">
      {players
        .filter((player) => player !== own)
        .map((player) => (
          <Side key={player.seat} {...props} player={player} />
        ))}
      <div className="middle stack tight">
        <div className="row apart">
          <p>
            <strong>Turn {turn}</strong>{" "}
            <span className="muted">
              {seatNames(props.game)[active]}, {stepName(step)}
            </span>
          </p>
          <ol className="phases" aria-hidden="true">
            {PHASES.map(([title, steps]) => (
              <li key={title} className={steps.includes(step) ? "now" : undefined}>
                {title}
              </li>
            ))}
          </ol>
        </div>
        {stack.length > 0 && (
          <Things {...props} title="Stack, top first" things={stack} isTitled isInOrder />
        )}
        {numbered(effects).map(([{ source, text, until }, place]) => (
          <p key={place} className="muted small">
            {spoken(source)}: <Symbols text={text} />{" "}
            {until !== "never" && `(until ${spaced(until)})`}
          </p>
        ))}
      </div>
      {own && <Side {...props} player={own} />}
    </section>
  );
}

function Side({ player, ...props }: Props & { player: Shapes["Player"] }) {
  const { view } = props.frame;
  const { hand, battlefield, seat } = player;
  const creatures = battlefield.cards.filter(({ types }) => types.includes("creature"));
  const others = battlefield.cards.filter((card) => !creatures.includes(card));
  const landsFirst = others.toSorted(
    (a, b) => Number(b.types.includes("land")) - Number(a.types.includes("land")),
  );
  const facts = [
    ...(player.has_lost ? ["has lost"] : []),
    ...Object.entries(player.counters).map(([kind, count]) => `${count} ${kind}`),
    ...player.commander_damage.map(({ name, damage }) => `${damage} from ${name}`),
    ...player.designations,
  ];
  const pilot = props.game.seats?.[seat];
  return (
    <section className={seat === view.seat ? "side near" : "side"} aria-label={`Player ${seat}`}>
      <div className="row">
        <span className={seat === view.active_player ? "life active" : "life"}>
          {player.life}
          <span className="unseen"> life</span>
        </span>
        <p className="grow">
          <strong>{props.game.names[seat]}</strong>{" "}
          <span className="muted small">
            Player {seat}
            {pilot && `, ${pilot === "human" ? "you" : pilot}`} · hand {hand.count} · library{" "}
            {player.library.count}
          </span>
        </p>
        {facts.map((fact) => (
          <span key={fact} className="badge warn">
            {fact}
          </span>
        ))}
        <span>
          <Symbols text={player.mana_pool + player.restricted_mana} />
        </span>
        {(["graveyard", "exile"] as const).map(
          (zone) =>
            player[zone].count > 0 && (
              <details key={zone}>
                <summary className="small">
                  {capital(zone)} {player[zone].count}
                </summary>
                <Things
                  {...props}
                  title={capital(zone)}
                  things={player[zone].cards.toReversed()}
                  hidden={player[zone].count - player[zone].cards.length}
                />
              </details>
            ),
        )}
      </div>
      <div className="row held">
        <Things
          {...props}
          title="Hand"
          things={hand.cards}
          hidden={hand.count - hand.cards.length}
        />
        {player.command.count > 0 && (
          <Things {...props} title="Command" things={player.command.cards} isTitled />
        )}
        {player.phased_out.length > 0 && (
          <Things {...props} title="Phased out" things={player.phased_out} isTitled />
        )}
        {player.library.cards.length > 0 && (
          <details>
            <summary className="small">Known in the library: {player.library.cards.length}</summary>
            <Things {...props} title="Library" things={player.library.cards} />
          </details>
        )}
      </div>
      <div className="ground">
        <Things {...props} title="Lands and others" things={landsFirst} />
        <Things {...props} title="Creatures" things={creatures} />
      </div>
    </section>
  );
}

interface ThingsProps extends Props {
  title: string;
  things: Thing[];
  hidden?: number;
  isTitled?: boolean;
  isInOrder?: boolean;
}

const MOST_BACKS = 12;

function Things({
  frame,
  inspect,
  choose,
  title,
  things,
  hidden = 0,
  isTitled,
  isInOrder,
}: ThingsProps) {
  const options = choose ? (frame.view.choice?.options ?? []) : [];
  // Only lands and tokens are piled, so that the number of a creature in an option can be found.
  const keyOf = (thing: Thing) =>
    JSON.stringify(
      !isInOrder && (thing.token || thing.types.includes("land")) ? { ...thing, id: 0 } : thing,
    );
  return (
    <section className="tiles" aria-label={title}>
      {isTitled && <h3>{title}</h3>}
      {alike(things, keyOf).map(({ key, first, all, count }) => {
        const offered = options.filter(
          ({ object }) => object?.id != null && all.some(({ id }) => id === object.id),
        );
        const only = offered.length === 1 ? offered[0] : undefined;
        const glance = () => inspect(first.id);
        const isOut = first.attacking || first.blocking;
        return (
          <button
            key={count > 1 ? key : (first.id ?? key)}
            type="button"
            className={`plain thing${offered.length ? " offered" : ""}${isOut ? " fighting" : ""}`}
            title={only?.label ?? `${first.name} (${all.map(({ id }) => id).join(", ")})`}
            onFocus={glance}
            onPointerEnter={glance}
            onClick={() => (only ? choose?.(only.index) : glance())}
          >
            <Tile
              thing={first}
              count={count}
              colors={colorsOf(first)}
              cost={first.cost}
              number={first.types.includes("land") ? null : first.id}
              notes={notesOn(first)}
            />
            {offered.length > 0 && <kbd>{offered.map(({ index }) => index).join(" ")}</kbd>}
          </button>
        );
      })}
      {numbered(Array.from({ length: Math.min(hidden, MOST_BACKS) })).map(([, place]) => (
        <span key={place} className="card-back" />
      ))}
    </section>
  );
}

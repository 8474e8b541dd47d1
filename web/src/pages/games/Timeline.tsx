import type { Shapes } from "../../api/client";
import { Plot } from "../../charts/Plot";
import { useKeys } from "../../ui/hooks";
import { IconButton } from "../../ui/Icon";
import { percent } from "../../ui/words";
import { type Game, seatNames } from "./queries";
import { flagged } from "./Review";

interface Props {
  game: Game;
  seat: number;
  move: number;
  goTo: (move: number) => void;
  review: Shapes["Review"] | undefined;
}

/** The win-chance graph, and the ways to move along it. */
export function Timeline({ game, seat, move, goTo, review }: Props) {
  const starts = game.turns.map((turn) => turn.move);
  const earlier = () => goTo(starts.findLast((start) => start < move) ?? 0);
  const later = () => goTo(starts.find((start) => start > move) ?? game.moves);
  useKeys({
    ArrowLeft: () => goTo(move - 1),
    ArrowRight: () => goTo(move + 1),
    "[": earlier,
    "]": later,
    Home: () => goTo(0),
    End: () => goTo(game.moves),
  });

  const estimates = game.estimates[seat] ?? [];
  // A judged choice is drawn where it was still to be made.
  const chances = review
    ? [
        ...review.choices.map((choice) => [choice.move - 1, choice.win_chance] as const),
        ...(game.outcome ? [[game.moves, estimates.at(-1) ?? 0] as const] : []),
      ]
    : estimates.map((chance, at) => [at, chance] as const);
  const now = chances.findLast(([at]) => at <= move) ?? chances[0];
  const title = `${seatNames(game)[seat]}'s win chance, ${review ? "by the review" : "at a glance"}`;

  return (
    <section className="panel timeline" aria-label="Timeline">
      <div className="row">
        <IconButton icon="earlier" label="Earlier turn" aria-keyshortcuts="[" onClick={earlier} />
        <IconButton
          icon="back"
          label="Earlier move"
          aria-keyshortcuts="ArrowLeft"
          onClick={() => goTo(move - 1)}
        />
        <IconButton
          icon="forward"
          label="Next move"
          aria-keyshortcuts="ArrowRight"
          onClick={() => goTo(move + 1)}
        />
        <IconButton icon="later" label="Next turn" aria-keyshortcuts="]" onClick={later} />
        <span className="grow small">
          Move {move} of {game.moves}
        </span>
        <span className="muted small">
          {title}: <strong>{percent(now?.[1], 0)}</strong>
        </span>
      </div>
      <Plot
        label={title}
        height={96}
        from={0}
        to={Math.max(game.moves, 1)}
        ticks={game.turns.map(({ move: at, turn }) => [at, `T${turn}`])}
        onPick={goTo}
      >
        {({ x, y }) => {
          const line = chances
            .map(([at, chance]) => `${x(at).toFixed(1)},${y(chance).toFixed(1)}`)
            .join(" ");
          const [first, last] = [chances[0]?.[0] ?? 0, chances.at(-1)?.[0] ?? 0];
          return (
            <>
              <polygon
                points={`${x(first)},${y(0.5)} ${line} ${x(last)},${y(0.5)}`}
                fill="var(--accent)"
                opacity={0.14}
              />
              <polyline
                points={line}
                fill="none"
                stroke="var(--accent)"
                strokeWidth={1.8}
                strokeLinejoin="round"
              />
              <line x1={x(move)} x2={x(move)} y1={y(1)} y2={y(0)} stroke="var(--ink)" />
              {flagged(review).map((choice) => (
                <circle
                  key={choice.move}
                  cx={x(choice.move - 1)}
                  cy={y(choice.win_chance)}
                  r={4.5}
                  stroke="var(--surface)"
                  strokeWidth={1.5}
                  fill={choice.grade === "mistake" ? "var(--bad)" : "var(--warn)"}
                />
              ))}
            </>
          );
        }}
      </Plot>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={game.moves}
        value={move}
        onChange={(event) => goTo(Number(event.target.value))}
      />
    </section>
  );
}

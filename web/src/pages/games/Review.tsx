import { api, result, type Shapes } from "../../api/client";
import { Symbols } from "../../cards/Mana";
import { atRun, isLive, useOutcome, useRuns, useStart } from "../../runs/queries";
import { RunState } from "../../runs/RunState";
import { Problem } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { capital, plural, points, spaced } from "../../ui/words";
import { at, type Game, seatNames } from "./queries";

type Judgement = Shapes["Judgement"];

const TONES: Record<string, string> = { best: "good", unclear: "warn", mistake: "bad" };

const load = (run: number) => result(api.GET("/api/reviews/{run}", atRun(run)));

export const flagged = (review: Shapes["Review"] | undefined) =>
  review?.choices.filter(({ grade }) => grade === "mistake" || grade === "unclear") ?? [];

/** The latest review of a seat, if the game has not gone on since. */
export function useReview(game: Game, seat: number) {
  const run = useRuns("review").data?.find(
    ({ about }) =>
      about.game === game.id && about.revision === game.revision && about.seat === seat,
  );
  const { data, error } = useOutcome(run, load);
  return { run, data, error };
}

interface Props {
  game: Game;
  seat: number;
  review: ReturnType<typeof useReview>;
  goTo: (move: number) => void;
}

export function ReviewPanel({ game, seat, review: { run, data, error }, goTo }: Props) {
  const start = useStart(() =>
    result(api.POST("/api/games/{game}/reviews", { ...at(game.id), body: { seat } })),
  );
  const mayStart = !run || !(isLive(run) || run.status === "done");
  return (
    <Panel title="Review" className="review">
      <Problem error={start.error ?? error} />
      {run && <RunState run={run} />}
      {mayStart && (
        <button type="button" onClick={() => start.isPending || start.mutate()}>
          Review {seatNames(game)[seat]}'s choices
        </button>
      )}
      {data && (
        <>
          <p className="row">
            {Object.entries(data.grades).map(([grade, count]) => (
              <span key={grade} className={`badge ${TONES[grade] ?? "muted"}`}>
                {grade === "mistake" ? plural(count, grade) : `${count} ${grade}`}
              </span>
            ))}
          </p>
          <p className="muted small">
            Points of win chance: {points(-data.lost_by_mistakes, 0)} by mistakes, and{" "}
            {points(data.luck, 0)} from draws and the other side's play.
          </p>
          <ul className="options scroll" aria-label="Flagged choices">
            {flagged(data).map((choice) => (
              <li key={choice.move}>
                <button type="button" onClick={() => goTo(choice.move - 1)}>
                  <span className={`badge ${TONES[choice.grade]}`}>T{choice.turn}</span>
                  <span className="grow">
                    <Symbols text={choice.taken} />
                  </span>
                  <span className={TONES[choice.grade]}>
                    {choice.grade === "mistake" ? points(-choice.loss, 0) : "?"}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Panel>
  );
}

export function Verdict({ judgement }: { judgement: Judgement }) {
  const { grade, fault, better, reason, missed_window } = judgement;
  const isSure = grade === "mistake";
  const what = missed_window ? "a missed window to respond" : spaced(fault ?? grade);
  return (
    <div className={`notice small ${TONES[grade] ?? "muted"}`}>
      <strong>
        {isSure ? `${capital(what)}: ${points(-judgement.loss, 0)} points` : capital(grade)}
      </strong>
      {better.length > 0 && (
        <p>
          {isSure ? "Better" : "Perhaps"}: <Symbols text={better.join(" → ")} />
        </p>
      )}
      {reason && <p>{capital(reason)}</p>}
    </div>
  );
}

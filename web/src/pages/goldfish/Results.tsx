import { api, type Shapes, verdict } from "../../api/client";
import { Symbols } from "../../cards/Mana";
import { ChangeBar, RateBar } from "../../charts/Bars";
import { atRun } from "../../runs/queries";
import { RunPage } from "../../runs/RunState";
import { Icon } from "../../ui/Icon";
import { Limits } from "../../ui/Limits";
import { Notes } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { capital, count, numbered, percent, plural, points, span } from "../../ui/words";
import { ByTurn, COLORS } from "./ByTurn";
import { Trees } from "./tree/Trees";
import { Mark } from "./WishEditor";

type Fishing = Shapes["Fishing"];

const load = (run: number) => verdict(api.GET("/api/goldfish/{run}", atRun(run)));

export function Results({ id }: { id: number }) {
  const download = () => (
    <a className="button" href={`/api/goldfish/${id}/file`}>
      <Icon name="download" />
      Download
    </a>
  );
  return (
    <RunPage id={id} back={["/goldfish", "Goldfish"]} load={load} actions={download}>
      {({ reason, limits, result }) => {
        const { settings, versus, comparison } = result;
        const mulligans = settings.mulligans
          ? plural(settings.mulligans, "mulligan")
          : "every hand kept";
        return (
          <>
            <p className="muted">
              {plural(result.games, "game")}, seed {settings.seed}, on the{" "}
              {settings.on_the_draw ? "draw" : "play"}, {mulligans}. Intervals are at 95%.
            </p>
            <Notes notes={reason ? [reason] : []} />
            {comparison && versus && (
              <Comparison comparison={comparison} title={`${versus.deck} against ${result.deck}`} />
            )}
            {numbered(versus ? [result, versus] : [result]).map(([fishing, place]) => (
              <section key={place} className="stack loose" aria-label={fishing.deck}>
                {versus && <h2>{fishing.deck}</h2>}
                <Report fishing={fishing} />
              </section>
            ))}
            {result.trees.length > 0 && <Trees run={id} result={result} />}
            <Limits limits={limits} />
          </>
        );
      }}
    </RunPage>
  );
}

function Report({ fishing }: { fishing: Fishing }) {
  const { rates, games, timeouts, blanks } = fishing;
  const asBlanks = blanks.length ? [`Played as blanks: ${blanks.join("; ")}`] : [];
  return (
    <>
      <Notes notes={[...asBlanks, ...fishing.warnings]} />
      <div className="figures">
        <Figure title="Possible" rate={rates.possible} color={COLORS.possible}>
          Some line does it. The search sees the future, so this is an upper bound.
        </Figure>
        {rates.achievable && (
          <Figure title="Achievable" rate={rates.achievable} color={COLORS.achievable}>
            A pilot did it without knowing the order of the library.
          </Figure>
        )}
        <Panel title="Time-outs" className="tight">
          <p className="figure">{count(timeouts)}</p>
          <p className="muted small">
            {timeouts
              ? `The search ran out of nodes in ${percent(timeouts / games)} of the games, so up to ${percent(rates.possible_or_timeout.rate)} may be possible.`
              : "The search settled every game."}
          </p>
        </Panel>
      </div>
      <div className="halves">
        {fishing.by_turn.length > 0 && <ByTurn turns={fishing.by_turn} />}
        <Properties properties={fishing.properties} />
        {fishing.line && <Line line={fishing.line} />}
        {fishing.deaths.length > 0 && <Deaths fishing={fishing} />}
      </div>
    </>
  );
}

function Figure({
  title,
  rate,
  color,
  children,
}: {
  title: string;
  rate: Shapes["Rate"];
  color: string;
  children: string;
}) {
  return (
    <Panel title={title} className="tight">
      <p className="row apart">
        <span className="figure" style={{ color }}>
          {percent(rate.rate)}
        </span>
        <span className="muted small">{span(rate.interval)}</span>
      </p>
      <RateBar {...rate} color={color} />
      <p className="muted small">{children}</p>
    </Panel>
  );
}

function Comparison({ comparison, title }: { comparison: Shapes["Comparison"]; title: string }) {
  const rows = (["possible", "achievable"] as const).flatMap((name) =>
    comparison[name] ? [{ name, ...comparison[name] }] : [],
  );
  const reach = Math.max(0.05, ...rows.flatMap((row) => row.interval.map(Math.abs)));
  return (
    <Panel title={title}>
      {rows.map(({ name, difference, interval }) => (
        <div key={name} className="measure">
          <span>
            {capital(name)}: <strong>{points(difference)}</strong> points{" "}
            <span className="muted">({span(interval, points)})</span>
          </span>
          <ChangeBar change={difference} interval={interval} reach={reach} />
        </div>
      ))}
    </Panel>
  );
}

function Properties({ properties }: Pick<Fishing, "properties">) {
  return (
    <Panel title="Each property alone">
      {numbered(properties).map(([property, place]) => (
        <div key={place} className="stack tight">
          <div className="measure">
            <span>
              <span className="ordinal">{place + 1}</span>{" "}
              {capital(property.text || "the code below")}
            </span>
            <span className="row">
              <span className="grow">
                <RateBar {...property} />
              </span>
              <strong className="number">{percent(property.rate)}</strong>
            </span>
          </div>
          <p className="row muted small">
            {capital(property.when)} <Mark property={property} />
            {property.timeouts > 0 && plural(property.timeouts, "time-out")}
          </p>
          <pre>{property.code}</pre>
          <Notes
            notes={[
              ...property.notes,
              ...property.errors.map(
                ({ message, games }) => `In ${plural(games, "game")} it raised: ${message}`,
              ),
            ]}
          />
        </div>
      ))}
    </Panel>
  );
}

function Line({ line }: { line: Shapes["Line"] }) {
  return (
    <Panel title="The quickest line found">
      <dl className="line">
        <dt>Hand</dt>
        <dd>{line.hand.join(" · ")}</dd>
        {numbered(line.turns).map(([{ turn, steps }, place]) => [
          <dt key={`turn ${place}`}>Turn {turn}</dt>,
          <dd key={place}>
            <Symbols text={steps.map((step) => step.replace(/\.?$/, ".")).join(" ")} />
          </dd>,
        ])}
      </dl>
    </Panel>
  );
}

function Deaths({ fishing: { deaths, games } }: { fishing: Fishing }) {
  return (
    <Panel title="Games with no line, by why the furthest one died">
      {numbered(deaths).map(([death, place]) => (
        <div key={place} className="measure">
          <span>
            {death.property !== null && <span className="ordinal">{death.property + 1}</span>}{" "}
            {capital(death.reason)}
          </span>
          <span className="row">
            <span className="grow">
              <RateBar rate={death.games / games} color="var(--bad)" />
            </span>
            <strong className="number">{count(death.games)}</strong>
          </span>
        </div>
      ))}
    </Panel>
  );
}

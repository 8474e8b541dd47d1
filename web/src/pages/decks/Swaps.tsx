import { useState } from "react";
import { api, result, type Shapes } from "../../api/client";
import { Cost, Symbols } from "../../cards/Mana";
import { ChangeBar } from "../../charts/Bars";
import { atRun, useRuns, useStart } from "../../runs/queries";
import { deleteRun } from "../../runs/RunList";
import { RunResult } from "../../runs/RunState";
import { DeleteButton } from "../../ui/Dialog";
import { NumberField, SelectField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useParameter } from "../../ui/hooks";
import { Notes, Problem } from "../../ui/Loaded";
import { Panel } from "../../ui/Page";
import { FormatPicker } from "../../ui/Pickers";
import { count, percent, points, span } from "../../ui/words";
import { at, type Deck, useChanges } from "./queries";

const load = (run: number) => result(api.GET("/api/swaps/{run}", atRun(run)));

export function Swaps({ deck }: { deck: Deck }) {
  const names = [
    ...new Set(
      deck.lines.filter((line) => line.zone !== "maybeboard").map((line) => line.card.name),
    ),
  ].sort();
  const isWhole = deck.lines.every((line) => line.card.supported);
  const [asked, setCard] = useParameter("card");
  const card = names.includes(asked) ? asked : isWhole ? (names[0] ?? "") : "";
  const [format, setFormat] = useState("");
  const [games, setGames] = useState("1200");
  const runs = useRuns("swap").data?.filter((run) => run.about.deck === deck.id) ?? [];
  const start = useStart(() => {
    const body = { cards: card ? [card] : [], format: format || null, games: Number(games) };
    return result(api.POST("/api/decks/{deck}/swaps", { ...at(deck.id), body }));
  });
  const choices = names.map((name) => [name, name] as const);
  return (
    <>
      <Panel title="Replace a banned card">
        <Form action="Find swaps" sending={start} onSubmit={start.mutate}>
          <div className="fields">
            <SelectField
              label="Card"
              value={card}
              onChange={setCard}
              choices={isWhole ? choices : [["", "Each that is not modelled"], ...choices]}
            />
            <FormatPicker
              label="Format"
              none="Guess from the deck"
              value={format}
              onChange={setFormat}
            />
            <NumberField
              label="Games each, or 0"
              required
              min={0}
              value={games}
              onChange={setGames}
            />
          </div>
        </Form>
      </Panel>
      {runs.map((run) => (
        <Panel
          key={run.id}
          title={run.title}
          actions={<DeleteButton name={run.title} remove={() => deleteRun(run.id)} />}
        >
          <RunResult run={run} load={load}>
            {({ swaps, agent }) =>
              swaps.map((swap) => <Swap key={swap.name} {...{ deck, swap, agent }} />)
            }
          </RunResult>
        </Panel>
      ))}
    </>
  );
}

function Swap({ deck, swap, agent }: { deck: Deck; swap: Shapes["Swap"]; agent: string }) {
  const changing = useChanges(deck.id);
  const line = deck.lines.find(
    ({ card, zone }) => card.name === swap.name && zone !== "maybeboard",
  );
  const mayUse = !deck.is_starter && line?.count === swap.copies;
  const use = ({ cards, from_sideboard }: Shapes["Substitute"]) => {
    if (!line || changing.isPending) return;
    const changes = [
      { zone: line.zone, card: swap.name, more: -line.count },
      ...Object.entries(cards).map(([card, more]) => ({ zone: line.zone, card, more })),
      ...Object.entries(from_sideboard).map(([card, n]) => ({
        zone: "sideboard" as const,
        card,
        more: -n,
      })),
    ];
    changing.mutate({ changes });
  };
  const reach = Math.max(
    0.05,
    ...swap.substitutes.flatMap(({ trial }) => trial?.interval.map(Math.abs) ?? []),
  );
  const { baseline } = swap;
  return (
    <>
      <p>
        {swap.copies} {swap.name} <Cost cost={swap.cost} />{" "}
        <span className="muted">
          <Symbols text={swap.role.summary} />
        </span>
      </p>
      <Problem error={changing.error} />
      <ol className="entries substitutes">
        {swap.substitutes.map((each) => (
          <li key={each.name}>
            <div className="grow">
              <strong>{each.name}</strong> <Cost cost={each.cost} />{" "}
              <span className="badge muted">fit {each.fit.toFixed(2)}</span>
              <p className="muted small">
                <Symbols text={each.role.summary} />
              </p>
              {Object.keys(each.cards).length > 1 && (
                <p className="small">
                  Only as{" "}
                  {Object.entries(each.cards)
                    .map(([name, n]) => `${n} ${name}`)
                    .join(" and ")}
                </p>
              )}
            </div>
            {each.trial && (
              <div className="trial small" title={each.trial.difference}>
                <ChangeBar {...each.trial} reach={reach} />
                <strong>{points(each.trial.change)}</strong>{" "}
                <span className="muted">({span(each.trial.interval, points)})</span>
              </div>
            )}
            {mayUse && (
              <button type="button" aria-label={`Use ${each.name}`} onClick={() => use(each)}>
                Use
              </button>
            )}
          </li>
        ))}
      </ol>
      {baseline && (
        <p className="muted small">
          Changes are in points of win rate, with intervals that hold together at 95%. The{" "}
          {baseline.is_original ? "original deck" : "deck with a stand-in"} wins{" "}
          {percent(baseline.win_rate)} of {count(baseline.games)} games against{" "}
          {baseline.field.join(", ")}, with {agent} as the pilot of all.
        </p>
      )}
      {swap.flagged.length > 0 && (
        <details>
          <summary>No substitutes, though they look it</summary>
          {swap.flagged.map(({ name, reason }) => (
            <p key={name} className="small">
              <strong>{name}</strong> {reason}
            </p>
          ))}
        </details>
      )}
      <Notes notes={swap.notes} />
    </>
  );
}

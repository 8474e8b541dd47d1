import { useState } from "react";
import { api, result, type Shapes } from "../../api/client";
import { Symbols } from "../../cards/Mana";
import { DialogButton } from "../../ui/Dialog";
import { SelectField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useKeys } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Panel } from "../../ui/Page";
import { type Agent, AgentPicker } from "../../ui/Pickers";
import { Options } from "./Options";
import { at, type Frame, type Game, seatNames, standing, useNewGame } from "./queries";
import { Verdict } from "./Review";

interface Props {
  game: Game;
  frame: Frame;
  /** It is given only if the choice is the user's to make now. */
  play: ((action: Omit<Shapes["Action"], "revision">) => void) | undefined;
  undo: (() => void) | undefined;
  isWaiting: boolean;
  judgement: Shapes["Judgement"] | undefined;
  inspect: (id: number | null) => void;
}

export function ChoicePanel({ game, frame, play, undo, isWaiting, judgement, inspect }: Props) {
  const { choice, outcome } = frame.view;
  const isPriority = choice?.kind === "priority";
  useKeys(
    play
      ? {
          p: isPriority ? () => play({ action: "pass_on" }) : undefined,
          u: () => play({ action: "undo" }),
        }
      : { u: undo },
  );
  if (outcome) {
    return (
      <Panel title="The game is over">
        <p role="status">{standing(game)}.</p>
        {undo && (
          <button type="button" onClick={undo}>
            <Icon name="undo" />
            Undo
          </button>
        )}
      </Panel>
    );
  }
  const title = play ? "Your choice" : `${seatNames(game)[frame.chooser ?? 0]} chooses`;
  return (
    <Panel
      title={title}
      className={`choice${play ? " own" : ""}`}
      actions={play && isWaiting && <span className="muted small waiting">Thinking…</span>}
    >
      {!choice && (
        <p className="muted">{frame.taken?.words ?? "Their options are hidden from this seat."}</p>
      )}
      {choice && (
        <>
          <div aria-live="polite">
            <p>
              <Symbols text={choice.prompt} />
            </p>
            {choice.text && (
              <p className="muted small">
                <Symbols text={choice.text} />
              </p>
            )}
          </div>
          <Options
            options={choice.options}
            taken={frame.taken?.index}
            choose={play && ((index) => play({ index }))}
            {...{ isWaiting, inspect }}
          />
        </>
      )}
      {judgement && <Verdict judgement={judgement} />}
      {play && (
        <div className="row">
          <button
            type="button"
            aria-keyshortcuts="p"
            aria-disabled={!isPriority}
            title="Pass until there is something to answer (P)"
            onClick={() => isPriority && play({ action: "pass_on" })}
          >
            Pass on
          </button>
          <button
            type="button"
            aria-keyshortcuts="u"
            title="Take back your last choice (U)"
            onClick={() => play({ action: "undo" })}
          >
            <Icon name="undo" />
            Undo
          </button>
          <button type="button" className="quiet" onClick={() => play({ action: "concede" })}>
            Concede
          </button>
        </div>
      )}
    </Panel>
  );
}

interface TakeOverProps {
  game: Game;
  move: number;
  seat: number;
}

export function TakeOver(props: TakeOverProps) {
  if (props.game.outcome && props.move === props.game.moves) return null;
  return (
    <DialogButton
      label="Take over"
      icon="play"
      className="primary"
      title={`Play on from move ${props.move}`}
    >
      {() => <TakeOverForm {...props} />}
    </DialogButton>
  );
}

function TakeOverForm({ game, move, seat: viewer }: TakeOverProps) {
  const [seat, setSeat] = useState(`${viewer}`);
  const [agent, setAgent] = useState<Agent>("heuristic");
  const start = useNewGame(() =>
    result(
      api.POST("/api/games/{game}/branches", {
        ...at(game.id),
        body: { move, agent, seat: Number(seat) },
      }),
    ),
  );
  const seats = game.names.map((name, each) => [`${each}`, `${name} (player ${each})`] as const);
  return (
    <Form action="Play on" sending={start} onSubmit={start.mutate}>
      <div className="fields">
        <SelectField label="Your seat" choices={seats} value={seat} onChange={setSeat} />
        <AgentPicker label="Opponent" value={agent} onChange={setAgent} />
      </div>
      <p className="muted small">
        This starts a new game with the same libraries. The one here stays as it is.
      </p>
    </Form>
  );
}

import { useQuery } from "@tanstack/react-query";
import { api, result } from "../../api/client";
import { DialogButton } from "../../ui/Dialog";
import { Check } from "../../ui/Fields";
import { useKeys, useRemembered } from "../../ui/hooks";
import { Arena, Waiting } from "./arena/Arena";
import { PaceSelect, PauseButton } from "./arena/Controls";
import { Hand } from "./arena/Hand";
import { Holds } from "./arena/Holds";
import { useOrders } from "./arena/orders";
import { PromptBar } from "./arena/PromptBar";
import { type Heard, type Line, useLine } from "./line";
import type { Pulse, View } from "./wire";
import { OPPONENTS } from "./words";

const KEYS = [
  ["Click, or drag a box", "Select units. With Shift, add to them."],
  ["Right click", "Order the selected units, also onto a friend's hex."],
  ["A, H", "Select all your units. Have the selected ones hold."],
  ["1 to 9, C", "Play that card, or your commander. Again: place or pay anyhow."],
  ["R", "Ready: hurry to the next phase."],
  ["Space", "Pause, against a script."],
  ["Esc", "Drop the play or the selection."],
  ["Arrows, Enter", "Move about the map, and click."],
];

export function SeatPage({ secret }: { secret: string }) {
  const [line, heard] = useLine(`/api/guest/beat/seats/${secret}`);
  const { view, pulse } = heard;
  if (!view || !pulse) return <Waiting heard={heard} />;
  return <Seated secret={secret} line={line} heard={heard} view={view} pulse={pulse} />;
}

interface Props {
  secret: string;
  line: Line;
  heard: Heard;
  view: View;
  pulse: Pulse;
}

function Seated({ secret, line, heard, view, pulse }: Props) {
  const isOver = pulse.hold === "over";
  const seat = useQuery({
    queryKey: ["beat-seat", secret, isOver],
    queryFn: () =>
      result(api.GET("/api/guest/beat/seats/{key}", { params: { path: { key: secret } } })),
    placeholderData: (before) => before,
  }).data;
  const [autoPay, setAutoPay] = useRemembered("beat-auto-pay", false);
  const orders = useOrders(line, view, autoPay);
  const ready = () => line.send({ kind: "ready" });
  useKeys({ r: ready, a: orders.selectAll, h: orders.hold, Escape: orders.cancel });
  const controls = (
    <>
      <button type="button" aria-pressed={pulse.is_ready} disabled={isOver} onClick={ready}>
        Ready <kbd aria-hidden>R</kbd>
      </button>
      {seat && seat.opponent !== "person" && (
        <>
          <PauseButton line={line} pulse={pulse} />
          <PaceSelect line={line} pulse={pulse} />
        </>
      )}
      <DialogButton label="Menu" title="Keys and settings">
        {(close) => (
          <>
            <table>
              <tbody>
                {KEYS.map(([keys, does]) => (
                  <tr key={keys}>
                    <th>{keys}</th>
                    <td>{does}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            <Check
              label="Tap my lands for me, even when there is a choice"
              value={autoPay}
              onChange={setAutoPay}
            />
            <div className="row end">
              <button
                type="button"
                className="danger"
                disabled={isOver}
                onClick={() => {
                  line.command({ kind: "concede" });
                  close();
                }}
              >
                Concede
              </button>
            </div>
          </>
        )}
      </DialogButton>
    </>
  );
  return (
    <Arena
      {...{ line, heard, view, pulse, orders, controls }}
      titles={["You", seat ? OPPONENTS[seat.opponent] : "Opponent"]}
      hasLobby={view.seat === 0}
      overlay={<Holds line={line} view={view} pulse={pulse} seat={seat} />}
      bar={<PromptBar line={line} view={view} pulse={pulse} orders={orders} />}
      hand={<Hand view={view} orders={orders} />}
    />
  );
}

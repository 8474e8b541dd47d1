import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, result } from "../../api/client";
import { Segments } from "../../ui/Fields";
import { useKeys, useSettled } from "../../ui/hooks";
import { IconButton } from "../../ui/Icon";
import { clamp } from "../../ui/values";
import { Arena, Waiting } from "./arena/Arena";
import { PaceSelect, PauseButton } from "./arena/Controls";
import { Hand } from "./arena/Hand";
import { type Line, useLine, useTick } from "./line";
import type { View } from "./wire";
import { endingOf, standingOf } from "./words";

export function ReplayPage({ id }: { id: number }) {
  const [line, heard] = useLine(`/api/beat/replays/${id}`);
  const replay = useQuery({
    queryKey: ["beat-replay", id],
    queryFn: () =>
      result(api.GET("/api/beat/replays/{replay}", { params: { path: { replay: id } } })),
  });
  const { view, pulse } = heard;
  if (!view || !pulse || !replay.data) return <Waiting heard={heard} error={replay.error} />;
  const { names, ticks, ending } = replay.data;
  const controls = (
    <>
      <PauseButton line={line} pulse={pulse} />
      <PaceSelect line={line} pulse={pulse} />
    </>
  );
  const bar = (
    <div className="beat-bar">
      <Scrubber line={line} view={view} ticks={ticks} />
      <Segments
        label="As seen by"
        value={String(view.seat)}
        onChange={(seat) => line.send({ kind: "look", seat: Number(seat) })}
        choices={names.map((name, seat) => [String(seat), name] as const)}
      />
    </div>
  );
  const overlay = pulse.hold === "over" && (
    <p className="beat-notice" role="status">
      <strong>{standingOf(replay.data)}.</strong> {ending && endingOf(ending)}
    </p>
  );
  return (
    <Arena
      {...{ line, heard, view, pulse, controls, bar, overlay }}
      titles={["Seen from here", "Opponent"]}
      hasLobby
      hand={<Hand view={view} />}
    />
  );
}

function Scrubber({ line, view, ticks }: { line: Line; view: View; ticks: number }) {
  const tick = useTick(line);
  const [dragged, setDragged] = useState<number>();
  const wanted = useSettled(dragged, 80);
  useEffect(() => {
    if (wanted === undefined) return;
    line.send({ kind: "seek", tick: wanted });
    const timer = setTimeout(() => setDragged((now) => (now === wanted ? undefined : now)), 400);
    return () => clearTimeout(timer);
  }, [line, wanted]);

  const { began, reveal, tricks, damage, end } = view.timing;
  const starts = [began, reveal, tricks, damage, end].map((start) => start + 1);
  const seek = (to: number) => line.send({ kind: "seek", tick: clamp(to, 1, ticks) });
  const back = () => seek(starts.findLast((start) => start < line.tick() - 1) ?? began);
  const on = () => seek(starts.find((start) => start > line.tick()) ?? ticks);
  useKeys({ "[": back, "]": on });
  return (
    <>
      <IconButton icon="back" label="Back a phase" onClick={back} />
      <IconButton icon="forward" label="On a phase" onClick={on} />
      <input
        type="range"
        className="grow"
        aria-label="Tick"
        min={1}
        max={ticks}
        value={dragged ?? tick}
        onChange={(event) => setDragged(event.target.valueAsNumber)}
      />
    </>
  );
}

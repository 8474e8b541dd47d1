import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { api, result } from "../../api/client";
import { Segments } from "../../ui/Fields";
import { useParameter, useSettled } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Loaded, Loading, Notes, Problem } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { clamp } from "../../ui/values";
import { Board } from "./Board";
import { ChoicePanel, TakeOver } from "./ChoicePanel";
import { Inspector, Log } from "./Log";
import { at, type Game, ownSeat, seatNames, standing, useAct } from "./queries";
import { ReviewPanel, useReview } from "./Review";
import { Timeline } from "./Timeline";

const BACK: [string, string] = ["/games", "Games"];
const EVERYTHING = "all";

export function GamePage({ id }: { id: number }) {
  const { data, error } = useQuery({
    queryKey: ["game", id],
    queryFn: () => result(api.GET("/api/games/{game}", at(id))),
  });
  if (data) return <Table game={data} />;
  if (!error) return <Loading />;
  return (
    <Page title="This game cannot be opened" back={BACK}>
      <Problem error={error} />
    </Page>
  );
}

/** The move that is shown. A game in play follows its last one, until another is chosen. */
function useMove(game: Game) {
  const [linked, link] = useParameter("move");
  const [chosen, setChosen] = useState(/^\d+$/.test(linked) ? Number(linked) : undefined);
  // Browsers limit how often the address may change.
  const settled = useSettled(chosen);
  const keep = useEffectEvent(link);
  useEffect(() => keep(`${settled ?? ""}`), [settled]);
  const usual = game.seats ? game.moves : 0;
  const goTo = (to: number) => {
    const move = clamp(Math.round(to), 0, game.moves);
    setChosen(move === usual ? undefined : move);
  };
  return [Math.min(chosen ?? usual, game.moves), goTo] as const;
}

function useFrame(game: Game, wanted: number, seat: number, everything: boolean) {
  const [asked, ask] = useState({ move: wanted, revision: game.revision });
  const query = useQuery({
    queryKey: ["frame", game.id, asked, seat, everything],
    queryFn: async () => {
      const params = { path: { game: game.id, move: asked.move }, query: { seat, everything } };
      return {
        ...(await result(api.GET("/api/games/{game}/frames/{move}", { params }))),
        ...asked,
      };
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 60_000,
  });
  // One request at a time, so that dragging through a game skips what it has passed.
  const isBehind = asked.move !== wanted || asked.revision !== game.revision;
  if (isBehind && !query.isFetching) ask({ move: wanted, revision: game.revision });
  return query;
}

function Table({ game }: { game: Game }) {
  const own = Math.max(ownSeat(game), 0);
  const [viewer, setViewer] = useParameter("seat", `${own}`);
  const seat = game.names[Number(viewer)] === undefined ? own : Number(viewer);
  const [move, goTo] = useMove(game);
  const frames = useFrame(game, move, seat, viewer === EVERYTHING);
  const review = useReview(game, seat);
  const act = useAct(game);
  const [inspected, inspect] = useState<number | null>(null);

  const frame = frames.data;
  const isLive = game.seats !== null && move === game.moves;
  const isFresh = frame?.revision === game.revision && frame.move === move && !act.isPending;
  const mayChoose = isLive && frame?.view.choice?.player === ownSeat(game);
  const play = mayChoose
    ? (action: Parameters<typeof act.mutate>[0]) => isFresh && act.mutate(action)
    : undefined;

  const viewers = seatNames(game).map((name, each) => [`${each}`, name] as const);
  const actions = (
    <>
      <Segments
        label="Seen by"
        choices={[...viewers, [EVERYTHING, "Everything"]]}
        value={viewer}
        onChange={setViewer}
      />
      {!(isLive && !game.outcome) && <TakeOver game={game} move={move} seat={seat} />}
      <a
        className="button"
        href={`/api/games/${game.id}/file`}
        aria-label="Download"
        title="Download"
      >
        <Icon name="download" />
      </a>
    </>
  );
  return (
    <Page title={game.title} back={BACK} lead={standing(game)} actions={actions}>
      <Notes notes={game.notes} />
      <div className="with-aside table">
        <Timeline {...{ game, move, goTo, seat }} review={review.data} />
        <Loaded query={frames}>
          {(shown) => (
            <>
              <div className="stack beside">
                <Problem error={act.error} />
                <ChoicePanel
                  {...{ game, play, inspect }}
                  frame={shown}
                  isWaiting={!isFresh}
                  judgement={review.data?.choices.find((choice) => choice.move === shown.move + 1)}
                  undo={isLive && game.outcome ? () => act.mutate({ action: "undo" }) : undefined}
                />
                <div className="stack secondary">
                  <Inspector frame={shown} id={inspected} />
                  <ReviewPanel {...{ game, seat, review, goTo }} />
                  <Log lines={shown.log} />
                </div>
              </div>
              <Board
                game={game}
                frame={shown}
                inspect={inspect}
                choose={play && ((index) => play({ index }))}
              />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}

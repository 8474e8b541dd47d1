import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { api, refresh, result, sending } from "../../api/client";
import { DeleteButton } from "../../ui/Dialog";
import { binding, FileButton, NumberField, numberOrNull } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useParameter } from "../../ui/hooks";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page, Panel } from "../../ui/Page";
import { type Agent, AgentPicker, DeckPicker } from "../../ui/Pickers";
import { moment } from "../../ui/words";
import { at, standing, useNewGame } from "./queries";

export function Library() {
  const upload = useNewGame((file: File) =>
    result(
      api.POST("/api/games/files", { params: { query: { name: file.name } }, ...sending(file) }),
    ),
  );
  return (
    <Page
      title="Games"
      lead="Step through a game, have its choices reviewed, and take over at any point."
      actions={<FileButton label="Open a replay or a save" onFile={upload.mutate} />}
    >
      <Problem error={upload.error} />
      <div className="with-aside">
        <Stored />
        <NewGame />
      </div>
    </Page>
  );
}

function Stored() {
  const query = useQuery({ queryKey: ["games"], queryFn: () => result(api.GET("/api/games")) });
  const remove = async (id: number) => {
    await result(api.DELETE("/api/games/{game}", at(id)));
    await refresh("games");
  };
  return (
    <Panel title="Your games">
      <Loaded query={query}>
        {({ games }) =>
          games.length === 0 ? (
            <p className="empty">
              Start a game, or open one from a <Link href="/matches">match</Link>.
            </p>
          ) : (
            <ul className="entries">
              {games.map((game) => (
                <li key={game.id}>
                  <div className="grow">
                    <Link href={`/games/${game.id}`}>{game.title}</Link>
                    <p className="muted small">
                      {standing(game)} · {moment(game.saved)}
                    </p>
                  </div>
                  {game.seats && !game.outcome && <span className="badge good">your move</span>}
                  <DeleteButton name={game.title} remove={() => remove(game.id)} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function NewGame() {
  const [linked] = useParameter("deck");
  const [form, setForm] = useState({
    own: linked || "red_burn",
    other: linked || "green_stompy",
    agent: "heuristic" as Agent,
    seed: "",
  });
  const bind = binding(form, setForm);
  const start = useNewGame(() => {
    const body = {
      decks: [form.own, form.other],
      agent: form.agent,
      seed: numberOrNull(form.seed),
    };
    return result(api.POST("/api/games", { body }));
  });
  return (
    <Panel title="New game">
      <Form action="Start" sending={start} onSubmit={start.mutate}>
        <DeckPicker label="Your deck" {...bind("own")} />
        <DeckPicker label="Their deck" {...bind("other")} />
        <AgentPicker label="Opponent" {...bind("agent")} />
        <NumberField label="Seed" placeholder="A fresh one" {...bind("seed")} />
      </Form>
    </Panel>
  );
}

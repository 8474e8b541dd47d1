import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { api, refresh, result, type Shapes, sending } from "../../api/client";
import { useDecks } from "../../api/common";
import { DeleteButton } from "../../ui/Dialog";
import { binding, FileButton, SelectField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useRemembered } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page, Panel } from "../../ui/Page";
import { moment, plural } from "../../ui/words";
import { keepKey, keyFor, seatPath } from "./keys";
import { OPPONENTS, type Opponent, PACES, standingOf, versus } from "./words";

const DECK_SIZE = 100;

const STYLES: [Opponent, string][] = [
  ["reader", "learns from your reveals"],
  ["all-in", "attacks with everything"],
  ["turtle", "walls up and waits"],
  ["person", "by a link"],
];

const PHASES = [
  ["open", "Open play", "March, build, cast, and queue attacks in secret."],
  ["blocks", "Blocks", "All attacks are revealed at once. Edit your blocks."],
  ["tricks", "Tricks", "Instants, on a stack."],
  ["damage", "Damage", "It all lands together."],
];

function useNewMatch() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (body: Shapes["NewBeatMatch"]) => result(api.POST("/api/beat/matches", { body })),
    onSuccess: ({ id, key }) => {
      keepKey(id, key);
      navigate(seatPath(key));
    },
  });
}

export function Lobby() {
  const query = useQuery({ queryKey: ["beat"], queryFn: () => result(api.GET("/api/beat")) });
  const upload = useMutation({
    mutationFn: (file: File) => {
      const params = { query: { name: file.name } };
      return result(api.POST("/api/beat/replays", { params, ...sending(file) }));
    },
    onSuccess: () => refresh("beat"),
  });
  return (
    <Page
      title="War Beat"
      lead="Magic in real time. Lands are buildings, creatures are units, and nobody takes turns."
      actions={<FileButton label="Open a replay" onFile={upload.mutate} />}
    >
      <Problem error={upload.error} />
      <Loaded query={query}>
        {({ starters, matches, replays }) => (
          <div className="with-aside">
            <div className="stack loose">
              <Introduction />
              {matches.length > 0 && <OpenMatches matches={matches} />}
              <Replays replays={replays} />
            </div>
            <NewMatch starters={starters} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Introduction() {
  const start = useNewMatch();
  return (
    <Panel title="One beat, sixteen seconds">
      <ol className="beat-phases">
        {PHASES.map(([phase, title, text]) => (
          <li key={phase} data-phase={phase}>
            <strong>{title}</strong>
            <span className="muted small">{text}</span>
          </li>
        ))}
      </ol>
      <Form
        action="Learn to play"
        sending={start}
        onSubmit={() => start.mutate({ opponent: "guide", pace: 0.75 })}
      />
    </Panel>
  );
}

function NewMatch({ starters }: { starters: Shapes["BeatDeck"][] }) {
  const stored = useDecks().data?.filter((it) => it.size === DECK_SIZE && it.commanders.length);
  const decks = [...starters, ...(stored ?? [])].map(({ id, name }) => [id, name] as const);
  const [form, setForm] = useRemembered("beat-match", {
    own: "",
    other: "",
    opponent: "reader" as Opponent,
    pace: "1",
  });
  const known = (id: string, place: number) =>
    decks.find(([each]) => each === id)?.[0] ?? starters[place]?.id ?? "";
  const chosen = { ...form, own: known(form.own, 0), other: known(form.other, 1) };
  const bind = binding(chosen, setForm);
  const start = useNewMatch();
  const { own, other, opponent, pace } = chosen;
  return (
    <Panel title="New match">
      <Form
        action={opponent === "person" ? "Make a link" : "Play"}
        sending={start}
        onSubmit={() => start.mutate({ decks: [own, other], opponent, pace: Number(pace) })}
      >
        <SelectField label="Your deck" choices={decks} {...bind("own")} />
        <SelectField label="Their deck" choices={decks} {...bind("other")} />
        <SelectField
          label="Opponent"
          choices={STYLES.map(([each, how]) => [each, `${OPPONENTS[each]}: ${how}`] as const)}
          {...bind("opponent")}
        />
        <SelectField label="Pace" choices={PACES} {...bind("pace")} />
      </Form>
    </Panel>
  );
}

function OpenMatches({ matches }: { matches: Shapes["BeatMatch"][] }) {
  const closing = useMutation({
    mutationFn: (match: string) =>
      result(api.DELETE("/api/beat/matches/{match}", { params: { path: { match } } })),
    onSettled: () => refresh("beat"),
  });
  return (
    <Panel title="Open matches">
      <Problem error={closing.error} />
      <ul className="entries">
        {matches.map(({ id, names, opponent }) => {
          const key = keyFor(id);
          return (
            <li key={id}>
              <div className="grow">
                {key ? <Link href={seatPath(key)}>{versus(names)}</Link> : versus(names)}
                <p className="muted small">
                  {OPPONENTS[opponent]}
                  {!key && " · opened in another browser"}
                </p>
              </div>
              <button type="button" onClick={() => closing.mutate(id)}>
                Close
              </button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

function Replays({ replays }: { replays: Shapes["BeatReplay"][] }) {
  const remove = async (replay: number) => {
    await result(api.DELETE("/api/beat/replays/{replay}", { params: { path: { replay } } }));
    await refresh("beat");
  };
  return (
    <Panel title="Replays">
      {replays.length === 0 && <p className="empty">Every match that you play is kept here.</p>}
      <ul className="entries">
        {replays.map((replay) => (
          <li key={replay.id}>
            <div className="grow">
              <Link href={`/beat/play/replay/${replay.id}`}>{versus(replay.names)}</Link>
              <p className="muted small">
                {standingOf(replay)} · {plural(replay.beats, "beat")} ·{" "}
                {replay.opponent ? OPPONENTS[replay.opponent] : "From a file"} ·{" "}
                {moment(replay.saved)}
              </p>
            </div>
            <a
              className="button quiet"
              href={`/api/beat/replays/${replay.id}/file`}
              title="Download"
            >
              <Icon name="download" />
              <span className="unseen">Download</span>
            </a>
            <DeleteButton name={versus(replay.names)} remove={() => remove(replay.id)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

import { useEffect } from "react";
import { useLocation } from "wouter";
import { api, result, type Shapes, sending } from "../../api/client";
import { useAbout } from "../../api/common";
import { useStart } from "../../runs/queries";
import { RunList } from "../../runs/RunList";
import {
  binding,
  Check,
  FileButton,
  NumberField,
  numberOrNull,
  SelectField,
  TextField,
} from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useParameter, useRemembered } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Problem } from "../../ui/Loaded";
import { Page, Panel } from "../../ui/Page";
import { DeckPicker } from "../../ui/Pickers";
import { listIn } from "../../ui/words";
import { WishEditor } from "./WishEditor";
import { MOST_WISHES, obstacleTo, type Wish } from "./wishes";

const FIRST = {
  deck: "red_green_commander",
  versus: "",
  games: "1000",
  seed: "0",
  order: "play",
  mulligans: "0",
  keep: "",
  hand: "",
  nodes: "",
  hasPilot: true,
  isInstant: false,
  isExhaustive: false,
  hasBlanks: false,
};
const FIRST_WISHES: Wish[] = [{ key: 0, english: "Commander cast by turn 4" }];
const KEEP = [
  ["", "Take them all"],
  ["2-4", "Keep 2 to 4 lands"],
  ["2-5", "Keep 2 to 5 lands"],
  ["3-5", "Keep 3 to 5 lands"],
] as const;

function asked(form: typeof FIRST, wishes: Wish[]): Shapes["AskedGoldfish"] {
  const [least, most] = form.keep.split("-").map(Number);
  const mulligans = Number(form.mulligans);
  return {
    deck: form.deck,
    versus: form.versus || null,
    properties: wishes.flatMap(({ compiled }) => {
      if (!compiled) return [];
      const { when, code, text, confidence, notes } = compiled.property;
      return [{ when, code, text, confidence, notes }];
    }),
    games: Number(form.games),
    seed: Number(form.seed),
    on_the_draw: form.order === "draw",
    mulligans,
    keep: mulligans && least && most ? [least, most] : null,
    hand: listIn(form.hand, /;/),
    nodes: numberOrNull(form.nodes),
    worlds: form.hasPilot ? undefined : 0,
    instant_speed: form.isInstant,
    mode: form.isExhaustive ? "exhaustive" : "best-first",
    blanks: form.hasBlanks,
  };
}

export function Setup() {
  const [, navigate] = useLocation();
  const [form, setForm] = useRemembered("goldfish.options", FIRST);
  const [wishes, setWishes] = useRemembered("goldfish.properties", FIRST_WISHES);
  const [linked] = useParameter("deck");
  useEffect(() => {
    if (!linked) return;
    setForm((before) => ({ ...before, deck: linked }));
    navigate("/goldfish", { replace: true });
  }, [linked, setForm, navigate]);

  const bind = binding(form, setForm);
  const open = ({ id }: { id: number }) => navigate(`/goldfish/${id}`);
  const start = useStart(
    () => result(api.POST("/api/goldfish", { body: asked(form, wishes) })),
    open,
  );
  const upload = useStart((file: File) => {
    const params = { query: { name: file.name } };
    return result(api.POST("/api/goldfish/files", { params, ...sending(file) }));
  }, open);
  const obstacles = wishes.map((wish) => obstacleTo(wish, form.deck));
  const first = obstacles.findIndex(Boolean);
  const model = useAbout().data?.model;
  const addWish = () =>
    setWishes([...wishes, { key: Math.max(...wishes.map(({ key }) => key)) + 1, english: "" }]);

  return (
    <Page
      title="Goldfish"
      lead="How often can a deck do this by turn N, against an opponent who does nothing?"
      actions={<FileButton label="Open a saved run" onFile={upload.mutate} />}
    >
      <Problem error={upload.error} />
      <div className="with-aside">
        <div className="stack loose">
          <Panel
            title="Properties"
            actions={<span className="muted small">Read by {model ?? "the offline grammar"}</span>}
          >
            <div className="fields">
              <DeckPicker label="Deck" {...bind("deck")} />
              <DeckPicker label="Compare with" none="No other deck" {...bind("versus")} />
            </div>
            {wishes.map((wish, place) => (
              <WishEditor
                key={wish.key}
                number={place + 1}
                deck={form.deck}
                wish={wish}
                update={(change) =>
                  setWishes((all) =>
                    all.map((each) => (each.key === wish.key ? change(each) : each)),
                  )
                }
                remove={
                  wishes.length > 1
                    ? () => setWishes(wishes.filter((each) => each !== wish))
                    : undefined
                }
              />
            ))}
            <div className="row">
              <button type="button" disabled={wishes.length >= MOST_WISHES} onClick={addWish}>
                <Icon name="plus" />
                Add a property
              </button>
              <span className="muted small">
                A game succeeds if one line of play meets them all.
              </span>
            </div>
          </Panel>
          <Panel title="Games">
            <Form
              action="Run"
              sending={start}
              onSubmit={start.mutate}
              obstacle={first < 0 ? undefined : `Property ${first + 1} ${obstacles[first]}.`}
            >
              <div className="fields">
                <NumberField label="Games" required min={1} {...bind("games")} />
                <NumberField label="Seed" required {...bind("seed")} />
                <SelectField
                  label="Start"
                  choices={[
                    ["play", "On the play"],
                    ["draw", "On the draw"],
                  ]}
                  {...bind("order")}
                />
                <NumberField label="Mulligans" required min={0} max={7} {...bind("mulligans")} />
                {Number(form.mulligans) > 0 && (
                  <SelectField label="Mulligan rule" choices={KEEP} {...bind("keep")} />
                )}
              </div>
              <details>
                <summary>More options</summary>
                <div className="stack">
                  <div className="fields">
                    <TextField
                      label="In every opening hand"
                      placeholder="Forest; Forest; Sol Ring"
                      {...bind("hand")}
                    />
                    <NumberField
                      label="Nodes for each game"
                      min={1}
                      placeholder="Shared out"
                      {...bind("nodes")}
                    />
                  </div>
                  <Check
                    label="Also try a pilot who cannot see the library"
                    {...bind("hasPilot")}
                  />
                  <Check label="Act at instant speed too" {...bind("isInstant")} />
                  <Check label="Search exhaustively, with no pruning" {...bind("isExhaustive")} />
                  <Check
                    label="Play cards that are not modelled as blanks"
                    {...bind("hasBlanks")}
                  />
                </div>
              </details>
            </Form>
          </Panel>
        </div>
        <RunList kind="goldfish" path="/goldfish" />
      </div>
    </Page>
  );
}

import { useLocation } from "wouter";
import { api, result } from "../../api/client";
import { useDecks } from "../../api/common";
import { useStart } from "../../runs/queries";
import { RunList } from "../../runs/RunList";
import { binding, Check, NumberField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useRemembered } from "../../ui/hooks";
import { Icon, IconButton } from "../../ui/Icon";
import { Page, Panel } from "../../ui/Page";
import { type Agent, AgentPicker, DeckPicker } from "../../ui/Pickers";
import { numbered } from "../../ui/words";

interface Entrant {
  deck: string;
  agent: Agent;
}

const entrant = (deck: string): Entrant => ({ deck, agent: "heuristic" });
const FIRST = {
  entrants: ["red_burn", "green_stompy", "white_weenie", "blue_tempo"].map(entrant),
  games: "100",
  seed: "0",
  field: false,
};

export function Setup() {
  const [, navigate] = useLocation();
  const [form, setForm] = useRemembered("matches", FIRST);
  const bind = binding(form, setForm);
  const { value: entrants, onChange: setEntrants } = bind("entrants");
  const unused = useDecks().data?.find(({ id }) => entrants.every(({ deck }) => deck !== id));
  const start = useStart(
    () =>
      result(
        api.POST("/api/matches", {
          body: { ...form, games: Number(form.games), seed: Number(form.seed) },
        }),
      ),
    ({ id }) => navigate(`/matches/${id}`),
  );
  return (
    <Page
      title="Matches"
      lead="Decks play each other. Each deal is played from both seats, and every game is kept."
    >
      <div className="with-aside">
        <Panel title="Who plays">
          <Form action="Play the matches" sending={start} onSubmit={start.mutate}>
            {numbered(entrants).map(([each, place]) => {
              const change = (part: Partial<Entrant>) =>
                setEntrants(entrants.with(place, { ...each, ...part }));
              return (
                <div key={place} className="entrant">
                  <DeckPicker
                    label={`Deck ${place + 1}`}
                    value={each.deck}
                    onChange={(deck) => change({ deck })}
                  />
                  <AgentPicker
                    label={`Pilot ${place + 1}`}
                    value={each.agent}
                    onChange={(agent) => change({ agent })}
                  />
                  <IconButton
                    icon="close"
                    label={`Remove deck ${place + 1}`}
                    disabled={entrants.length <= 2}
                    onClick={() => setEntrants(entrants.toSpliced(place, 1))}
                  />
                </div>
              );
            })}
            <div className="row">
              <button
                type="button"
                onClick={() => setEntrants([...entrants, entrant(unused?.id ?? "red_burn")])}
              >
                <Icon name="plus" />
                Add a deck
              </button>
            </div>
            <div className="fields">
              <NumberField label="Games in each match" required min={1} {...bind("games")} />
              <NumberField label="Seed" required {...bind("seed")} />
            </div>
            <Check label="Only the first deck meets the others" {...bind("field")} />
          </Form>
        </Panel>
        <RunList kind="match" path="/matches" />
      </div>
    </Page>
  );
}

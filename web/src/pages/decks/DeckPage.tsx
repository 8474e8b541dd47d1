import { useState } from "react";
import { Card, type Face } from "../../cards/Card";
import { Gallery } from "../../cards/Gallery";
import { Colors } from "../../cards/Mana";
import { Segments } from "../../ui/Fields";
import { useParameter } from "../../ui/hooks";
import { Loading, Notes, Problem } from "../../ui/Loaded";
import { Page, Panel } from "../../ui/Page";
import { plural } from "../../ui/words";
import { Actions, Removal } from "./Actions";
import { AddCards } from "./AddCards";
import { asListed, CardList } from "./CardList";
import { Legality, Standing } from "./Legality";
import { type Change, type Deck, useChanges, useDeck, useNotes } from "./queries";
import { Statistics } from "./Statistics";
import { Swaps } from "./Swaps";

const BACK: [string, string] = ["/decks", "Decks"];
const TABS = [
  ["list", "List"],
  ["gallery", "Gallery"],
  ["legality", "Legality"],
  ["swaps", "Swaps"],
] as const;

export function DeckPage({ id }: { id: string }) {
  const { data: deck, error } = useDeck(id);
  if (deck) return <Opened deck={deck} />;
  if (!error) return <Loading />;
  return (
    <Page title="This deck cannot be opened" back={BACK} actions={<Removal id={id} />}>
      <Problem error={error} />
    </Page>
  );
}

function Opened({ deck }: { deck: Deck }) {
  const [tab, setTab] = useParameter("tab", "list");
  const [glanced, glance] = useState<Face>();
  const changing = useChanges(deck.id);
  const change: Change | undefined = deck.is_starter
    ? undefined
    : (changes) => changing.mutate({ changes });
  const played = asListed(
    deck.lines.filter(({ zone }) => zone === "main" || zone === "commanders"),
  );
  const shown = glanced ?? played[0]?.card;
  const lead = (
    <span className="row">
      <Colors colors={deck.colors} />
      <span>{plural(deck.size, "card")}</span>
      <Standing id={deck.id} />
    </span>
  );
  return (
    <Page title={deck.name} back={BACK} lead={lead} actions={<Actions deck={deck} />}>
      <Notes notes={useNotes(deck.id)} />
      <div className="with-aside">
        <div className="stack loose">
          <Segments label="Show" choices={TABS} value={tab} onChange={setTab} />
          <Problem error={changing.error} />
          {tab === "list" && <Statistics id={deck.id} />}
          {tab === "list" && change && <AddCards deck={deck} change={change} glance={glance} />}
          {tab === "list" && <CardList deck={deck} change={change} glance={glance} />}
          {tab === "gallery" && (
            <Panel>
              <Gallery lines={played} />
            </Panel>
          )}
          {tab === "legality" && <Legality id={deck.id} />}
          {tab === "swaps" && <Swaps deck={deck} />}
        </div>
        {shown && (
          <aside className="glance" aria-hidden="true" inert>
            <Card card={shown} />
          </aside>
        )}
      </div>
    </Page>
  );
}

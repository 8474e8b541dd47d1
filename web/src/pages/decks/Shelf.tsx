import { Link } from "wouter";
import { api, result, type Shapes } from "../../api/client";
import { useDecks } from "../../api/common";
import { band, Colors } from "../../cards/Mana";
import { DialogButton } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { plural } from "../../ui/words";
import { ImportForm, RandomForm } from "./NewDeck";
import { useNewDeck } from "./queries";

export function Shelf() {
  const empty = useNewDeck(() => result(api.POST("/api/decks", { body: {} })));
  const actions = (
    <>
      <DialogButton label="Import" icon="upload" className="primary" title="Import a deck">
        {() => <ImportForm />}
      </DialogButton>
      <DialogButton label="Random" icon="dice" title="Build a random deck">
        {() => <RandomForm />}
      </DialogButton>
      <button type="button" onClick={() => empty.mutate()}>
        <Icon name="plus" />
        New
      </button>
    </>
  );
  return (
    <Page
      title="Decks"
      lead="Check a list, change it, and see what the engine can play."
      actions={actions}
    >
      <Problem error={empty.error} />
      <Loaded query={useDecks()}>
        {(decks) => (
          <>
            <Tiles title="Your decks" decks={decks.filter((deck) => !deck.is_starter)} />
            <Tiles title="Starter decks" decks={decks.filter((deck) => deck.is_starter)} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Tiles({ title, decks }: { title: string; decks: Shapes["DeckSummary"][] }) {
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {decks.length === 0 && (
        <p className="empty">
          Import a list from Arena, MTGO, Moxfield, Archidekt or Forge, or copy a starter deck.
        </p>
      )}
      <ul className="shelf">
        {decks.map((deck) => (
          <li key={deck.id}>
            <Link href={`/decks/${deck.id}`} className="panel">
              <span className="band" style={{ background: band(deck.colors) }} />
              <strong>{deck.name}</strong>
              <span className="muted small grow">{deck.commanders.join(" and ")}</span>
              <span className="row apart muted small">
                {plural(deck.size, "card")}
                <Colors colors={deck.colors} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}

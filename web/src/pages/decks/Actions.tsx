import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { api, refresh, result, sending } from "../../api/client";
import { useAbout, useDecks } from "../../api/common";
import { DeleteButton, DialogButton } from "../../ui/Dialog";
import { Field, SelectField, TextField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { Loaded, Notes, Problem } from "../../ui/Loaded";
import { at, type Deck, useChanges, useEdit, useNewDeck } from "./queries";

export function Actions({ deck }: { deck: Deck }) {
  const copy = useNewDeck(() => result(api.POST("/api/decks", { body: { copy_of: deck.id } })));
  return (
    <>
      <Link className="button" href={`/goldfish?deck=${deck.id}`}>
        <Icon name="fish" />
        Goldfish
      </Link>
      <Link className="button" href={`/games?deck=${deck.id}`}>
        <Icon name="play" />
        Play
      </Link>
      {!deck.is_starter && (
        <DialogButton label="Rename" title="Rename the deck">
          {(close) => <Rename deck={deck} close={close} />}
        </DialogButton>
      )}
      <DialogButton label={deck.is_starter ? "Export" : "Text"} title="The deck as text">
        {(close) => <AsText deck={deck} close={close} />}
      </DialogButton>
      <button
        type="button"
        className={deck.is_starter ? "primary" : ""}
        onClick={() => copy.mutate()}
      >
        {deck.is_starter ? "Copy to edit" : "Copy"}
      </button>
      {!deck.is_starter && <Delete id={deck.id} name={deck.name} />}
      <Problem error={copy.error} />
    </>
  );
}

/** What can still be done with a deck whose cards the pool does not know. */
export function Removal({ id }: { id: string }) {
  const deck = useDecks().data?.find((each) => each.id === id && !each.is_starter);
  if (!deck) return null;
  return (
    <>
      <a className="button" href={`/api/decks/${id}/file`}>
        <Icon name="download" />
        Download
      </a>
      <Delete id={id} name={deck.name} />
    </>
  );
}

function Delete({ id, name }: { id: string; name: string }) {
  const [, navigate] = useLocation();
  const remove = async () => {
    await result(api.DELETE("/api/decks/{deck}", at(id)));
    await refresh("decks");
    navigate("/decks");
  };
  return <DeleteButton name={name} remove={remove} />;
}

interface Props {
  deck: Deck;
  close: () => void;
}

function Rename({ deck, close }: Props) {
  const [name, setName] = useState(deck.name);
  const changing = useChanges(deck.id);
  return (
    <Form
      action="Rename"
      sending={changing}
      onSubmit={() => changing.mutate({ name }, { onSuccess: close })}
    >
      <TextField label="Name" required maxLength={200} value={name} onChange={setName} />
    </Form>
  );
}

function AsText({ deck, close }: Props) {
  const [form, setForm] = useState("text");
  const forms = (useAbout().data?.forms ?? []).map((each) => [each, each] as const);
  const written = useQuery({
    queryKey: ["deck", deck.id, "text", form],
    queryFn: async () => {
      if (deck.lines.length === 0) return { text: "", lost: [], suffix: ".txt" };
      const params = { ...at(deck.id).params, query: { form } };
      return result(api.GET("/api/decks/{deck}/text", { params }));
    },
    gcTime: 0,
  });
  return (
    <>
      <SelectField label="Form" choices={forms} value={form} onChange={setForm} />
      <Loaded query={written}>
        {({ text, lost, suffix }) => (
          <>
            <Notes notes={lost} />
            <Editor key={text} deck={deck} close={close} initial={text} suffix={suffix} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Editor({ deck, close, initial, suffix }: Props & { initial: string; suffix: string }) {
  const [text, setText] = useState(initial);
  const saving = useEdit(deck.id, (list: string) =>
    result(api.PUT("/api/decks/{deck}/file", { ...at(deck.id), ...sending(new Blob([list])) })),
  );
  const content = (
    <>
      <Field label="The list">
        <textarea
          className="code"
          rows={14}
          readOnly={deck.is_starter}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <a
        href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
        download={deck.name + suffix}
      >
        Download this as a file
      </a>
    </>
  );
  if (deck.is_starter) return content;
  return (
    <Form
      action="Save the list"
      sending={saving}
      onSubmit={() => saving.mutate(text, { onSuccess: close })}
    >
      {content}
    </Form>
  );
}

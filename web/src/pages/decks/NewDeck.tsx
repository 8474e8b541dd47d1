import { useState } from "react";
import { api, result, sending } from "../../api/client";
import { ColorPicker } from "../../cards/ColorPicker";
import { binding, Field, FileButton, NumberField, numberOrNull, TextField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { FormatPicker } from "../../ui/Pickers";
import { listIn } from "../../ui/words";
import { useNewDeck } from "./queries";

const IS_LINK = /^(https?:\/\/|(www\.)?[a-z0-9]+\.com\/)\S+$/i;

export function ImportForm() {
  const [text, setText] = useState("");
  const making = useNewDeck((given: File | string) => {
    if (typeof given === "string" && IS_LINK.test(given.trim())) {
      return result(api.POST("/api/decks/links", { body: { link: given } }));
    }
    const file = typeof given === "string" ? new File([given], "Pasted list") : given;
    const params = { query: { name: file.name } };
    return result(api.POST("/api/decks/files", { params, ...sending(file) }));
  });
  return (
    <Form action="Import" sending={making} onSubmit={() => making.mutate(text)}>
      <Field label="A list, or a link to one">
        <textarea
          className="code"
          rows={12}
          required
          spellCheck={false}
          placeholder={"4 Lightning Bolt\n20 Mountain"}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <div className="row">
        <FileButton label="Choose a file" onFile={making.mutate} />
        <span className="muted small">Text, .dck, .dek, .cod, CSV or JSON.</span>
      </div>
    </Form>
  );
}

export function RandomForm() {
  const [form, setForm] = useState({ colors: "", format: "", sets: "", include: "", seed: "" });
  const bind = binding(form, setForm);
  const making = useNewDeck(() => {
    const body = {
      colors: form.colors || null,
      format: form.format || null,
      sets: listIn(form.sets, /[\s,]/),
      include: listIn(form.include, /;/),
      seed: numberOrNull(form.seed),
    };
    return result(api.POST("/api/decks/random", { body }));
  });
  return (
    <Form action="Build" sending={making} onSubmit={making.mutate}>
      <div className="fields">
        <FormatPicker label="Format" none="Any card" {...bind("format")} />
        <TextField label="Sets" placeholder="Any, or BLB, DSK" {...bind("sets")} />
        <NumberField label="Seed" placeholder="A fresh one" {...bind("seed")} />
      </div>
      <ColorPicker label="Colours, or none for any" letters="WUBRG" {...bind("colors")} />
      <TextField
        label="Cards to include"
        placeholder="Lightning Bolt; 2 Shock"
        {...bind("include")}
      />
    </Form>
  );
}

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, result, type Shapes, sending } from "../../api/client";
import { DialogButton } from "../../ui/Dialog";
import { Field, FileButton, Segments, SelectField } from "../../ui/Fields";
import { Form } from "../../ui/Form";
import { useParameter, useRemembered } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { capital } from "../../ui/words";
import { Practice } from "./Practice";
import { useRiftbound } from "./queries";
import { Review } from "./Review";
import "./riftbound.css";

/** A position as it was opened, and the lines that each confirmed step has added. */
interface Sitting {
  opened: string;
  steps: string[][];
}

export default function Riftbound() {
  const [tab, setTab] = useParameter("tab", "practice");
  const tabs = (
    <Segments
      label="Show"
      choices={[
        ["practice", "Practice"],
        ["review", "Review"],
      ]}
      value={tab}
      onChange={setTab}
    />
  );
  return (
    <Page title="Riftbound" lead="Is this legal now, and what happens next?" actions={tabs}>
      <Loaded query={useRiftbound()}>
        {({ notice, examples }) => (
          <>
            <div className="notice warn" role="note">
              <p>{notice}</p>
            </div>
            <Desk examples={examples} isReview={tab === "review"} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Desk({ examples, isReview }: { examples: Shapes["RiftFile"][]; isReview: boolean }) {
  const [{ opened, steps }, setSitting] = useRemembered<Sitting>("riftbound", {
    opened: examples[0]?.position ?? "",
    steps: [],
  });
  // The user's own position is kept while they look at an example.
  const [own, setOwn] = useRemembered<Sitting | null>("riftbound.own", null);
  const position = [opened.trimEnd(), ...steps.flat(), ""].join("\n");
  const upload = useMutation({
    mutationFn: (file: File) =>
      result(
        api.POST("/api/riftbound/files", {
          params: { query: { name: file.name } },
          ...sending(file),
        }),
      ),
    onSuccess: (file) => setSitting({ opened: file.position, steps: [] }),
  });
  const open = (text: string) => {
    upload.reset();
    setSitting({ opened: text, steps: [] });
  };
  const example = examples.find((each) => each.position === opened)?.name ?? "";
  const switchTo = (name: string) => {
    const chosen = examples.find((each) => each.name === name);
    if (!example) setOwn({ opened, steps });
    if (chosen) open(chosen.position);
    else if (own) setSitting(own);
  };
  const choices = examples.map(({ name }) => [name, `Example: ${capital(name)}`] as const);
  return (
    <>
      <div className="row rift-files">
        <SelectField
          label="Position"
          choices={example && !own ? choices : [["", "Your own"], ...choices]}
          value={example}
          onChange={switchTo}
        />
        <DialogButton label="Edit" title="Edit the position">
          {(close) => <Editor position={position} open={open} close={close} />}
        </DialogButton>
        <FileButton label="Open a file" onFile={upload.mutate} />
        <a
          className="button"
          download="position.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(position)}`}
        >
          <Icon name="download" />
          Save
        </a>
      </div>
      <Problem error={upload.error} />
      {isReview ? (
        <Review position={position} />
      ) : (
        <Practice
          position={position}
          take={(lines) => setSitting({ opened, steps: [...steps, lines] })}
          undo={steps.length ? () => setSitting({ opened, steps: steps.slice(0, -1) }) : undefined}
        />
      )}
    </>
  );
}

interface EditorProps {
  position: string;
  open: (text: string) => void;
  close: () => void;
}

/** A review reads every line, yet accepts a log that breaks the rules. */
function Editor({ position, open, close }: EditorProps) {
  const [text, setText] = useState(position);
  const check = useMutation({
    mutationFn: () => result(api.POST("/api/riftbound/review", { body: { position: text } })),
    onSuccess: () => {
      if (text !== position) open(text);
      close();
    },
  });
  return (
    <Form action="Open" sending={check} onSubmit={check.mutate}>
      <Field label="The board, and then the steps">
        <textarea
          className="code"
          rows={20}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
    </Form>
  );
}

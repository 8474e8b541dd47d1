import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { api, result, type Shapes } from "../../api/client";
import { Field, TextField } from "../../ui/Fields";
import { useSettled } from "../../ui/hooks";
import { IconButton } from "../../ui/Icon";
import { Notes, Problem } from "../../ui/Loaded";
import { capital } from "../../ui/words";
import type { Wish } from "./wishes";

const EXAMPLE = "by turn 3: at least 2 creatures in play";
const BLANK = {
  when: "by turn 4",
  code: "def check(state):\n    return state.lands_in_play() >= 4",
};

interface Props {
  number: number;
  deck: string;
  wish: Wish;
  update: (change: (wish: Wish) => Wish) => void;
  remove: (() => void) | undefined;
}

export function Mark({ property }: { property: Pick<Shapes["Property"], "mark" | "confidence"> }) {
  const { mark, confidence } = property;
  const isPoor = mark.endsWith("invalid") || confidence === "low";
  return (
    <span className={`badge ${isPoor ? "bad" : confidence === "medium" ? "warn" : "good"}`}>
      {mark}
    </span>
  );
}

export function WishEditor({ number, deck, wish, update, remove }: Props) {
  const compile = useMutation({
    mutationFn: async (english: string) => {
      const property = await result(
        api.POST("/api/goldfish/english", { body: { deck, text: english } }),
      );
      update((now) => ({ ...now, edit: undefined, compiled: { property, deck, english } }));
    },
  });
  const check = useMutation({
    mutationFn: async (edit: typeof BLANK) => {
      const text = wish.compiled?.property.text ?? "";
      const checked = await result(
        api.POST("/api/goldfish/code", { body: { deck, text, ...edit } }),
      );
      // What the user typed stays as it is, and a check of older text counts for nothing.
      const compiled = { property: { ...checked, ...edit }, deck, english: wish.english };
      update((now) => (now.edit === edit ? { ...now, edit: undefined, compiled } : now));
    },
  });
  const settled = useSettled(wish.edit, 350);
  const startCheck = useEffectEvent(check.mutate);
  useEffect(() => settled && startCheck(settled), [settled]);

  const property = wish.compiled?.property;
  const shown = wish.edit ?? property;
  const edit = (change: Partial<typeof BLANK>) =>
    update((now) => ({
      ...now,
      edit: { when: shown?.when ?? BLANK.when, code: shown?.code ?? BLANK.code, ...change },
    }));

  return (
    <fieldset className="wish stack" aria-label={`Property ${number}`}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          check.reset();
          compile.mutate(wish.english);
        }}
      >
        <span className="ordinal">{number}</span>
        <input
          className="grow"
          aria-label="In English"
          required
          placeholder={EXAMPLE}
          value={wish.english}
          onChange={({ target: { value } }) => update((now) => ({ ...now, english: value }))}
        />
        <button type="submit">{compile.isPending ? "Compiling…" : "Compile"}</button>
        {remove && <IconButton icon="close" label={`Remove property ${number}`} onClick={remove} />}
      </form>
      <Problem error={compile.error ?? (wish.edit && check.error)} />
      {shown ? (
        <>
          <div className="wish-code">
            <div className="stack tight">
              <TextField label="Deadline" value={shown.when} onChange={(when) => edit({ when })} />
              <p role="status">
                {wish.edit || !property ? (
                  <span className="badge muted">not checked</span>
                ) : (
                  <Mark property={property} />
                )}
              </p>
            </div>
            <Field label="Code">
              <textarea
                className="code"
                aria-label="Code"
                rows={Math.min(Math.max(shown.code.split("\n").length + 1, 3), 20)}
                spellCheck={false}
                value={shown.code}
                onChange={(event) => edit({ code: event.target.value })}
              />
            </Field>
          </div>
          {!wish.edit && property?.problem && (
            <p className="bad small" role="alert">
              {capital(property.problem)}
            </p>
          )}
          {!wish.edit && <Notes notes={property?.notes} />}
        </>
      ) : (
        <p className="muted small">
          Compile it to review its code, or{" "}
          <button type="button" className="plain link" onClick={() => edit({})}>
            write the code yourself
          </button>
          .
        </p>
      )}
    </fieldset>
  );
}

import { useEffect, useRef, useState } from "react";
import { Symbols } from "../../cards/Mana";
import { TextField } from "../../ui/Fields";
import { useKeys } from "../../ui/hooks";
import { listIn } from "../../ui/words";
import type { Frame } from "./queries";

type Option = NonNullable<Frame["view"]["choice"]>["options"][number];

interface Props {
  options: Option[];
  taken: number | null | undefined;
  /** It is given only if the choice is the user's to make now. */
  choose: ((index: number) => void) | undefined;
  isWaiting: boolean;
  inspect: (id: number | null) => void;
}

const DIGITS = [..."0123456789"];

/** The one with that number, or else those with all of those words. */
function matching(options: Option[], typed: string) {
  if (/^\s*\d+\s*$/.test(typed)) return options.filter(({ index }) => index === Number(typed));
  const words = listIn(typed.toLowerCase(), /\s/);
  return options.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
}

/** A digit takes its option. Where one digit cannot name each, it starts a search instead. */
export function Options({ options, taken, choose, isWaiting, inspect }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState({ within: options, text: "" });
  const isLong = choose !== undefined && options.length > DIGITS.length;
  const typed = isLong && search.within === options ? search.text : "";
  const shown = matching(options, typed);
  const find = (text: string) => {
    setSearch({ within: options, text });
    field.current?.focus();
  };
  const press = (digit: string) => (isLong ? find(digit) : choose?.(Number(digit)));
  const digits = DIGITS.slice(0, options.length).map((digit) => [digit, () => press(digit)]);
  useKeys(
    choose ? { ...Object.fromEntries(digits), "/": isLong ? () => find("") : undefined } : {},
  );

  // What had the focus may be gone with its choice, and the field would keep the keys to itself.
  useEffect(() => {
    const focused = document.activeElement;
    if (options.length && (focused === document.body || focused === field.current)) {
      list.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [options]);

  return (
    <>
      {isLong && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (typed.trim() && shown[0]) choose(shown[0].index);
          }}
        >
          <TextField
            ref={field}
            type="search"
            label={`Find among ${options.length} options`}
            placeholder="A number or words, then Enter"
            aria-keyshortcuts="/"
            value={typed}
            onChange={find}
          />
        </form>
      )}
      <ol ref={list} className="options scroll" aria-label="Options" aria-busy={isWaiting}>
        {shown.map(({ index, label, object }) => {
          const glance = () => object && inspect(object.id);
          return (
            <li key={index}>
              <button
                type="button"
                aria-disabled={!choose}
                aria-current={taken === index}
                onClick={() => choose?.(index)}
                onFocus={glance}
                onPointerEnter={glance}
              >
                <kbd>{index}</kbd>
                <span className="grow">
                  <Symbols text={label} />
                </span>
                {taken === index && <span className="badge">taken</span>}
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
}

import { type ReactNode, useId, useRef } from "react";
import { Icon } from "./Icon";

export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export interface Bound<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type InputProps = Omit<React.ComponentProps<"input">, keyof Bound<string>>;

export function TextField({ label, value, onChange, ...rest }: Bound<string> & InputProps) {
  return (
    <Field label={label}>
      <input value={value} onChange={(event) => onChange(event.target.value)} {...rest} />
    </Field>
  );
}

/** Its value is text, since a field that is being typed in may hold no number. */
export function NumberField(props: Bound<string> & InputProps) {
  return <TextField type="number" step={1} {...props} />;
}

export const numberOrNull = (text: string) => (text.trim() === "" ? null : Number(text));

export type Choices<Value> = readonly (readonly [value: Value, title: string])[];
type ChoiceProps<Value> = Bound<Value> & { choices: Choices<Value> };

export function SelectField<Value extends string>(props: ChoiceProps<Value>) {
  const { label, value, onChange, choices } = props;
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {choices.map(([each, title]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Segments<Value extends string>(props: ChoiceProps<Value>) {
  const { label, value, onChange, choices } = props;
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {choices.map(([each, title]) => (
        <label key={each}>
          <input
            type="radio"
            name={name}
            checked={each === value}
            onChange={() => onChange(each)}
          />
          {title}
        </label>
      ))}
    </div>
  );
}

export function Check({
  label,
  value,
  onChange,
}: Omit<Bound<boolean>, "label"> & { label: ReactNode }) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** A form's state, and `bind(key)`, which gives a field its value and its `onChange`. */
export function binding<Form>(form: Form, setForm: (change: (form: Form) => Form) => void) {
  return <Key extends keyof Form>(key: Key) => ({
    value: form[key],
    onChange: (value: Form[Key]) => setForm((before) => ({ ...before, [key]: value })),
  });
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        <Icon name="upload" />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={(event) => {
          const file = event.target.files?.[0];
          if (file) onFile(file);
          event.target.value = "";
        }}
      />
    </>
  );
}

import type { Bound } from "../ui/Fields";
import { Colors } from "./Mana";

export const COLOR_NAMES: Record<string, string> = {
  W: "White",
  U: "Blue",
  B: "Black",
  R: "Red",
  G: "Green",
  C: "Colourless",
};

export function ColorPicker({
  label,
  letters,
  value,
  onChange,
}: Bound<string> & { letters: string }) {
  return (
    <fieldset className="color-picker">
      <legend>{label}</legend>
      {[...letters].map((letter) => (
        <button
          key={letter}
          type="button"
          aria-label={COLOR_NAMES[letter]}
          aria-pressed={value.includes(letter)}
          onClick={() =>
            onChange(
              [...letters].filter((each) => value.includes(each) !== (each === letter)).join(""),
            )
          }
        >
          <Colors colors={letter} />
        </button>
      ))}
    </fieldset>
  );
}

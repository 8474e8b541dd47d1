import { Fragment } from "react";
import { numbered } from "../ui/words";
import "./cards.css";

/** Of each colour, and each basic land type. */
export const LETTERS: Record<string, string> = {
  white: "W",
  blue: "U",
  black: "B",
  red: "R",
  green: "G",
  Plains: "W",
  Island: "U",
  Swamp: "B",
  Mountain: "R",
  Forest: "G",
};

const colorOf = (letter: string) => `var(--mana-${"WUBRG".includes(letter) ? letter : "C"})`;

/** The tint of a card of these colours, as letters. */
export const tint = (colors: string) =>
  ({
    "--tint": colors.length > 1 ? "var(--mana-gold)" : colorOf(colors || "C"),
  }) as React.CSSProperties;

export const band = (colors: string) =>
  `linear-gradient(100deg, ${[...(colors || "C")].flatMap((each) => [colorOf(each), colorOf(each)])})`;

function Pip({ symbol }: { symbol: string }) {
  const [first = "C", second = first] = symbol.match(/[WUBRG]/g) ?? [];
  const background = `linear-gradient(135deg, ${colorOf(first)} 50%, ${colorOf(second)} 50%)`;
  return (
    <span className="pip" role="img" aria-label={`{${symbol}}`} style={{ background }}>
      {symbol.replaceAll("/", "")}
    </span>
  );
}

/** Text in which symbols such as {2}{R} are drawn. */
export function Symbols({ text }: { text: string | null }) {
  return numbered((text ?? "").split(/\{([A-Z0-9/]{1,5})\}/)).map(([part, place]) =>
    place % 2 ? <Pip key={place} symbol={part} /> : <Fragment key={place}>{part}</Fragment>,
  );
}

export function Cost({ cost }: { cost: string | null }) {
  return (
    <span className="cost">
      <Symbols text={cost} />
    </span>
  );
}

export function Colors({ colors }: { colors: string }) {
  return <Cost cost={[...(colors || "C")].map((letter) => `{${letter}}`).join("")} />;
}
